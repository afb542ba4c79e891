"""Finds what ties a clue to a word, as data that talk in any language can put into words."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

import numpy as np

from games.wordforms import fold, is_function_word, lexicon, words
from games.wordforms.lexicon import Distance
from players.local.evidence import links
from players.local.lookup import Lookup
from players.local.notes import Note, Notes
from players.local.table import LINKS, Floats, Rows, WordTable


class ReasonKind(StrEnum):
    """How a reason's `subject` and `text` are to be read."""

    PHRASE = "phrase"
    """`text` is a set phrase or compound that ties the two words: "orchestra pit"."""
    SAME_SENSE = "same_sense"
    """`subject` can mean `text`."""
    KIND_OF = "kind_of"
    """`subject` is a kind of `text`."""
    NOTE = "note"
    """`text` describes `subject` in a few words: "the side of a river"."""
    SHARED = "shared"
    """The clue and the word both lead to `text`."""


@dataclass(frozen=True)
class Reason:
    """The link between a clue and a word. Its texts are lower case, in the board's language."""

    kind: ReasonKind
    subject: str
    """The board word or the clue, whichever `text` is about."""
    text: str


class _Scored(NamedTuple):
    aptness: float
    reason: Reason


_LEAST_APTNESS = 0.585
_ABOUT_THE_CLUE = 0.92
"""People would rather hear what a board word means than what the clue does."""
_INDIRECT = 0.75
"""The most that a note is worth when it names only something close to the other word."""
_HINT_IN_CLUE = 0.78
"""Such a note on the clue too often leaves the reader asking what it has to do with the word."""
_BARE_SYNONYM = 0.88
"""A note of one word, such as "a sofa", only renames its subject."""
_SHARED = 0.66
_DOUBT = 0.25
_MOST_CREDIT = 0.07
_PLAINLY_NEAR = 0.5
_WRITTEN = LINKS.index("written")


class Reasons:
    """Looks through a language's notes and links for the best account of a pair of words."""

    def __init__(self, table: WordTable, lookup: Lookup, notes: Notes, language: str) -> None:
        self._table, self._lookup, self._notes, self._language = table, lookup, notes, language
        self._forms = lru_cache(maxsize=8192)(self._find_forms)
        self._row = lru_cache(maxsize=8192)(self._telling_row)
        self.best = lru_cache(maxsize=1024)(self._best)

    def _best(self, clue: str, word: str) -> Reason | None:
        found = self._scored(clue, word)
        return found.reason if found and found.aptness >= _LEAST_APTNESS else None

    def _scored(self, clue: str, word: str) -> _Scored | None:
        clue, word = self._headword(clue), self._headword(word)
        if not (words(clue) and words(word)) or is_function_word(clue, self._language):
            return None
        found = list(self._named(word, clue))
        found += [_Scored(_ABOUT_THE_CLUE * apt, why) for apt, why in self._named(clue, word)]
        if not any(aptness >= _INDIRECT for aptness, _ in found):
            found += self._hinted(word, clue)
            found += [_Scored(_HINT_IN_CLUE * apt, why) for apt, why in self._hinted(clue, word)]
            found += self._shared(clue, word)
        if not found:
            return None
        aptness, reason = max(found, key=lambda scored: scored.aptness)
        return _Scored(aptness - self._doubt(clue, word), reason)

    def _doubt(self, clue: str, word: str) -> float:
        """Words that are far apart meet in a note by chance. Close ones need less said."""
        first, second = self._lookup.row(clue), self._lookup.row(word)
        if first is None or second is None:
            return 0
        nearness = float(self._nearness(np.array([first]), second)[0])
        return max(_DOUBT * (1 - nearness / _PLAINLY_NEAR), -_MOST_CREDIT)

    def _headword(self, text: str) -> str:
        """The form of a text that has notes: itself, or else its dictionary form."""
        text = " ".join(text.lower().split())
        row = self._lookup.row(text)
        return text if row is None or self._notes.about(text) else self._table.words[row]

    def _named(self, subject: str, other: str) -> Iterator[_Scored]:
        """Reasons that say the other word outright."""
        if (phrase := self._phrase(subject, other)) and self._is_in_use(subject, other, phrase):
            yield _Scored(0.9, Reason(ReasonKind.PHRASE, subject, phrase))
        for note in self._notes.about(subject):
            if closeness := self._says(note.text, other, subject):
                yield _Scored(closeness * _worth(note), _noted(subject, note))
        forms = self._forms(other)
        for gloss, share, _ in self._notes.senses(subject):
            if not forms.isdisjoint(gloss.synonyms.split(",")):
                yield _Scored(0.55 + share**0.5 / 2, Reason(ReasonKind.SAME_SENSE, subject, other))
        for kind, sureness in self._notes.kinds(subject).items():
            if kind in forms or kind.rpartition(" ")[2] in forms:
                yield _Scored(0.35 + sureness**0.5 * 0.7, Reason(ReasonKind.KIND_OF, subject, kind))

    def _phrase(self, first: str, second: str) -> str:
        if self._notes.has(spaced := f"{first} {second}"):
            return spaced
        joined = first + second
        parts = lexicon(self._language).sources(joined) if self._notes.has(joined) else {}
        if parts.get(fold(first)) is parts.get(fold(second)) is Distance.COMPOUNDED:
            return joined
        return ""

    def _is_in_use(self, first: str, second: str, phrase: str) -> bool:
        """Whether people say a phrase. A dictionary also has the likes of "black ash"."""
        rows = [self._lookup.row(word) for word in (first, second)]
        if phrase in self._table.rows or None in rows:
            return True
        linked = links(self._table, np.array(rows[:1]), np.array(rows[1:]))[0, 0]
        return bool(linked[_WRITTEN :: len(LINKS)].any())

    def _says(self, text: str, word: str, subject: str) -> float:
        """1 if a text has a form of a word, a little less for a word built on it, or else 0."""
        wanted, said = words(fold(word)), words(text)
        if len(wanted) != 1:
            return float(f" {' '.join(wanted)}" in f" {fold(' '.join(said))}" and bool(wanted))
        if any(self._forms(each) & self._forms(word) for each in said if each != subject):
            return 1.0
        sources = lexicon(self._language).sources
        is_built_on = any(
            sources(each).get(wanted[0], Distance.UNCLEAR) < Distance.UNCLEAR
            for each in said
            if wanted[0][:3] in each and each != subject
        )
        return 0.85 * is_built_on

    def _hinted(self, subject: str, other: str) -> Iterator[_Scored]:
        """Notes that name something close to the other word, as "money" is to FINANCE."""
        notes = [note for note in self._notes.about(subject) if not note.is_saying]
        target = self._lookup.row(other)
        own = {self._row(word) for word in words(subject)} | {None}
        used = [
            [row for word in words(note.text) if (row := self._row(word)) not in own]
            for note in notes
        ]
        rows = np.unique(np.array([row for found in used for row in found], dtype=np.intp))
        if target is None or not rows.size:
            return
        near = dict(zip(rows.tolist(), self._nearness(rows, target).tolist(), strict=True))
        for note, found in zip(notes, used, strict=True):
            nearness = [near[row] for row in found] or [0]
            # One near word is not enough, if the rest of the note is about another sense.
            closeness = min(0.8 * max(nearness) + 0.5 * fmean(nearness), 1)
            closeness *= _BARE_SYNONYM if len(found) == 1 else 1
            yield _Scored(_INDIRECT * closeness * note.trust * _worth(note), _noted(subject, note))

    def _nearness(self, rows: Rows, target: int) -> Floats:
        """From 0 to 1, how plainly each row has to do with the target."""
        table, targets = self._table, np.array([target])
        cosines = sum(space.cosines(rows, space.units(targets))[:, 0] for space in table.spaces)
        linked = links(table, rows, targets)[:, 0]
        written = linked[:, _WRITTEN] + linked[:, len(LINKS) + _WRITTEN]
        nearness: Floats = (0.65 * cosines + 0.2 * written).clip(0, 1)
        return nearness

    def _shared(self, clue: str, word: str) -> Iterator[_Scored]:
        """A thing that is plainly close to both words."""
        ends = self._lookup.row(clue), self._lookup.row(word)
        if ends[0] is None or ends[1] is None:
            return
        table = self._table
        rows = np.intersect1d(table.neighbours[ends[0]], table.neighbours[ends[1]]).astype(np.intp)
        rows = rows[rows < table.clue_count]
        if not rows.size:
            return
        weaker = np.minimum(self._nearness(rows, ends[0]), self._nearness(rows, ends[1]))
        for at in np.argsort(-weaker, kind="stable")[:3]:
            text = table.words[rows[at]]
            if not any(text[:4] == fold(end)[:4] for end in (clue, word)):
                yield _Scored(_SHARED * float(weaker[at]), Reason(ReasonKind.SHARED, word, text))

    def _find_forms(self, word: str) -> frozenset[str]:
        sources = lexicon(self._language).sources(word)
        return frozenset(form for form, far in sources.items() if far <= Distance.INFLECTED)

    def _telling_row(self, word: str) -> int | None:
        return None if is_function_word(word, self._language) else self._lookup.row(word)


def _worth(note: Note) -> float:
    """Short notes read best."""
    return note.trust * (1 - 0.003 * max(len(note.text) - 30, 0))


def _noted(subject: str, note: Note) -> Reason:
    return Reason(ReasonKind.PHRASE if note.is_saying else ReasonKind.NOTE, subject, note.text)
