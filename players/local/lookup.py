"""Finds the rows of the table that stand for any word or phrase."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from games.wordforms import fold, lexicon
from games.wordforms.lexicon import Distance
from players.local.encoder import Encoder
from players.local.table import Rows, WordTable, unit

Blend = dict[int, float]
"""Rows and their shares, which sum to one. Empty for a word about which nothing is known."""

_NEIGHBOURS = 5
_FAMILIAR = 3.0


class Lookup:
    """Maps any text to rows of the word table, through its forms, parts, spelling or meaning."""

    def __init__(self, table: WordTable, language: str, encoder: Encoder | None) -> None:
        self._table = table
        self._language = language
        self._encoder = encoder
        self._inflected = lru_cache(maxsize=4096)(self._base_row)
        self.respelled = lru_cache(maxsize=4096)(self._respell)
        self._neighbours = lru_cache(maxsize=4096)(self._search)

    def row(self, text: str) -> int | None:
        """The row of a word or of its dictionary form."""
        rows, key = self._table.rows, fold(text)
        if key in rows:
            return rows[key]
        spaced = " ".join(re.findall(r"[^\W_]+", key))
        for spelling in (spaced, spaced.replace(" ", "")):
            if spelling in rows:
                return rows[spelling]
        return self._inflected(text.strip())

    def _base_row(self, word: str) -> int | None:
        rows, lemmas = self._table.rows, lexicon(self._language).lemmas(word)
        return min((rows[lemma] for lemma in lemmas if lemma in rows), default=None)

    def compounded_of(self, word: str) -> list[str]:
        """The largest known parts of a word, in a language that makes compounds freely."""
        forms = lexicon(self._language)
        if not forms.rules.joints:
            return []
        sources = forms.sources(word).items()
        parts = [part for part, far in sources if far is Distance.COMPOUNDED]
        known = [part for part in parts if part in self._table.rows]
        inner = {less for part in known for less in forms.sources(part) if len(less) < len(part)}
        largest = [part for part in known if part not in inner]
        return largest if len(largest) > 1 else []

    def blend(self, text: str) -> Blend:
        """The weighted rows that stand for a text.

        They are its own row, or else those of its parts, a respelling or its nearest words in
        meaning.
        """
        if (row := self.row(text)) is not None:
            return {row: 1.0}
        parts = re.findall(r"[^\W_]+", text)
        if len(parts) > 1:
            return self._phrase(parts)
        if parts and (pieces := self.compounded_of(parts[0])):
            return self._phrase(pieces)
        return (self.respelled(fold(parts[0])) or self._nearest(parts[0])) if parts else {}

    def _phrase(self, parts: list[str]) -> Blend:
        """Rarer words carry more of a phrase's meaning, and THE or OF next to none."""
        shares: Blend = {}
        for part in parts:
            for row, share in self.blend(part).items():
                weight = min(max(6.0 - float(self._table.familiarity[row]), 0.05), 1.5)
                shares[row] = shares.get(row, 0) + share * weight
        return _normalised(shares)

    def _respell(self, key: str, *, doubt_dictionary: bool = False) -> Blend:
        """Two familiar words run together, or a familiar word with one slip of the pen."""
        if not 6 <= len(key) <= 30:
            return {}
        rows, familiarity = self._table.rows, self._table.familiarity
        cuts = ((key[:cut], key[cut:]) for cut in range(3, len(key) - 2))
        pairs = [(rows[head], rows[tail]) for head, tail in cuts if head in rows and tail in rows]
        misspelt = doubt_dictionary or not lexicon(self._language).lists(key)
        slips = [
            (row,) for row in map(self.row, _slips(key) if misspelt else ()) if row is not None
        ]
        for readings in (slips, pairs):
            best = max(readings, key=lambda found: familiarity[list(found)].min(), default=None)
            if best and familiarity[list(best)].min() >= _FAMILIAR:
                return _normalised(dict.fromkeys(best, 1.0))
        return {}

    def _nearest(self, text: str) -> Blend:
        if self._encoder is None or not self._encoder.is_ready():
            return {}
        return self._neighbours(self._encoder, fold(text))

    def _search(self, encoder: Encoder, key: str) -> Blend:
        space = self._table.spaces[0]
        vector = unit(np.append(encoder.encode(key), 1) @ self._table.bridge)
        everything = np.arange(len(self._table.words))
        closeness = space.cosines(everything, vector[None])[:, 0] - space.crowding / 2
        rows = np.argpartition(-closeness, _NEIGHBOURS)[:_NEIGHBOURS]
        return _normalised({int(row): float(np.exp(15 * closeness[row])) for row in rows})


def rows_of(blends: Sequence[Blend]) -> Rows:
    """The rows of all the blends, in order."""
    return np.array([row for blend in blends for row in blend], dtype=np.intp)


def _normalised(shares: Blend) -> Blend:
    total = sum(shares.values())
    return {row: share / total for row, share in shares.items()}


def _slips(key: str) -> Iterator[str]:
    """Spellings one swap, one stray or missing letter, or one wrong vowel away."""
    for cut in range(1, len(key)):
        head, letter, tail = key[:cut], key[cut], key[cut + 1 :]
        yield head + tail
        yield head + tail[:1] + letter + tail[1:]
        yield from (head + missing + letter + tail for missing in "abcdefghijklmnopqrstuvwxyz")
        if letter in "aeiou":
            yield from (head + vowel + tail for vowel in "aeiou")
