"""Cleaning entries, and keeping count of what was dropped and why."""

import re
import unicodedata
from typing import TypedDict

from importer.documents import FileRefused, excerpt

MAX_ENTRIES = 20_000
MAX_LENGTH = 40
TOO_MANY = f"The file has more than {MAX_ENTRIES:,} entries."
# Zero-width joiners and non-joiners stay: they are part of Persian spelling and of emoji.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
Card = TypedDict("Card", {"target": str, "taboo": list[str]})  # noqa: UP013
Entry = str | Card


class Imported:
    """A file's words or cards, their language, and each dropped text with its reason."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.dropped: list[tuple[str, str]] = []
        self.language = ""
        self._seen: set[str] = set()

    def add(self, word: str, entry: Entry) -> None:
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


def texts(entry: Entry) -> list[str]:
    return [entry] if isinstance(entry, str) else [entry["target"], *entry["taboo"]]


def clean(text: str) -> str:
    text = " ".join(_INVISIBLE.sub("", text).split())
    # Composing takes quadratic time over a run of marks, and a text this long is no entry.
    return text if len(text) > 5 * MAX_LENGTH else unicodedata.normalize("NFC", text)


def spelling(word: str) -> str:
    """The key under which entries are duplicates. It ignores case, but not accents."""
    return word.replace("İ", "i").replace("’", "'").casefold()


def fault(word: str, *, needs_letters: bool = True) -> str | None:
    if len(word) > MAX_LENGTH:
        return f"it is longer than {MAX_LENGTH} characters"
    kinds = set(map(unicodedata.category, word))
    if kinds & {"Cc", "Cs"} or "\ufffd" in word:
        return "it has a damaged character"
    has_letters = any(kind[0] in "LN" or kind == "So" for kind in kinds)
    return "it has no letters" if needs_letters and not has_letters else None
