"""A language's packaged numbers: word vectors, and links between words."""

from collections.abc import Mapping
from dataclasses import dataclass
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


def unit(vectors: NDArray[Any]) -> Floats:
    """Rows scaled to length one; rows of zeros stay so."""
    scaled = vectors.astype(np.float32)
    scaled /= np.maximum(np.sqrt(np.einsum("...i,...i", scaled, scaled)), 1e-9)[..., None]
    return scaled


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
        return unit(self.vectors[rows])

    def cosines(self, rows: Rows, others: Floats) -> Floats:
        """Rows by `others`, which are unit vectors."""
        chunks = (rows[start : start + 2048] for start in range(0, len(rows), 2048))
        dots = [self.vectors[chunk].astype(np.float32) @ others.T for chunk in chunks]
        cosines: Floats = np.concatenate(dots) / self.lengths[rows, None]
        return cosines


@dataclass(frozen=True)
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
    steps: sparse.csr_array
    """Each word's strongest links of any kind, the same number for all, as a unit vector."""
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
        steps = _matrix(arrays, "steps").astype(np.float32)
        lengths = np.sqrt(steps.power(2).sum(axis=1))
        steps.data /= np.repeat(lengths, np.diff(steps.indptr))
        return cls(
            words=words,
            rows={fold(word): row for row, word in enumerate(words)},
            clue_count=int(arrays["clue_count"]),
            familiarity=arrays["familiarity"].astype(np.float32),
            spaces=tuple(Space.of(arrays[name], arrays[f"{name}_crowding"]) for name in SPACES),
            links=sparse.hstack(forward + [block.T.tocsr() for block in forward], format="csr"),
            steps=steps,
            bridge=arrays["bridge"].astype(np.float32),
        )


def _matrix(arrays: Mapping[str, Any], name: str) -> sparse.csr_array:
    counts = arrays[f"{name}_counts"]
    starts = np.concatenate(([0], np.cumsum(counts))).astype(np.int32)
    # Columns are stored as gaps modulo 2**16, low bytes apart from high, which compresses well.
    low, high = arrays[f"{name}_gaps"].astype(np.uint16)
    columns = np.cumsum(low | high << 8, dtype=np.uint16).astype(np.int32)
    parts = arrays[f"{name}_strengths"], columns, starts
    return sparse.csr_array(parts, shape=(len(counts), len(counts)))
