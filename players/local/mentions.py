"""Which of the table's words the clue book and the glossary use to describe each word or name.

A *subject* is a row of the table or, numbered after those, a name or rare word that it lacks.
"""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from players.local.bit_vectors import from_planes
from players.local.clue_book import ClueBook, entry_key, load_clue_book
from players.local.table import LINKS, Floats, Rows, WordTable, unit

STRONGEST_MENTION = 15
_STAND_INS = 20


@dataclass(frozen=True, eq=False)
class Mentions:
    """An index of the book and the glossary, by subject."""

    table: WordTable
    book: ClueBook
    names: Mapping[str, int]
    """The subjects that are not rows, by their `entry_key`."""
    rows: NDArray[np.int32]
    """Each subject's row, or that of its dictionary form, or -1."""
    entries: NDArray[np.int32]
    """Each subject's entry in the book, or -1."""
    mentioned: NDArray[np.uint16]
    """Subjects by rows of the table, strongest first."""
    strengths: NDArray[np.uint8]
    """Of each of `mentioned`. Nought pads a short list."""
    associates: sparse.csr_array
    """Subjects by rows: unit vectors of their mentions and their written links either way."""
    bridge: Floats
    """Takes `table_vectors` into the space of the book's lines."""

    @classmethod
    def unpack(cls, arrays: Mapping[str, Any], table: WordTable, book: ClueBook) -> Self:
        if arrays["fingerprint"] != fingerprint(table, book):
            raise ValueError("The mentions are stale. Run python -m scripts.local_ai.mentions.")
        names = arrays["names"].tobytes().decode().split("\n")
        mentioned, strengths = arrays["mentioned"], arrays["strengths"]
        return cls(
            table,
            book,
            names={name: subject for subject, name in enumerate(names, len(table.words))},
            rows=arrays["rows"],
            entries=arrays["entries"],
            mentioned=mentioned,
            strengths=strengths,
            associates=_associates(table, mentioned, strengths),
            bridge=arrays["bridge"].astype(np.float32),
        )

    def name(self, text: str) -> int | None:
        """The subject of a name or rare word, however it is spaced."""
        return self.names.get(entry_key(text))

    def stand_ins(self, subject: int) -> dict[int, float]:
        """The rows that stand for a subject, and their shares: its own, or else its mentions."""
        if (row := int(self.rows[subject])) >= 0:
            return {row: 1.0}
        strengths = np.trim_zeros(self.strengths[subject, :_STAND_INS])
        shares = (strengths / strengths.sum()).tolist()
        return dict(zip(self.mentioned[subject].tolist(), shares, strict=False))


@cache
def load_mentions(language: str, table: WordTable) -> Mentions | None:
    """None for a language that has no index, which needs a book that the encoder has read."""
    packed = files(__package__).joinpath("data", f"mentions_{language}.npz")
    if not packed.is_file():
        return None
    with packed.open("rb") as file, np.load(file) as arrays:
        return Mentions.unpack(arrays, table, load_clue_book(language))


def fingerprint(table: WordTable, book: ClueBook) -> int:
    """Changes when the rows or the entries are renumbered."""
    return zlib.crc32("\n".join([*table.words, *book.entries]).encode())


def table_vectors(table: WordTable, rows: Rows) -> Floats:
    """Each row's unit vectors in all of the table's spaces, end to end."""
    return np.hstack([space.units(rows) for space in table.spaces])


def line_vectors(book: ClueBook, lines: Rows) -> Floats:
    return unit(from_planes(book.vectors[:, :, lines]))


def _associates(
    table: WordTable, mentioned: NDArray[np.uint16], strengths: NDArray[np.uint8]
) -> sparse.csr_array:
    size, shape = len(table.words), (len(mentioned), len(table.words))
    first = LINKS.index("written") * size
    links: Any = table.links  # The stubs know neither slices nor `resize`.
    forward = links[:, first : first + size].astype(np.float32)
    written = forward + forward.T
    written.resize(shape)
    subjects, places = strengths.nonzero()
    where = subjects.astype(np.int32), mentioned[subjects, places].astype(np.int32)
    both = written + sparse.csr_array((strengths[subjects, places], where), shape)
    lengths = np.sqrt(both.power(2).sum(axis=1))
    both.data /= np.repeat(lengths, np.diff(both.indptr))
    return sparse.csr_array(both)
