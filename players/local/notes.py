"""What the clue book and the glossary say about a word or name."""

from functools import lru_cache
from typing import NamedTuple

from games.wordforms import fold
from players.local.clue_book import BLANK, ClueBook, entry_key
from players.local.glossary import Gloss, Glossary


class Sense(NamedTuple):
    """One of the glossary's senses of a word."""

    gloss: Gloss
    share: float
    is_written: bool


class Notes:
    """Finds the model-written lines and the dictionary senses of any text."""

    def __init__(self, book: ClueBook | None, glossary: Glossary | None) -> None:
        self.book = book
        self.glossary = glossary
        self.senses = lru_cache(maxsize=4096)(self._senses)

    def has(self, text: str) -> bool:
        """Whether a text has an entry, spaced exactly so."""
        number = self.book.numbers.get(entry_key(text)) if self.book else None
        in_book = self.book and number is not None and self.book.entries[number] == text
        return bool(in_book or self.senses(text))

    def lines(self, text: str) -> list[str]:
        """The book's descriptions of a text."""
        return [line for line in self._clues(text) if BLANK not in line]

    def sayings(self, text: str) -> list[str]:
        """The set phrases that the book has for a text, with their blanks filled in."""
        sayings = []
        for line in self._clues(text):
            if BLANK in line:
                parts = line.replace(", ", " or ").split(" or ")
                is_list = all(BLANK in part for part in parts)
                sayings += parts if is_list else [line]
        return [saying.replace(BLANK, text) for saying in sayings]

    def _clues(self, text: str) -> list[str]:
        return self.book.clues(text) if self.book else []

    def _senses(self, text: str) -> list[Sense]:
        glossary = self.glossary
        if glossary is None or (entry := glossary.entries.get(fold(text))) is None:
            return []
        return [
            Sense(glossary.gloss(at), float(glossary.shares[at]), bool(glossary.is_written[at]))
            for at in glossary.senses(entry)
        ]
