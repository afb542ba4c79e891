"""Shortlists the words that some clues may mean, and measures how well each one fits."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from games.wordforms import words
from players.local import bit_vectors
from players.local.evidence import links
from players.local.table import Floats, Rows, runs, unit
from players.local.taboo.knowledge import Knowledge
from players.local.taboo.reading import content_words

_MOST_WORDS = 24
_FADING = 0.9
"""What a clue counts for beside the next one, which was given because it was not enough."""


def _row(knowledge: Knowledge, word: str) -> int | None:
    """A misspelt or unknown word stands for the known one that is most like it."""
    lookup = knowledge.listener.lookup
    if all(knowledge.book.terms_in(word)):
        return lookup.row(word)
    blend = lookup.blend(word)
    return max(blend, key=blend.__getitem__, default=None)


@dataclass(frozen=True)
class JointMatch:
    """The clues so far, against every guessable word."""

    knowledge: Knowledge
    clues: Sequence[str]
    rows: Rows
    """The table's rows for the clues' content words, the newest clue's first."""
    weights: Floats
    encoded: Floats | None
    is_understood: bool
    """Whether the table or the clue book knows any word of the clues."""

    @classmethod
    def of(
        cls, knowledge: Knowledge, clues: Sequence[str], encoded: Sequence[Floats]
    ) -> "JointMatch":
        """`encoded` has the encoder's reading of each clue, or is empty."""
        fading = _FADING ** np.arange(len(clues), dtype=np.float32)
        said: dict[str, float] = {}
        for clue, share in zip(clues[::-1], fading, strict=True):
            for word in content_words(clue, knowledge.language) or words(clue):
                said.setdefault(word, share)
        heeded: dict[int, float] = {}
        book = knowledge.book
        for word in list(said)[:_MOST_WORDS]:
            if (row := _row(knowledge, word)) is not None:
                heeded.setdefault(row, said[word])
        gist = unit(np.sum(encoded, axis=0)) if encoded else None
        is_understood = bool(heeded) or any(any(book.terms_in(word)) for word in said)
        # Row 0, the commonest word, stands in when the table knows no word of the clues.
        heeded = heeded or {0: 1.0}
        rows = np.array(list(heeded), dtype=np.intp)
        weights = knowledge.weights(rows) * np.array(list(heeded.values()), dtype=np.float32)
        return cls(knowledge, clues, rows, weights, gist, is_understood)

    def shortlist(self, size: int) -> Rows:
        """The glossary's entries that rank high by any one cheap sign."""
        knowledge, glossary = self.knowledge, self.knowledge.glossary
        space, firsts = knowledge.listener.table.spaces[-1], glossary.starts[: glossary.guessable]
        prior = glossary.traits[:, 0].clip(max=5) + 0.4 * glossary.traits[:, 1]
        bag = unit(self.weights @ space.units(self.rows))
        rows, own = knowledge.candidates.rows[: len(firsts)], knowledge.candidates.in_table
        company = bit_vectors.cosines(knowledge.company_planes, bag)
        company -= space.crowding[rows] / 2 + 0.15 * (1 - own[: len(firsts)])
        told = np.zeros(len(knowledge.listener.table.words), dtype=np.float32)
        told[self.rows] = self.weights
        matches = glossary.usage @ told[knowledge.term_rows]
        lengths = np.diff(glossary.usage.indptr) + 2
        matches = np.maximum.reduceat(matches / np.sqrt(lengths * (len(self.rows) + 1)), firsts)
        signs = [company + 0.04 * prior, matches + company + 0.06 * prior]
        if self.encoded is not None and glossary.encodings:
            by_sense, answers = glossary.encodings.roughly_near(self.encoded)
            nearness = np.maximum.reduceat(by_sense, firsts)
            signs[1] += 2 * nearness
            signs[0] += answers + 0.06 * prior
            signs.append(nearness + answers + 0.12 * prior)
        size = min(size, glossary.guessable - 1)
        return np.unique([np.argpartition(-sign, size)[:size] for sign in signs])

    def measure(self, candidates: Rows) -> Floats:
        """A row of measurements for each candidate.

        The glossary's are 0 for a word that it lacks.
        """
        is_defined = candidates < self.knowledge.glossary.guessable
        columns = [
            is_defined,
            np.log1p([len(self.rows)], dtype=np.float32),
            np.log([len(self.clues)], dtype=np.float32),
            self.concreteness,
            *self._against_words(candidates),
            *(column * is_defined for column in self._by_glossary(candidates * is_defined)),
        ]
        if self.encoded is not None:
            columns.append(self._bridged(self.encoded, candidates))
        return np.stack(np.broadcast_arrays(*columns), axis=1, dtype=np.float32)

    @property
    def concreteness(self) -> Floats:
        """How far the clues speak of things that can be touched, which their answer then is too."""
        knowledge = self.knowledge
        names = (knowledge.listener.table.words[row] for row in self.rows)
        numbers = np.array([knowledge.candidates.number(name) or 0 for name in names])
        is_defined = (numbers > 0) & (numbers < knowledge.glossary.guessable)
        own = knowledge.glossary.traits[numbers[is_defined], 2]
        return np.array([(own.sum() + 0.4) / (len(own) + 1)], dtype=np.float32)

    def _by_glossary(self, entries: Rows) -> list[Floats]:
        glossary = self.knowledge.glossary
        senses, firsts = runs(glossary.starts, entries)

        def pooled(fits: Floats) -> list[Floats]:
            """The best sense's fit, and a soft maximum that favours the usual senses."""
            best = np.maximum.reduceat(fits, firsts)
            mass = np.add.reduceat(np.exp(12 * fits) * np.sqrt(glossary.shares[senses]), firsts)
            return [best, np.log(mass + 1) / 12]

        recall, precision, gist = self._against_definitions(senses)
        overlap = np.sqrt(recall * precision, dtype=np.float32)
        columns = self._of_words(entries)
        for fits in (recall, overlap, gist):
            columns += pooled(fits)
        if self.encoded is not None and glossary.encodings:
            nearness = glossary.encodings.near_senses(self.encoded, senses)
            distinct = nearness - glossary.encodings.senses.crowding[senses] / np.float32(2)
            both = np.divide(distinct + overlap, 2, dtype=np.float32)
            columns += [*pooled(nearness), *pooled(distinct), *pooled(both)]
            columns.append(glossary.encodings.near_answers(self.encoded, entries))
        return columns

    def _bridged(self, encoded: Floats, entries: Rows) -> Floats:
        table = self.knowledge.listener.table
        query = unit(np.append(encoded, 1) @ table.bridge)
        return table.spaces[0].units(self.knowledge.candidates.rows[entries]) @ query

    def _of_words(self, entries: Rows) -> list[Floats]:
        """How familiar each word is, and whether it is the part of speech that is asked for."""
        glossary = self.knowledge.glossary
        zipf, mentions, concreteness, is_phrase = glossary.traits[entries].T
        parts, opening = glossary.parts[entries], words(self.clues[-1].lower())[:1]
        expected = glossary.openers.get("".join(opening), glossary.openers[""])
        head = next(map(self.knowledge.entry, opening), None)
        if head is None or head >= glossary.guessable or not self.knowledge.rows(opening[0]):
            echoed = expected
        else:  # "Quick and light" describes an adjective.
            echoed = glossary.parts[head]
        return [
            zipf.clip(max=4),
            zipf.clip(4, 5),
            zipf.clip(min=5),
            mentions.clip(max=2.5),
            concreteness,
            is_phrase,
            np.log(parts @ expected + 0.03),
            parts @ echoed,
        ]

    def _against_words(self, entries: Rows) -> list[Floats]:
        """What the Codenames listener makes of each clue word and each candidate."""
        listener, rows = self.knowledge.listener, self.knowledge.candidates.rows[entries]
        own, weights = (
            self.knowledge.candidates.in_table[entries],
            self.weights / self.weights.sum(),
        )
        columns = [own, own * listener.table.familiarity[rows]]
        for space in listener.table.spaces:
            bag = unit(weights @ space.units(self.rows))
            columns += [space.units(rows) @ bag, space.crowding[rows]]
        pulls = listener.pulls(self.rows, [{row: 1.0} for row in rows.tolist()]) / 4
        columns += [weights @ pulls, weights @ pulls.clip(-0.6, 0.4), pulls.max(axis=0), pulls[0]]
        linked = np.einsum("c,cwk->kw", weights, links(listener.table, self.rows, rows))
        return columns + list(linked * own)

    def _against_definitions(self, senses: Rows) -> tuple[Floats, Floats, Floats]:
        """How much of the clues each definition covers, the reverse, and their likeness overall."""
        knowledge, usage = self.knowledge, self.knowledge.glossary.usage[senses]
        space, weights = knowledge.listener.table.spaces[0], self.weights
        # Row 0, the commonest word, pads the end, and stands in for an empty definition.
        rows, places = np.unique(
            np.append(knowledge.term_rows[usage.indices], 0), return_inverse=True
        )
        terms, said = space.units(rows), space.units(self.rows)
        alike = ((terms @ said.T - 0.15).clip(min=0) / 0.85)[places]
        told = knowledge.weights(rows)[places]
        told[-1] = alike[-1] = 0
        firsts, is_worded = usage.indptr[:-1], np.diff(usage.indptr) > 0
        recall = np.maximum.reduceat(alike, firsts) @ weights / weights.sum()
        total = np.add.reduceat(told, firsts) + 0.5
        precision = np.add.reduceat(alike.max(axis=1) * told, firsts) / total
        bags = sparse.csr_array((told[:-1], places[:-1], usage.indptr), (len(senses), len(rows)))
        gist = unit(bags @ terms) @ unit(weights @ said)
        return (
            recall * is_worded,
            (precision * is_worded).astype(np.float32),
            gist.astype(np.float32),
        )
