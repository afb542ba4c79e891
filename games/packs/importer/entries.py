"""Cleaning entries, and keeping count of what was dropped and why."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from games.core import Refused
from games.packs.importer.documents import Rows, excerpt

MAX_ENTRIES = 20_000
MAX_LENGTH = 40
WORD_HEADING = re.compile(
    r"(words?|terms?|target|answer|parol[ae]|palabras?|palavras?|mots?|wort|wörter|begriff|слово)",
    re.IGNORECASE,
)
# Zero-width joiners and non-joiners are not here: they are part of Persian spelling and of emoji.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_COMMAS = str.maketrans("，、،；", ",,,;")
_ID = re.compile(r"\D{0,5}\d+\.?")
_LIST_MARK = re.compile(r"\s*(?:[-*•]|\d+[.)])\s+")


class Dropped(NamedTuple):
    entry: str
    reason: str


@dataclass
class Imported:
    entries: list[Any] = field(default_factory=list)
    """Strings for Codenames, and `{"target", "taboo"}` for Taboo."""
    dropped: list[Dropped] = field(default_factory=list)
    _seen: set[str] = field(default_factory=set, repr=False)

    def add(self, word: str, entry: Any) -> None:
        """Keep an entry, unless its word is unfit or has been seen."""
        if reason := fault(word) or (spelling(word) in self._seen and "it is a repeat"):
            self.drop(word, reason)
        else:
            self._require_room()
            self._seen.add(spelling(word))
            self.entries.append(entry)

    def drop(self, text: str, reason: str) -> None:
        self._require_room()
        self.dropped.append(Dropped(excerpt(text, 100), reason))

    def _require_room(self) -> None:
        if len(self.entries) + len(self.dropped) >= MAX_ENTRIES:
            raise Refused(f"The file has more than {MAX_ENTRIES:,} entries.")


def clean(text: str) -> str:
    text = " ".join(_INVISIBLE.sub("", text).split())
    # Composing takes quadratic time over a run of marks, and a text this long is no entry.
    return text if len(text) > 5 * MAX_LENGTH else unicodedata.normalize("NFC", text)


def spelling(word: str) -> str:
    """Case does not tell entries apart, but accents do."""
    return word.replace("İ", "i").replace("’", "'").casefold()


def fault(word: str) -> str | None:
    kinds = {unicodedata.category(character) for character in word[:MAX_LENGTH]}
    if len(word) > MAX_LENGTH:
        return f"it is longer than {MAX_LENGTH} characters"
    if kinds & {"Cc", "Cs"} or "\ufffd" in word:
        return "it has a damaged character"
    if not any(kind[0] in "LN" or kind == "So" for kind in kinds):
        return "it has no letters"
    return None


def text_lines(text: str, imported: Imported) -> list[str]:
    """The lines that are not blank. Of a bulleted or numbered list, the items alone."""
    lines = [line for line in text.translate(_COMMAS).split("\n") if clean(line)]
    if len(lines) > 2 * MAX_ENTRIES:
        raise Refused(f"The file has more than {MAX_ENTRIES:,} entries.")
    items = [line[mark.end() :] for line in lines if (mark := _LIST_MARK.match(line))]
    if len(items) < max(2, len(lines) * 0.6):
        return lines
    for line in lines:
        if not _LIST_MARK.match(line):
            imported.drop(line, "it is not one of the list's items")
    return [item for item in items if clean(item)]


def tidy_table(rows: Rows) -> tuple[Rows, bool]:
    """Clean cells, without empty rows, leading empty columns or a column of ids.

    Also says whether the ids had a heading, which shows that there is a header row.
    """
    table = [cells for row in rows if any(cells := [clean(cell) for cell in row])]
    indent = min((next(i for i, cell in enumerate(row) if cell) for row in table), default=0)
    table = [row[indent:] for row in table]
    wide = [row for row in table if any(row[1:])]
    ids = [row[0] for row in wide[1:] if row[0]]
    if not ids or not all(map(_ID.fullmatch, ids)):
        return table, False
    return [row[1:] if any(row[1:]) else row for row in table], not _ID.fullmatch(wide[0][0])
