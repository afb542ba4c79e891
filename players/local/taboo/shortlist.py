"""Gathers the words that some clues may mean, with all the measurements that the tables give."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from games.wordforms import fold, lexicon
from players.local.clue_book import spoken
from players.local.table import Floats, Rows
from players.local.taboo.clue_match import ClueMatch
from players.local.taboo.knowledge import Knowledge
from players.local.taboo.measures import JointMatch
from players.local.taboo.ranker import Measurements
from players.local.taboo.reading import content_words

_BY_GLOSSARY = 35
"""By each kind of evidence."""
_BY_BOOK = 60
_BY_EACH_CLUE = 12
_BY_HALVES = 10
_SHORTEST_PART = 3
_SAME_START = 4


class Shortlister:
    """Some clues, read against the glossary and the clue book."""

    def __init__(
        self, knowledge: Knowledge, joint: JointMatch, matches: Sequence[ClueMatch]
    ) -> None:
        self._knowledge = knowledge
        self._joint = joint
        self._matches = matches
        said = fold(" ".join(joint.clues)).replace("'s", "")
        self._said = set(content_words(said, knowledge.language))

    @classmethod
    def of(cls, knowledge: Knowledge, clues: Sequence[str]) -> "Shortlister":
        """The clues' blanks must be written as the book writes them."""
        encodes = knowledge.encoder is not None and knowledge.encoder.is_ready()
        matches = [_match(knowledge, clue, encodes) for clue in clues]
        encoded = [match.encoded for match in matches if match.encoded is not None]
        return cls(knowledge, JointMatch.of(knowledge, clues, encoded), matches)

    @property
    def ranker_name(self) -> str:
        """Which of the fitted rankers reads these measurements."""
        return "book" if self._joint.encoded is None else "encoder"

    @property
    def understands(self) -> bool:
        """Whether any word of the clues is known."""
        return self._joint.is_understood

    def words(self, extra: int = 0) -> Rows:
        """The candidates that rank high by any one cheap sign, with `extra` more by each."""
        names = self._knowledge.candidates.words
        together = np.mean([match.overall for match in self._matches], axis=0)
        halves = np.max([match.of_best_half() for match in self._matches], axis=0)
        entries = [
            _best(together, _BY_BOOK + extra),
            _best(together + halves / 2, _BY_HALVES),
            *(_best(match.overall, _BY_EACH_CLUE) for match in self._matches),
        ]
        written = self._knowledge.candidates.of_entries[np.concatenate(entries)]
        return self.unsaid(np.union1d(written, self._joint.shortlist(_BY_GLOSSARY + extra)), names)

    def unsaid(self, words: Rows, names: Sequence[str]) -> Rows:
        """Without the words that a clue says in any form, since a cluer may not say the target."""
        language = self._knowledge.language
        lemmas = lexicon(language).lemmas
        said = self._said.union(*map(lemmas, self._said))
        # Finding lemmas is slow, so it is done only for a word that begins as a said one does.
        alike = re.compile("|".join(rf"\b{word[:_SAME_START]}\w*" for word in said) or r"\Z.")

        def is_said(name: str) -> bool:
            found = alike.findall(fold(name))
            return any(word in said or not said.isdisjoint(lemmas(word)) for word in found)

        return words[[not is_said(names[word]) for word in words]]

    def measure(self, words: Rows) -> Measurements:
        joint = np.hstack((self._joint.measure(words), self._given_away(words)))
        by_clue = np.array([match.measure(words) for match in self._matches])
        return Measurements(np.hstack((joint, self._of_entries(words))), by_clue)

    def traits(self, words: Rows) -> Floats:
        """What kind of word each is, and what kind the clues call for."""
        knowledge = self._knowledge
        is_defined = words < knowledge.glossary.guessable
        zipf, _, concreteness, _ = knowledge.glossary.traits[words * is_defined].T * is_defined
        fit = max(match.overall.max() for match in self._matches)
        columns = [is_defined, zipf, concreteness, knowledge.candidates.entries[words] >= 0]
        columns += [self._joint.concreteness, np.float32(fit), np.log([len(self._matches)])]
        return np.stack(np.broadcast_arrays(*columns), axis=1, dtype=np.float32)

    def _given_away(self, words: Rows) -> Floats:
        """Whether a word holds a word of the clues, is held by one, or begins as one does."""
        said = tuple(word for word in self._said if len(word) >= _SHORTEST_PART)
        parts = {
            part
            for word in said
            for cut in range(1, len(word))
            for part in (word[:cut], word[cut:])
        }
        starts = tuple(word[:_SAME_START] for word in said if len(word) >= _SAME_START)
        signs = [
            (
                name.startswith(said) or name.endswith(said),
                name in parts,
                name.startswith(starts),
            )
            for name in (self._knowledge.candidates.words[word] for word in words)
        ]
        return np.array(signs, dtype=np.float32)

    def _of_entries(self, words: Rows) -> Floats:
        """Whether a word is in the book, how much is written of it, and how often it is said."""
        knowledge = self._knowledge
        entries = knowledge.candidates.entries[words]
        lines = np.diff(knowledge.book.starts)[entries] * (entries >= 0)
        rarity = knowledge.name_terms[words] @ knowledge.book.rarity
        return np.stack((entries >= 0, np.log1p(lines), rarity), axis=1, dtype=np.float32)


@lru_cache(maxsize=24)
def _match(knowledge: Knowledge, clue: str, encodes: bool) -> ClueMatch:
    """A clue's match to the book. It is cached, since each new clue is weighed with the rest."""
    encoded = knowledge.encoder.encode(spoken(clue)) if encodes and knowledge.encoder else None
    return ClueMatch(knowledge, clue, encoded)


def _best(scores: Floats, count: int) -> Rows:
    return np.argpartition(-scores, min(count, len(scores) - 1))[:count]
