"""Works out what a clue or a board word stands for, and whether that is only a guess."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from games.wordforms import fold, is_function_word, lexicon, words
from games.wordforms.lexicon import Distance
from players.local.evidence import links
from players.local.lookup import Blend, Lookup
from players.local.mentions import Mentions
from players.local.table import WordTable


class Reading(NamedTuple):
    """What a text is taken to mean."""

    subjects: Blend
    """Rows of the table, or the further subjects of `Mentions`, and their shares."""
    is_known: bool
    """False for a guess from its letters, which is how TIPI comes to mean PISA."""


class Reader:
    """Reads a text as a word or name that is known, or as the parts or the base of one."""

    def __init__(
        self, table: WordTable, lookup: Lookup, mentions: Mentions | None, language: str
    ) -> None:
        self._table, self._lookup, self._mentions = table, lookup, mentions
        self._language = language
        self._known = lru_cache(maxsize=4096)(self._find)

    def read(self, text: str) -> Reading:
        if subjects := self._known(text):
            return Reading(subjects, is_known=True)
        return Reading(self._lookup.blend(text), is_known=False)

    def knows(self, text: str) -> bool:
        return bool(self._known(text))

    def _find(self, text: str) -> Blend:
        if (row := self._table.rows.get(fold(text))) is not None:
            return {row: 1.0}
        # MINIONS is both a film and a plural, and CALENDER both a machine and a slip.
        name, spelt = self._name(text), self._by_spelling(text)
        if name is None:
            return spelt
        return {subject: share / 2 for subject, share in spelt.items()} | {
            name: 0.5 if spelt else 1.0
        }

    def _name(self, text: str) -> int | None:
        key = fold(text)
        if self._mentions is None or len(key) < 2:
            return None
        subject = self._mentions.name(key)
        if subject is None and self._lookup.row(text) is None:
            return self._mentions.name(key[:-1] if key.endswith("s") else f"{key}s")
        return subject

    def _is_in_book(self, text: str) -> bool:
        name = self._name(text)
        return bool(self._mentions and name is not None and self._mentions.entries[name] >= 0)

    def _by_spelling(self, text: str) -> Blend:
        if (row := self._lookup.row(text)) is not None:
            return {row: 1.0}
        parts = words(text.replace("_", " "))
        if len(parts) != 1:
            return self._phrase(parts)
        for base, distance in lexicon(self._language).sources(parts[0]).items():
            if distance <= Distance.DERIVED and base in self._table.rows:
                return {self._table.rows[base]: 1.0}
        if pieces := self._lookup.compounded_of(parts[0]):
            return self._phrase(pieces)
        # The dictionary lists common slips, such as VILLIAN, and rare words that mostly are slips.
        key, is_name = fold(parts[0]), self._is_in_book(text)
        is_rare = self._name(text) is not None or not lexicon(self._language).vouches_for(key)
        respelled = self._lookup.respelled(key, doubt_dictionary=is_rare and not is_name)
        rows = np.array(list(respelled), dtype=np.intp)
        # REALESTATE is two words that go together, and SKYRIM only happens to spell two.
        is_chance = len(rows) > 1 and not links(self._table, rows[:1], rows[1:]).any()
        return {} if is_chance else respelled

    def _phrase(self, parts: list[str]) -> Blend:
        """A phrase is known when more than half of its telling words are."""
        telling = [part for part in parts if not is_function_word(part, self._language)] or parts
        known = [found for found in map(self._known, telling) if found]
        if 2 * len(known) <= len(telling):
            return {}
        familiarity, shares = self._table.familiarity, Blend()
        for subject, share in (pair for found in known for pair in found.items()):
            rarity = 6.0 - float(familiarity[subject]) if subject < len(familiarity) else 1.5
            shares[subject] = shares.get(subject, 0) + share * min(max(rarity, 0.05), 1.5)
        return {subject: share / sum(shares.values()) for subject, share in shares.items()}
