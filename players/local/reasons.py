"""Finds what ties a clue to a word, as data that talk in any language can put into words."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from games.wordforms import fold, lexicon, words
from players.local.lookup import Lookup
from players.local.notes import Notes
from players.local.table import WordTable


class ReasonKind(StrEnum):
    """How a reason's `subject` and `text` are to be read."""

    PHRASE = "phrase"
    """`text` is a set phrase or compound that holds both words: "orchestra pit"."""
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


Scored = tuple[float, Reason]
_LONGEST_NOTE = 70


class Reasons:
    """Looks through a language's notes and links for the best account of a pair of words."""

    def __init__(self, table: WordTable, lookup: Lookup, notes: Notes, language: str) -> None:
        self._table, self._lookup, self._notes, self._language = table, lookup, notes, language
        self._forms = lru_cache(maxsize=8192)(self._find_forms)

    def best(self, clue: str, word: str) -> Reason | None:
        clue, word = clue.lower().strip(), word.lower().strip()
        found = [*self._about(word, clue), *self._about(clue, word)]
        return max(found, key=lambda pair: pair[0])[1] if found else None

    def _about(self, subject: str, other: str) -> Iterator[Scored]:
        notes = self._notes
        if notes.has(phrase := f"{subject} {other}"):
            yield 0.9, Reason(ReasonKind.PHRASE, subject, phrase)
        for saying in notes.sayings(subject):
            if self._mentions(saying, other):
                yield 0.9, Reason(ReasonKind.PHRASE, subject, saying)
        for line in notes.lines(subject):
            if self._mentions(line, other):
                yield 1, Reason(ReasonKind.NOTE, subject, line)
        for gloss, _, _ in notes.senses(subject):
            if other in gloss.synonyms.split(","):
                yield 0.8, Reason(ReasonKind.SAME_SENSE, subject, other)
            if other == gloss.kind:
                yield 0.8, Reason(ReasonKind.KIND_OF, subject, other)
            if len(gloss.definition) <= _LONGEST_NOTE and self._mentions(gloss.definition, other):
                yield 0.7, Reason(ReasonKind.NOTE, subject, gloss.definition)

    def _mentions(self, text: str, word: str) -> bool:
        return any(self._forms(word) & self._forms(said) for said in words(text))

    def _find_forms(self, word: str) -> frozenset[str]:
        return frozenset({fold(word), *lexicon(self._language).lemmas(word)})
