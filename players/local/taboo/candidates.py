"""Everything that the guesser may say: the glossary's words, then the clue book's other entries."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from games.wordforms import fold
from players.local.clue_book import ClueBook, entry_key
from players.local.glossary import Glossary
from players.local.table import Floats, Rows, WordTable

_SHORTEST_PART = 3
_FAMILIAR_PART = 3.5


@dataclass(frozen=True)
class Candidates:
    """The guessable words. A glossary word has the same number here as in the glossary."""

    words: list[str]
    numbers: Mapping[str, int]
    """By `entry_key`."""
    rows: Rows
    """The table's row for each word; for a phrase outside it, that of its last word."""
    in_table: Floats
    """1 where that row is the word's own."""
    entries: Rows
    """Each word's entry in the clue book, or -1."""
    of_entries: Rows
    """Each entry's number among the words."""
    halves: Rows
    """Of each entry, the numbers of its first and last words, as in AIRSHIP; else -1 and -1."""

    @classmethod
    def of(cls, glossary: Glossary, book: ClueBook, table: WordTable) -> Self:
        words = glossary.words[: glossary.guessable]
        numbers = {entry_key(word): number for number, word in reversed([*enumerate(words)])}
        written = book.entries
        for entry in written:
            if numbers.setdefault(entry_key(entry), len(words)) == len(words):
                words.append(entry)
        keys, known = [fold(word) for word in words], table.rows
        rows = np.array([known.get(key, known.get(key.split()[-1], 0)) for key in keys])
        in_table = np.array([key in known for key in keys], dtype=np.float32)
        of_entries = np.array([numbers[entry_key(entry)] for entry in written], dtype=np.intp)
        entries = np.full(len(words), -1)
        entries[of_entries] = np.arange(len(written))
        halves = [[numbers.get(half, -1) for half in _halves(entry, table)] for entry in written]
        return cls(words, numbers, rows, in_table, entries, of_entries, np.array(halves, np.intp))

    def number(self, word: str) -> int | None:
        """A word's number, in the singular or the plural."""
        key = entry_key(word)
        forms = (key, key.removesuffix("s"), f"{key}s", key.removesuffix("es"))
        return next((self.numbers[form] for form in forms if form in self.numbers), None)


def _halves(entry: str, table: WordTable) -> tuple[str, str]:
    pieces = entry.removeprefix("the ").replace("-", " ").split()
    if len(pieces) > 1:
        return pieces[0], pieces[-1]
    best, halves = _FAMILIAR_PART, ("", "")
    for cut in range(_SHORTEST_PART, len(entry) - _SHORTEST_PART + 1):
        first, last = entry[:cut], entry[cut:]
        if first in table.rows and last in table.rows:
            least = min(table.familiarity[table.rows[half]] for half in (first, last))
            if least > best:
                best, halves = least, (first, last)
    return halves
