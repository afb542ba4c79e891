"""A CSV or xlsx sheet with a game in each row, in our columns or the Showdown's."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from unicodedata import normalize

from arena.files import to_text
from arena.plan import MAX_NAME, MAX_OPERATIVES
from importer.documents import (
    WORKBOOK_START,
    FileRefused,
    Rows,
    find_delimiter,
    read_workbook,
    split_rows,
)

MAX_ROWS = 50_000
_LONGEST_CELL = 2 * MAX_NAME
"""A generous limit on a cell: no value that the arena reads is this long."""
_SIDE_COLUMNS = {
    "team": "{side}team",
    "model": "{side}model",
    "spymaster": "{side}spymaster",
    "operatives": "{side}operatives {side}agents number{side}agents",
    "reasoning": "{side}reasoning {side}cot",
    **{f"operative {n}": f"{{side}}operative{n} {{initial}}g{n}" for n in range(1, 6)},
    "clue number": "{side}avgwords2guess {side}avgwordstoguess",
    "hits": "{side}avgwordsguessed",
    "turns": "{side}turns",
    "illegal clues": "{side}cib",
}
_COLUMNS = {
    **{
        spelling.format(side=side, initial=side[0]): f"{side} {column}"
        for side in ("red", "blue")
        for column, spellings in _SIDE_COLUMNS.items()
        for spelling in spellings.split()
    },
    **{f"player{n}": f"player {n}" for n in range(1, 9)},
    **{column: column for column in ("game", "team", "winner", "reason")},
}
"""Each column's name, keyed by the letters and digits of a heading."""
_IGNORED = re.compile(r"|id|notes?|comments?|remarks?|unnamed\d+")
_NAMING = re.compile(r"(team|model|spymaster|\d)$")
_YES, _NO = ("true", "yes", "y", "1", "on"), ("false", "no", "n", "0", "off")
WITH_REASONING = " with cot"


@dataclass(frozen=True)
class SheetRow:
    """One game's row of a sheet, whose cells are read by their column's name."""

    number: int
    cells: Mapping[str, str]
    titles: Mapping[str, str]
    """Each column's heading as the sheet spells it."""

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def location(self, column: str) -> str:
        return f"row {self.number}, {self.titles.get(column, column)}"

    def wrong(self, column: str, wanted: str) -> FileRefused:
        return FileRefused(
            f"{self.location(column)}: expected {wanted}, not {self[column][:40]!r}."
        )

    def amount(self, column: str) -> float | None:
        """A cell's number. None runs to thousands, so a comma is a decimal mark."""
        if not self[column]:
            return None
        if not re.fullmatch(r"[0-9]{1,3}([.,][0-9]*)?", self[column]):
            raise self.wrong(column, "a number below 1000")
        return float(self[column].replace(",", "."))

    def count(self, column: str) -> int | None:
        amount = self.amount(column)
        if amount is not None and not amount.is_integer():
            raise self.wrong(column, "a whole number")
        return None if amount is None else int(amount)

    def flag(self, column: str) -> bool | None:
        written = self[column].lower()
        if written and written not in _YES + _NO:
            raise self.wrong(column, "true or false")
        return written in _YES if written else None

    def operatives(self, side: str) -> tuple[int | None, bool | None]:
        """A side's number of operatives, and whether they reason in writing, as in "1 with cot"."""
        column = f"{side} operatives"
        written = self[column].lower()
        found = re.fullmatch(rf"([1-{MAX_OPERATIVES}])(?:[.,]0*)?({WITH_REASONING})?", written)
        if written and not found:
            raise self.wrong(column, f"1 to {MAX_OPERATIVES}")
        reasons = True if found and found[2] else self.flag(f"{side} reasoning")
        return int(found[1]) if found else None, reasons


def read_sheet(data: bytes) -> list[SheetRow]:
    if data.startswith(WORKBOOK_START):
        sheets = read_workbook(data)
    else:
        text = to_text(data)
        sheets = {"": split_rows(text, find_delimiter(text[:100_000].splitlines()))}
    headed = {name: at for name, rows in sheets.items() if (at := _heading(rows)) is not None}
    if not headed:
        raise FileRefused("No row holds the headings of a game, such as red_model and blue_model.")
    if len(headed) > 1:
        raise FileRefused(f"Several sheets hold games ({', '.join(headed)}). Keep just one.")
    ((name, at),) = headed.items()
    rows = list(islice(_games(sheets[name], at), MAX_ROWS + 1))
    if not rows:
        raise FileRefused("There is no game under the headings.")
    if len(rows) > MAX_ROWS:
        raise FileRefused(f"A sheet has {MAX_ROWS:,} games at most.")
    return rows


def _letters(title: str) -> str:
    return re.sub(r"[\W_]", "", title.lower())


def _heading(rows: Rows) -> int | None:
    """The first row with two known headings, or else with one: titles may stand above it."""
    known = [sum(_letters(cell) in _COLUMNS for cell in row) for row in rows[:50]]
    return next((at for least in (2, 1) for at, count in enumerate(known) if count >= least), None)


def _games(rows: Rows, at: int) -> Iterator[SheetRow]:
    heading, positions = [_clean(title) for title in rows[at]], {}
    for position, title in enumerate(heading):
        column = _COLUMNS.get(_letters(title))
        if column in positions:
            raise FileRefused(f"row {at + 1}: {title!r} repeats an earlier column.")
        if column:
            positions[column] = position
        elif not _IGNORED.fullmatch(_letters(title)):
            raise FileRefused(
                f"row {at + 1}: there is no column {title[:40]!r}. See docs/arena.md."
            )
    titles = {column: heading[position] for column, position in positions.items()}
    spellings: dict[tuple[bool, str], str] = {}
    for number, row in enumerate(rows[at + 1 :], start=at + 2):
        written = [_clean(cell) for cell in row]
        if any(written[len(heading) :]):
            raise FileRefused(f"row {number}: it has more cells than there are headings.")
        cells = {column: written[at] for column, at in positions.items() if at < len(written)}
        if any(cells.values()) and written != heading:
            # Owls and OWLS are one team, which keeps its first spelling. So does a model.
            for column in filter(_NAMING.search, cells):
                name = (column.endswith("team"), cells[column].casefold())
                cells[column] = spellings.setdefault(name, cells[column])
            yield SheetRow(number, cells, titles)


def _clean(cell: str) -> str:
    # Normalising takes quadratic time over a run of marks, and can make a text 18 times as long.
    plain = normalize("NFKC", cell.strip()[:_LONGEST_CELL])[:_LONGEST_CELL]
    return "".join(filter(str.isprintable, " ".join(plain.split())))
