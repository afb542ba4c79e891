"""The packaged tables: sorted lines of tab-separated fields, each starting with its word."""

import lzma
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import NamedTuple, Self


class LinkKind(StrEnum):
    """How a word comes from another. The value is its mark in the table."""

    INFLECTION = "="  # broken, from break
    HOMOGRAPH = "~"  # rose, from rise, though mostly a word of its own
    DERIVATION = "<"  # payment, from pay
    PART = "+"  # horseshoe, from horse
    UNCLEAR = "?"  # understand, from stand


class Link(NamedTuple):
    """A word's tie to another word that it is built on."""

    kind: LinkKind
    source: str


class WordEntry(NamedTuple):
    """What a language's table of word forms says about one word."""

    links: tuple[Link, ...] = ()
    common: bool = False  # frequent enough to be looked for inside an unknown word

    @classmethod
    def from_fields(cls, fields: Sequence[str]) -> Self:
        flag, *links = fields
        return cls(tuple(Link(LinkKind(link[0]), link[1:]) for link in links), bool(flag))

    def to_fields(self) -> list[str]:
        return ["!" * self.common, *("".join(link) for link in self.links)]


def pack(rows: Mapping[str, Iterable[str]]) -> bytes:
    """The contents of a table file, given each word's fields."""
    lines = sorted((f"{word}\t" + "\t".join(fields)).encode() for word, fields in rows.items())
    return lzma.compress(b"\n".join(lines) + b"\n")


class FormTable:
    """A table that is searched in place, since a dict would take ten times the time and memory."""

    def __init__(self, name: str) -> None:
        path = files("games.wordforms") / "data" / f"{name}.tsv.xz"
        self._text = lzma.decompress(path.read_bytes())

    def _line_at(self, offset: int) -> bytes:
        start = self._text.rfind(b"\n", 0, offset) + 1
        return self._text[start : self._text.find(b"\n", offset)]

    def get(self, word: str) -> list[str] | None:
        """The fields of a word or phrase, or None if it is not listed."""
        key = word.encode(errors="replace") + b"\t"
        line = self._line_at(bisect_left(range(len(self._text) - 1), key, key=self._line_at))
        return line.decode().split("\t")[1:] if line.startswith(key) else None


@cache
def word_table(name: str) -> FormTable:
    """The table in `data/NAME.tsv.xz`, loaded once."""
    return FormTable(name)
