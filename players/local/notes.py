"""What the clue book and the glossary say about a word or name, in short lines."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from games.wordforms import fold
from players.local.clue_book import BLANK, ClueBook, entry_key
from players.local.glossary import Gloss, Glossary

_LONGEST_NOTE = 75
_ASIDE = re.compile(r"\s*\([^)]*\)")
_WORDPLAY = re.compile(r"\b(rhymes|sounds like|starts with|ends with|spel(l|led|t)|letters)\b")
"""Taboo's hints at a word's spelling say nothing of its meaning."""
_KIND_STEPS = 7


class Note(NamedTuple):
    """A few words about something."""

    text: str
    trust: float
    """From 0 to 1, how likely it is to be a sense that people think of."""
    is_saying: bool = False
    """Whether it is a set phrase that holds the word, and no description."""


class Sense(NamedTuple):
    """One of the glossary's senses of a word."""

    gloss: Gloss
    share: float
    is_written: bool


class Notes:
    """Finds the model-written lines and the dictionary senses of any text."""

    def __init__(self, book: ClueBook, glossary: Glossary) -> None:
        self._book = book
        self._glossary = glossary
        self.senses = lru_cache(maxsize=2048)(self._senses)
        self.about = lru_cache(maxsize=2048)(self._about)
        self.kinds = lru_cache(maxsize=2048)(self._kinds)

    def has(self, text: str) -> bool:
        """Whether a text has an entry, spaced exactly so."""
        if (number := self._book.numbers.get(entry_key(text))) is not None:
            return self._book.entries[number] == text
        return fold(text) in self._glossary.entries

    def _about(self, text: str) -> list[Note]:
        notes = [*self._from_book(text), *self._from_glossary(text)]
        return [note for note in notes if 0 < len(note.text) <= _LONGEST_NOTE]

    def _from_book(self, text: str) -> Iterator[Note]:
        for place, line in enumerate(self._book.clues(text)):
            # The first lines define a word, and the later ones only allude to it.
            trust = max(1 - 0.03 * place, 0.88)
            if BLANK in line:
                parts = re.split(", or |, | or ", line)
                for saying in parts if all(BLANK in part for part in parts) else [line]:
                    yield Note(saying.replace(BLANK, text), 0.95, is_saying=True)
            elif not _WORDPLAY.search(line):
                yield Note(line, trust)

    def _from_glossary(self, text: str) -> Iterator[Note]:
        for gloss, share, is_written in self.senses(text):
            trust = 1 if is_written else min(0.48 + 0.6 * share**0.5, 0.9)
            for clause in _ASIDE.sub("", gloss.definition).lower().split(";")[:2]:
                yield Note(clause.strip(), trust)

    def _kinds(self, text: str) -> dict[str, float]:
        """What a word is a kind of, at any remove, and how sure that is."""
        kinds: dict[str, float] = {}
        for gloss, sureness, _ in self.senses(text):
            kind = gloss.kind
            for _ in range(_KIND_STEPS):
                if not kind:
                    break
                kinds[kind] = max(kinds.get(kind, 0), sureness)
                # A kind is given by name, so only its main sense is safe to climb from.
                above = [sense for sense in self.senses(kind) if sense.gloss.kind]
                main = max(above, key=lambda sense: sense.share, default=None)
                if main is None:
                    break
                kind = main.gloss.kind
                sureness *= 0.95 * main.share / sum(sense.share for sense in above)
        return kinds

    def _senses(self, text: str) -> list[Sense]:
        glossary = self._glossary
        if (entry := glossary.entries.get(fold(text))) is None:
            return []
        return [
            Sense(glossary.gloss(at), float(glossary.shares[at]), bool(glossary.is_written[at]))
            for at in glossary.senses(entry)
        ]
