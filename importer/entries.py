"""Cleaning entries, and keeping count of what was dropped and why."""

import re
import unicodedata
from typing import TypedDict

from importer.documents import FileRefused, excerpt
from translations import Text, decimal

MAX_ENTRIES = 20_000
MAX_LENGTH = 40
_HEADING = Text("it looks like a heading", context="why an entry was dropped")
_REPEAT = Text("it is a repeat", context="why an entry was dropped")
# Zero-width joiners and non-joiners stay: they are part of Persian spelling and of emoji.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
Card = TypedDict("Card", {"target": str, "taboo": list[str]})  # noqa: UP013
Entry = str | Card


class Imported:
    """A file's words or cards, their language, and each dropped text with its reason."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.dropped: list[tuple[str, Text]] = []
        self.language = ""
        self._seen: set[str] = set()

    def add(self, word: str, entry: Entry) -> None:
        if len(self.entries) >= MAX_ENTRIES:
            raise too_many_entries()
        if reason := fault(word) or (spelling(word) in self._seen and _REPEAT):
            return self.drop(word, reason)
        self._seen.add(spelling(word))
        return self.entries.append(entry)

    def drop(self, text: str, reason: Text = _HEADING) -> None:
        if len(self.dropped) >= MAX_ENTRIES:
            raise too_many_entries()
        self.dropped.append((excerpt(text, 100), reason))


def too_many_entries() -> FileRefused:
    return FileRefused(Text("The file has more than {limit} entries.", limit=decimal(MAX_ENTRIES)))


def texts(entry: Entry) -> list[str]:
    return [entry] if isinstance(entry, str) else [entry["target"], *entry["taboo"]]


def clean(text: str) -> str:
    text = " ".join(_INVISIBLE.sub("", text).split())
    # Composing takes quadratic time over a run of marks, and a text this long is no entry.
    return text if len(text) > 5 * MAX_LENGTH else unicodedata.normalize("NFC", text)


def spelling(word: str) -> str:
    """The key under which entries are duplicates. It ignores case, but not accents."""
    return word.replace("İ", "i").replace("’", "'").casefold()


def fault(word: str, *, needs_letters: bool = True) -> Text | None:
    if len(word) > MAX_LENGTH:
        return Text(
            "it is longer than {limit} characters",
            context="why an entry was dropped",
            limit=MAX_LENGTH,
        )
    kinds = set(map(unicodedata.category, word))
    if kinds & {"Cc", "Cs"} or "\ufffd" in word:
        return Text("it has a damaged character", context="why an entry was dropped")
    has_letters = any(kind[0] in "LN" or kind == "So" for kind in kinds)
    if needs_letters and not has_letters:
        return Text("it has no letters", context="why an entry was dropped")
    return None
