"""The packaged table: one sorted line a word, giving its flags and what it is built on."""

import lzma
from bisect import bisect_left
from collections.abc import Mapping
from enum import StrEnum
from importlib.resources import files
from typing import NamedTuple


class Step(StrEnum):
    """How a word comes from another. The value is its mark in the table."""

    INFLECTION = "="  # broken, from break
    HOMOGRAPH = "~"  # rose, from rise, though mostly a word of its own
    DERIVATION = "<"  # payment, from pay
    PART = "+"  # horseshoe, from horse
    UNCLEAR = "?"  # understand, from stand


class Link(NamedTuple):
    step: Step
    source: str


class Entry(NamedTuple):
    links: tuple[Link, ...] = ()
    common: bool = False  # frequent enough to be looked for inside an unknown word


def pack(entries: Mapping[str, Entry]) -> bytes:
    """The contents of a table file."""
    lines = sorted(
        "\t".join([word, "!" * entry.common, *("".join(link) for link in entry.links)]).encode()
        for word, entry in entries.items()
    )
    return lzma.compress(b"\n".join(lines) + b"\n")


class Table:
    """Searched in place, since a dict of it would take ten times the time and memory to load."""

    def __init__(self, language: str) -> None:
        path = files("games.wordforms") / "data" / f"{language}.tsv.xz"
        self._text = lzma.decompress(path.read_bytes())

    def _line_at(self, offset: int) -> bytes:
        start = self._text.rfind(b"\n", 0, offset) + 1
        return self._text[start : self._text.find(b"\n", offset)]

    def get(self, word: str) -> Entry | None:
        """The entry of a folded word or phrase."""
        key = word.encode(errors="replace") + b"\t"
        line = self._line_at(bisect_left(range(len(self._text) - 1), key, key=self._line_at))
        if not line.startswith(key):
            return None
        _, flag, *links = line.decode().split("\t")
        return Entry(tuple(Link(Step(link[0]), link[1:]) for link in links), bool(flag))
