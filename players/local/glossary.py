"""A language's packaged glossary: the guesser's vocabulary, and what each word means."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from games.wordforms import fold
from players.local import bit_vectors
from players.local.table import Floats, Rows, Space, unit

PARTS = "nvar"
"""Noun, verb, adjective and adverb."""


class Gloss(NamedTuple):
    """One sense of a word, in words."""

    definition: str
    kind: str = ""
    """The category that it belongs to, such as "percussion instrument"."""
    synonyms: str = ""
    """Separated by commas."""


@dataclass(frozen=True)
class Encodings:
    """Two ways from the encoder's reading of a clue to the guessable words."""

    senses: Space
    axes: Floats
    """Takes the encoder's vector, with a 1 appended, into the space of `senses`."""
    answers: Space
    direct: Floats
    hidden: Floats
    output: Floats
    """With `direct` and `hidden`, a network that takes a definition to its word in `answers`."""

    @classmethod
    def unpack(cls, arrays: Mapping[str, Any]) -> Self:
        matrices = ("axes", "direct", "hidden", "output")
        return cls(
            senses=Space.of(arrays["senses"], arrays["crowding"]),
            answers=Space.of(arrays["answers"], np.zeros(0)),
            **{name: arrays[name].astype(np.float32) for name in matrices},
        )

    def near_senses(self, encoded: Floats, senses: Rows) -> Floats:
        """The cosine between a clue and each of some senses."""
        return self.senses.cosines(senses, unit(_with_one(encoded) @ self.axes)[None])[:, 0]

    def near_answers(self, encoded: Floats, entries: Rows) -> Floats:
        """How like a definition of each of some words a clue is."""
        return self.answers.cosines(entries, self._answer(encoded)[None])[:, 0]

    def roughly_near(self, encoded: Floats) -> tuple[Floats, Floats]:
        """Both of those, quickly, for every sense and every word."""
        senses, answers = self._planes
        by_sense = bit_vectors.cosines(senses, _with_one(encoded) @ self.axes)
        return by_sense, bit_vectors.cosines(answers, self._answer(encoded))

    @cached_property
    def _planes(self) -> list[bit_vectors.Planes]:
        return [bit_vectors.to_planes(space.vectors, 2) for space in (self.senses, self.answers)]

    def _answer(self, encoded: Floats) -> Floats:
        asked = _with_one(encoded)
        return unit(asked @ self.direct + (asked @ self.hidden).clip(min=0) @ self.output)


@dataclass(frozen=True)
class Glossary:
    """A language's words, and the definitions of their senses."""

    words: list[str]
    entries: Mapping[str, int]
    """By folded spelling."""
    guessable: int
    """The first so many words may be guessed. The rest are defined for the cluer alone."""
    starts: Rows
    """Entry N's senses run from starts[N] to starts[N + 1]. Each has at least one."""
    texts: list[bytes]
    shares: Floats
    """How often each sense is the one meant."""
    is_written: NDArray[np.bool_]
    """Whether a sense is one of our everyday descriptions, and not a dictionary's."""
    traits: Floats
    """Of each guessable word: frequency, mentions in lists, concreteness, being a phrase."""
    parts: Floats
    """Of each guessable word: its share of each of PARTS."""
    openers: Mapping[str, Floats]
    """The share of each of PARTS among the definitions that begin with a word."""
    terms: list[str]
    usage: sparse.csr_array
    """The guessable words' senses by the terms that they use."""
    language: str

    @classmethod
    def unpack(cls, arrays: Mapping[str, Any], language: str) -> Self:
        words, terms, openers = (
            arrays[name].tobytes().decode().split("\n") for name in ("words", "terms", "openers")
        )
        columns, starts = arrays["usage"].astype(np.int32), _starts(arrays["usage_counts"])
        usage = np.ones(len(columns), dtype=np.float32), columns, starts.astype(np.int32)
        return cls(
            words=words,
            entries={fold(word): entry for entry, word in enumerate(words)},
            guessable=len(arrays["traits"]),
            starts=_starts(arrays["counts"]),
            texts=arrays["texts"].tobytes().split(b"\n"),
            shares=arrays["shares"].astype(np.float32),
            is_written=arrays["is_written"],
            traits=arrays["traits"].astype(np.float32),
            parts=arrays["parts"].astype(np.float32),
            openers=dict(zip(openers, arrays["opener_parts"].astype(np.float32), strict=True)),
            terms=terms,
            usage=sparse.csr_array(usage, shape=(len(starts) - 1, len(terms))),
            language=language,
        )

    @cached_property
    def encodings(self) -> Encodings | None:
        """In a language that the encoder knows. They are large, and only Taboo needs them."""
        with _arrays(self.language) as arrays:
            return Encodings.unpack(arrays) if "senses" in arrays else None

    def senses(self, entry: int) -> range:
        return range(self.starts[entry], self.starts[entry + 1])

    def gloss(self, sense: int) -> Gloss:
        return Gloss(*self.texts[sense].decode().split("\t"))


@cache
def load_glossary(language: str) -> Glossary:
    with _arrays(language) as arrays:
        return Glossary.unpack(arrays, language)


@contextmanager
def _arrays(language: str) -> Iterator[Mapping[str, Any]]:
    packed = files(__package__).joinpath("taboo", "data", f"{language}.npz")
    with packed.open("rb") as file, np.load(file) as arrays:
        yield arrays


def _with_one(vector: Floats) -> Floats:
    return np.append(vector, np.float32(1))


def _starts(counts: NDArray[Any]) -> Rows:
    return np.concatenate(([0], np.cumsum(counts, dtype=np.intp)))
