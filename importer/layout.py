"""Lines and tables, as both games lay them out."""

import re

from importer.documents import Rows
from importer.entries import MAX_ENTRIES, Imported, clean, too_many_entries
from translations import Text

WORD_HEADING = re.compile(
    "(?i)words?|terms?|target|answer|parol[ae]|pala[bv]ras?|mots?|wort|wörter|begriff|слово"
)
ID = re.compile(r"(?i)(?!tab)\D{0,5}\d+\.?")  # 7, 7. or card7, but not taboo7.
_BULLET = re.compile(r"\s*+([-*+>–] +(\[[ x]\] )?|•|\d+[.)](?!\d))")  # -, - [x], • or 1.
_EMPHASIS = re.compile(r"(?<!\w)(\*\*?|__?|`)(\w.{0,80}?)\1(?!\w)")  # Bold, italics or code.
# ## Food, Food:, [Food], -- Food, or an underlined line after a gap.
_TITLE = re.compile(r"(?m)^(#+ .*|[^,;\n]*:|\[[^,\n]*\]|[-=]{2}.*|(?<!.\n).+\n[-=|: ]{4,})$")
_OUTSIDE = Text(
    "it looks like a heading, or stands outside the list", context="why an entry was dropped"
)


def text_lines(text: str, imported: Imported) -> list[str]:
    """The lines without titles or Markdown. Of a list, only its items."""
    text = text.translate(str.maketrans("，、،；：", ",,,;:"))
    text = text.replace(",\n  ", ", ")  # An indented line goes on from the one above.
    text = "\n".join(line.strip(" ") for line in text.split("\n"))
    for title in _TITLE.findall(text):
        imported.drop(title)
    lines = re.sub(r"\n\s*\n", "\n\n", _TITLE.sub("", text)).strip("\n").split("\n")
    if len(lines) > 4 * MAX_ENTRIES:
        raise too_many_entries()
    half = sum(map(bool, lines)) / 2
    is_list = sum(bool(_BULLET.match(line)) for line in lines) > max(1, half)
    is_bold = sum(bool(_EMPHASIS.fullmatch(line)) for line in lines) > half
    kept = []
    for line in lines:
        if line.count(",") > 1 and line.count(".") == 1:  # A full stop after a run of words.
            line = line.removesuffix(".")
        bullet = is_list and _BULLET.match(line)
        if line and ((is_list and not bullet) or (_EMPHASIS.fullmatch(line) and not is_bold)):
            imported.drop(line, _OUTSIDE)
        else:
            kept.append(_EMPHASIS.sub(r"\2", line[bullet.end() :] if bullet else line))
    return kept


def as_rows(value: object) -> Rows:
    """A list of lists as a table, or else nothing."""
    rows = value if isinstance(value, list) and {*map(type, value)} == {list} else []
    return [[cell if isinstance(cell, str) else "" for cell in row] for row in rows]


def tidy_table(rows: Rows) -> tuple[Rows, bool]:
    """Clean cells, less empty rows, an indent and ids; and whether the ids had a heading."""
    table = [cells for row in rows if any(cells := [*map(clean, row)])]
    indent = min((next(at for at, cell in enumerate(row) if cell) for row in table), default=0)
    table = [row[indent:] for row in table]
    ids = [row[0] for row in table if any(row[1:])]
    if not any(ids[1:]) or not all(map(ID.fullmatch, filter(None, ids[1:]))):
        return table, False
    return [row[1:] if any(row[1:]) else row for row in table], not ID.fullmatch(ids[0])


def stands_out(first: list[str], rest: Rows) -> bool:
    """Whether the first row alone has capitals, as a header does."""
    capitals = [cell[0].isupper() for row in rest for cell in row if cell]
    return all(cell[0].isupper() for cell in first if cell) and sum(capitals) < len(capitals) / 10


def repeats(rows: Rows, at: int) -> bool:
    """Whether a column repeats itself, as one of categories does."""
    cells = [row[at] for row in set(map(tuple, rows)) if row[at]]
    return len(cells) > 2 and len(set(cells)) <= len(cells) / 2
