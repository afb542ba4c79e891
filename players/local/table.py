"""A language's packaged numbers: word vectors, and links between words."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from games.wordforms import fold

Floats = NDArray[np.float32]
Rows = NDArray[np.intp]

SPACES = ("meaning", "company")
"""Embeddings: sentence encoders' idea of a word, and the words that it goes with."""
LINKS = ("written", "expected", "lexical", "phrase")
"""Directed links: association lists, a language model's, WordNet's, and compounds or phrases."""
_CHUNK = 512
"""So many vectors are turned into floats at a time, since they fit the processor's cache."""


def unit(vectors: NDArray[Any]) -> Floats:
    """Rows scaled to length one; rows of zeros stay so."""
    scaled = vectors.astype(np.float32)
    scaled /= np.maximum(np.sqrt(np.einsum("...i,...i", scaled, scaled)), 1e-9)[..., None]
    return scaled


def runs(starts: NDArray[np.integer], chosen: Rows) -> tuple[Rows, Rows]:
    """The places from starts[N] to starts[N + 1] for each chosen N, and where each run begins."""
    counts = starts[chosen + 1] - starts[chosen]
    firsts = np.cumsum(counts) - counts
    return np.repeat(starts[chosen] - firsts, counts) + np.arange(counts.sum()), firsts


@dataclass(frozen=True)
class Space:
    """One embedding: a vector for each word of the table."""

    vectors: NDArray[np.int8]
    """Kept as bytes, a quarter of the memory, and scaled when used."""
    lengths: Floats
    crowding: Floats
    """Each word's similarity to its nearest common words. Hubs are near everything."""

    @classmethod
    def of(cls, vectors: NDArray[np.int8], crowding: NDArray[Any]) -> Self:
        squares = np.einsum("ij,ij->i", vectors, vectors, dtype=np.float32)
        return cls(vectors, np.sqrt(squares).clip(min=1), crowding.astype(np.float32))

    def units(self, rows: Rows) -> Floats:
        return self.vectors.take(rows, axis=0).astype(np.float32) / self.lengths[rows, None]

    def cosines(self, rows: Rows, others: Floats) -> Floats:
        """Rows by `others`, which are unit vectors."""
        columns = np.ascontiguousarray(others.T)
        cosines = np.empty((len(rows), len(others)), dtype=np.float32)
        for start in range(0, len(rows), _CHUNK):
            chunk = slice(start, start + _CHUNK)
            cosines[chunk] = self.vectors.take(rows[chunk], axis=0).astype(np.float32) @ columns
        cosines /= self.lengths[rows, None]
        return cosines


@dataclass(frozen=True, eq=False)
class WordTable:
    """A language's words, with their vectors and the links between them."""

    words: list[str]
    rows: Mapping[str, int]
    """Each word's row, by its folded spelling."""
    clue_count: int
    """How many words, from the first, are fit to be clues."""
    familiarity: Floats
    """About 2 for a rare word and 6 for an everyday one."""
    spaces: tuple[Space, ...]
    links: sparse.csr_array
    """A square block for each of LINKS, then each one's transpose, side by side."""
    neighbours: NDArray[np.integer]
    """For each word, the rows that it has the strongest links of any kind with."""
    closeness: Floats
    """The strength of each word's links with its neighbours, as a unit vector."""
    bridge: Floats
    """Takes the encoder's vector, with a 1 appended, into the first space."""

    @classmethod
    def load(cls, language: str) -> Self:
        packed = files(__package__).joinpath("data", f"{language}.npz")
        with packed.open("rb") as file, np.load(file) as arrays:
            return cls.unpack(arrays)

    @classmethod
    def unpack(cls, arrays: Mapping[str, Any]) -> Self:
        words = arrays["words"].tobytes().decode().split("\n")
        forward = [_matrix(arrays, name) for name in LINKS]
        steps = _matrix(arrays, "steps")
        return cls(
            words=words,
            rows={fold(word): row for row, word in enumerate(words)},
            clue_count=int(arrays["clue_count"]),
            familiarity=arrays["familiarity"].astype(np.float32),
            spaces=tuple(Space.of(arrays[name], arrays[f"{name}_crowding"]) for name in SPACES),
            links=sparse.hstack(forward + [block.T.tocsr() for block in forward], format="csr"),
            neighbours=steps.indices.reshape(len(words), -1),
            closeness=unit(steps.data.reshape(len(words), -1)),
            bridge=arrays["bridge"].astype(np.float32),
        )

    def near_clues(self, rows: Rows) -> Floats:
        """Rows by every possible clue: their cosines, summed over the spaces."""
        near = np.zeros((len(rows), self.clue_count), dtype=np.float32)
        for space, blocks in zip(self.spaces, self._clue_blocks, strict=True):
            units = space.units(rows)
            dots = np.hstack([units @ block.astype(np.float32) for block in blocks])
            near += dots / space.lengths[: self.clue_count]
        return near

    @cached_property
    def _clue_blocks(self) -> list[list[NDArray[np.int8]]]:
        """Each space's clue vectors as blocks of columns, which multiply twice as fast as rows."""
        cuts = range(_CHUNK, self.clue_count, _CHUNK)
        return [
            [block.T.copy() for block in np.split(space.vectors[: self.clue_count], cuts)]
            for space in self.spaces
        ]


def _matrix(arrays: Mapping[str, Any], name: str) -> sparse.csr_array:
    counts = arrays[f"{name}_counts"]
    starts = np.concatenate(([0], np.cumsum(counts))).astype(np.int32)
    # Columns are stored as gaps modulo 2**16, low bytes apart from high, which compresses well.
    low, high = arrays[f"{name}_gaps"].astype(np.uint16)
    columns = np.cumsum(low | high << 8, dtype=np.uint16).astype(np.int32)
    parts = arrays[f"{name}_strengths"], columns, starts
    return sparse.csr_array(parts, shape=(len(counts), len(counts)))
