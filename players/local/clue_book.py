"""How people clue everyday words, names and things: model-written, and packaged with the AI."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from games.wordforms import fold, squash, words
from players.local.bit_vectors import Planes
from players.local.table import Floats, Rows

BLANK = "___"
"""Stands for the entry in a clue such as "the early ___ gets the worm"."""
BLANK_TERM = "blank"
_ENGLISH_ENDING = re.compile(r"(?<=\w{3})(?:ies|ied|ing|ed|es|(?<!s)s|e|y)$")
_ENDING = re.compile(r"(?<=\w{3})[aeiou]*[nrsx]?$")
_LONGEST_STEM = 7
_ELISION = re.compile("'(?=[aeiouh])")
_DOUBLED = re.compile(r"(?<=\w\w)(\w)\1$")


@dataclass(frozen=True, eq=False)
class ClueBook:
    """Entries and their clues. Each entry has a run of lines: its own name, then its clues."""

    language: str
    entries: list[str]
    numbers: Mapping[str, int]
    """Each entry's number, by its `entry_key`."""
    starts: Rows
    """Entry N's lines run from starts[N] to starts[N + 1]."""
    texts: list[bytes]
    """Each entry's clues, separated by tabs."""
    terms: list[str]
    """A common word for each stem that the lines use. The first is no word, and ends a line."""
    term_numbers: Mapping[str, int]
    """By stem."""
    rarity: Floats
    """Of each term: the log of how many entries there are for each one that uses it."""
    tokens: NDArray[np.uint16]
    """The terms of every line, end to end."""
    line_starts: Rows
    vectors: Planes
    """The encoder's reading of each line. Outside English it is empty, as are the axes."""
    axes: Floats
    """Takes the encoder's vector, with a 1 appended, into the space of `vectors`."""

    @classmethod
    def unpack(cls, arrays: Mapping[str, Any], language: str) -> Self:
        entries, terms = (
            arrays[key].tobytes().decode().split("\n") for key in ("entries", "terms")
        )
        tokens = arrays["tokens"]
        return cls(
            language=language,
            entries=entries,
            numbers={entry_key(entry): number for number, entry in enumerate(entries)},
            starts=arrays["starts"].astype(np.intp),
            texts=arrays["texts"].tobytes().split(b"\n"),
            terms=terms,
            term_numbers={stem(term, language): number for number, term in enumerate(terms)},
            rarity=arrays["rarity"].astype(np.float32),
            tokens=tokens,
            line_starts=np.append(0, np.flatnonzero(tokens == 0) + 1),
            vectors=arrays["vectors"],
            axes=arrays["axes"].astype(np.float32),
        )

    @cached_property
    def line_entries(self) -> Rows:
        """The entry that each line belongs to."""
        return np.repeat(np.arange(len(self.entries)), np.diff(self.starts))

    @cached_property
    def line_rarities(self) -> Floats:
        """The total rarity of each line's words."""
        return np.add.reduceat(self.rarity[self.tokens], self.line_starts[:-1])

    def clues(self, entry: str) -> list[str]:
        """The clues for a word or name, however it is spaced; none if the book lacks it."""
        number = self.numbers.get(entry_key(entry))
        return [] if number is None else self.texts[number].decode().split("\t")

    def terms_in(self, text: str) -> list[int]:
        """The number of each word's term, or 0 for a word that no line uses."""
        return [self.term_numbers.get(stem(word, self.language), 0) for word in plain_words(text)]


@cache
def load_clue_book(language: str) -> ClueBook:
    packed = files(__package__).joinpath("data", f"clues_{language}.npz")
    with packed.open("rb") as file, np.load(file) as arrays:
        return ClueBook.unpack(arrays, language)


def entry_key(entry: str) -> str:
    """The key under which "The Lion King" and "lion-king" are one entry."""
    return squash(fold(entry).removeprefix("the ").replace("&", "and"))


def spoken(clue: str) -> str:
    """A clue with its blank said aloud."""
    return clue.replace(BLANK, f" {BLANK_TERM} ")


def plain_words(text: str) -> list[str]:
    """Folded words with no apostrophes, which people often leave out. "L'eau" is two words."""
    return words(_ELISION.sub(" ", fold(spoken(text))).replace("'", ""))


def stem(word: str, language: str) -> str:
    """A rough root, shared by "carry" and "carried", or by "gato" and "gatas"."""
    if language == "en":
        return _DOUBLED.sub(r"\1", _ENGLISH_ENDING.sub("", word))
    return _ENDING.sub("", word)[:_LONGEST_STEM]
