"""Cleaning entries, keeping count of what was dropped and why, and checking the outcome."""

import re
import unicodedata
from typing import TypedDict

from importer.documents import FileRefused, Rows, excerpt

MAX_ENTRIES = 20_000
MAX_LENGTH = 40
TOO_MANY = f"The file has more than {MAX_ENTRIES:,} entries."
WORD_HEADING = re.compile(
    r"(?i)words?|terms?|target|answer|parol[ae]|pala[bv]ras?|mots?|wort|wörter|begriff|слово"
)
ID = re.compile(r"\D{0,5}\d+\.?")
# Zero-width joiners and non-joiners are not here: they are part of Persian spelling and of emoji.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_COMMAS = str.maketrans("，、،；：", ",,,;:")
_LIST_MARK = re.compile(r"\s*+(?:[-*+>–]\s+(?:\[[ xX]\] )?|[•◦▪]\s*|\d+(?:[.)]\s+|[.)](?=\D)))")
_EMPHASIS = re.compile(r"(?<!\w)(\*{1,3}|_{1,2}|`)(?=[^\s*_])([^\n]{1,80}?)\1(?!\w)")
_TITLE = re.compile(r"[^,;]*:|\[[^,]*\]|[-=#]{2,}.*")
_UNDERLINE = re.compile(r"={3,}|-{4,}|(?=.*-)(?=.*\|)[-|: ]{3,99}")
_STRAY = re.compile(
    r'[][{}()<>|;=\\/*"]\W*\w|\w[][{}()<>]|: | [-–—~#·•] |^\d+\W? |,.*,|[¤-¨¯-³‚ƒ†]'
)
_RUN_OF_WORDS = re.compile(r"((?!the |and )\w{3,} ){2,}(?<=[a-z] )[a-z]{3,}")
Card = TypedDict("Card", {"target": str, "taboo": list[str]})  # noqa: UP013
Entry = str | Card


class Imported:
    """What a file gave: words or cards, their language, and each dropped text with its reason."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.dropped: list[tuple[str, str]] = []
        self.language = ""
        self._seen: set[str] = set()

    def add(self, word: str, entry: Entry) -> None:
        """Keep an entry, unless its word is unfit or has been seen."""
        if len(self.entries) >= MAX_ENTRIES:
            raise FileRefused(TOO_MANY)
        if reason := fault(word) or (spelling(word) in self._seen and "it is a repeat"):
            return self.drop(word, reason)
        self._seen.add(spelling(word))
        return self.entries.append(entry)

    def drop(self, text: str, reason: str = "it looks like a heading") -> None:
        if len(self.dropped) >= MAX_ENTRIES:
            raise FileRefused(TOO_MANY)
        self.dropped.append((excerpt(text, 100), reason))

    def require_sense(self) -> None:
        """Refuse an outcome that no person meant, whatever the shape of the file was."""
        if not self.entries:
            why = "".join(f" For example, {text!r}: {why}." for text, why in self.dropped[-1:])
            raise FileRefused(f"The file has no usable entries.{why}")
        if len(odd := list(filter(_is_misread, self.entries))) > len(self.entries) / 2:
            raise FileRefused(
                "Most entries hold stray brackets or separators, or words run together. The first "
                f"was read as {odd[0]!r}. Write a word, or 'target: a, b, c', on each line."
            )


def texts(entry: Entry) -> list[str]:
    return [entry] if isinstance(entry, str) else [entry["target"], *entry["taboo"]]


def _is_misread(entry: Entry) -> bool:
    if isinstance(entry, str):
        return bool(_STRAY.search(entry) or _RUN_OF_WORDS.fullmatch(entry))
    is_long = bool(re.fullmatch(r".* .*|.{21,}", "\n".join(entry["taboo"])))
    words = [re.sub(r" \([\w ]+\)$", "", entry["target"]), *entry["taboo"]]  # Less its note.
    return is_long or any("," in word or _STRAY.search(word) for word in words)


def clean(text: str) -> str:
    text = " ".join(_INVISIBLE.sub("", text).split())
    # Composing takes quadratic time over a run of marks, and a text this long is no entry.
    return text if len(text) > 5 * MAX_LENGTH else unicodedata.normalize("NFC", text)


def unquote(word: str) -> str:
    return re.sub(r"""^["'“‘„«](.+)["'”’“»]$""", r"\1", clean(word))


def spelling(word: str) -> str:
    """Case does not tell entries apart, but accents do."""
    return word.replace("İ", "i").replace("’", "'").casefold()


def fault(word: str, *, needs_letters: bool = True) -> str | None:
    kinds = {unicodedata.category(character) for character in word[:MAX_LENGTH]}
    if len(word) > MAX_LENGTH:
        return f"it is longer than {MAX_LENGTH} characters"
    if kinds & {"Cc", "Cs"} or "\ufffd" in word:
        return "it has a damaged character"
    has_letters = any(kind[0] in "LN" or kind == "So" for kind in kinds)
    return "it has no letters" if needs_letters and not has_letters else None


def text_lines(text: str, imported: Imported) -> list[str]:
    """The lines without Markdown or titles, a gap as one empty line. Of a list, only its items."""
    lines = re.sub(r"\n\s*\n", "\n\n", text.translate(_COMMAS)).split("\n")
    if len(lines) > 4 * MAX_ENTRIES:
        raise FileRefused(TOO_MANY)
    filled = [line for line in lines if clean(line) and line[0] != "#"]
    is_list = sum(bool(_LIST_MARK.match(line)) for line in filled) >= max(2, len(filled) * 0.6)
    bold = [bool(_EMPHASIS.fullmatch(line.strip())) for line in filled]
    has_bold_titles = any(bold[:2]) and sum(bold) < len(bold) / 2
    kept = []
    for above, line, below in zip(["", *lines], lines, [*lines[1:], ""], strict=False):
        mark, bare = _LIST_MARK.match(line), "" if _UNDERLINE.fullmatch(line) else clean(line)
        is_title = _TITLE.fullmatch(bare) or (has_bold_titles and _EMPHASIS.fullmatch(bare))
        # A table's header stays if it names the column of words, which the reader has to know.
        is_header = not above and _UNDERLINE.fullmatch(below) and not WORD_HEADING.search(bare)
        if bare and (is_title or is_header or (is_list and not mark)):
            imported.drop(bare, "it looks like a heading, or stands outside the list")
        else:
            start = mark.end() if mark and (is_list or not mark[0][0].isdigit()) else 0
            item = re.sub(r"^(\*\*[^*:]+\*\*) (?=[^,]*\w,)(?=\w)", r"\1: ", line[start:])
            kept.append(_EMPHASIS.sub(r"\2", item) if bare else "")
    return kept


def as_rows(value: object) -> Rows:
    """A list of lists as a table, or else nothing."""
    rows = value if isinstance(value, list) and all(isinstance(r, list) for r in value) else []
    flat = ([c for cell in row for c in (cell if type(cell) is list else [cell])] for row in rows)
    return [[cell if isinstance(cell, str) else "" for cell in row] for row in flat]


def tidy_table(rows: Rows) -> tuple[Rows, bool]:
    """Clean cells, less empty rows, an indent and ids; and whether the ids had a heading."""
    table = [cells for row in rows if any(cells := [clean(cell) for cell in row])]
    indent = min((next(i for i, cell in enumerate(row) if cell) for row in table), default=0)
    table = [row[indent:] for row in table]
    ids = [row[0] for row in table if any(row[1:])]
    if not any(ids[1:]) or not all(map(ID.fullmatch, filter(None, ids[1:]))):
        return table, False
    return [row[1:] if any(row[1:]) else row for row in table], not ID.fullmatch(ids[0])
