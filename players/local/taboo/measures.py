"""Shortlists the words that some clues may mean, and measures how well each one fits."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from games.wordforms import words
from players.local.evidence import links
from players.local.table import Floats, Rows, unit
from players.local.taboo.knowledge import Knowledge
from players.local.taboo.reading import content_words

_MOST_WORDS = 24
_MOST_PARTS = 8
_FADING = 0.75
"""What a clue counts for beside the next one, which was given because it was not enough."""
SHORTLISTED = 130
"""By each kind of evidence."""


@dataclass(frozen=True)
class Hearing:
    """The clues so far, against every guessable word."""

    knowledge: Knowledge
    clues: Sequence[str]
    rows: Rows
    """The table's rows for the clues' content words, the newest clue's first."""
    weights: Floats
    encoded: Floats | None
    shares: Floats
    """Those of the glossary's senses. Fitting hides some by setting them to nought."""

    @classmethod
    def of(cls, knowledge: Knowledge, clues: Sequence[str]) -> "Hearing":
        aged = [(part, age) for age, clue in enumerate(clues[::-1]) for part in clue.split("; ")]
        parts, ages = [part for part, _ in aged[:_MOST_PARTS]], [age for _, age in aged]
        fading = _FADING ** np.array(ages[: len(parts)], dtype=np.float32)
        said: dict[str, float] = {}
        for part, share in zip(parts, fading, strict=True):
            for word in content_words(part, knowledge.language) or words(part):
                said.setdefault(word, share)
        heeded: dict[int, float] = {}
        for word in list(said)[:_MOST_WORDS]:
            # A misspelt or unknown word stands for the known one that is most like it.
            if blend := knowledge.listener.lookup.blend(word):
                heeded.setdefault(max(blend, key=blend.__getitem__), said[word])
        encoded = None
        if heeded and knowledge.encoder and knowledge.encoder.is_ready():
            encoded = unit(fading @ np.array([knowledge.encoder.encode(part) for part in parts]))
        rows = np.array(list(heeded), dtype=np.intp)
        weights = knowledge.weights(rows) * np.array(list(heeded.values()), dtype=np.float32)
        shares = knowledge.glossary.shares[: knowledge.glossary.usage.shape[0]]
        return cls(knowledge, clues, rows, weights, encoded, shares)

    def shortlist(self, size: int = SHORTLISTED) -> Rows:
        """The glossary's entries that rank high by any one cheap sign."""
        knowledge, glossary = self.knowledge, self.knowledge.glossary
        space, firsts = knowledge.listener.table.spaces[-1], glossary.starts[: glossary.guessable]
        prior = glossary.traits[:, 0].clip(max=5) + 0.4 * glossary.traits[:, 1]
        bag = unit(self.weights @ space.units(self.rows))
        company = space.cosines(knowledge.word_rows, bag[None])[:, 0]
        company -= space.crowding[knowledge.word_rows] / 2 + 0.15 * (1 - knowledge.in_table)
        told = np.zeros(len(knowledge.listener.table.words), dtype=np.float32)
        told[self.rows] = self.weights
        matches = glossary.usage @ told[knowledge.term_rows] * (self.shares > 0)
        lengths = np.diff(glossary.usage.indptr) + 2
        matches = np.maximum.reduceat(matches / np.sqrt(lengths * (len(self.rows) + 1)), firsts)
        signs = [company + 0.04 * prior, matches + company + 0.06 * prior]
        if self.encoded is not None:
            nearness = np.maximum.reduceat(self._nearness, firsts)
            signs[1] += 2 * nearness
            signs[0] += self._answers + 0.06 * prior
            signs.append(nearness + self._answers + 0.12 * prior)
        size = min(size, glossary.guessable - 1)
        return np.unique([np.argpartition(-sign, size)[:size] for sign in signs])

    def measure(self, entries: Rows) -> Floats:
        """Entries by measurements. Those that need the encoder come last."""
        glossary = self.knowledge.glossary
        counts = glossary.starts[entries + 1] - glossary.starts[entries]
        firsts = np.cumsum(counts) - counts
        senses = np.repeat(glossary.starts[entries] - firsts, counts) + np.arange(counts.sum())

        def pooled(fits: Floats) -> list[Floats]:
            """The best sense's fit, and a soft maximum that favours the usual senses."""
            best = np.maximum.reduceat(fits * (self.shares[senses] > 0), firsts)
            mass = np.add.reduceat(np.exp(12 * fits) * np.sqrt(self.shares[senses]), firsts)
            return [best, np.log(mass + 1) / 12]

        recall, precision, gist = self._against_definitions(senses)
        overlap = np.sqrt(recall * precision)
        columns = [*self._of_words(entries), *self._against_words(entries)]
        for fits in (recall, overlap, gist):
            columns += pooled(fits)
        if self.encoded is not None and glossary.encodings:
            nearness = self._nearness[senses]
            distinct = nearness - glossary.encodings.senses.crowding[senses] / 2
            columns += [*pooled(nearness), *pooled(distinct), *pooled((distinct + overlap) / 2)]
            columns += [self._answers[entries], self._bridged(self.encoded, entries)]
        return np.stack(np.broadcast_arrays(*columns), axis=1, dtype=np.float32)

    @cached_property
    def _nearness(self) -> Floats:
        """The encoder's cosine between the clues and every sense."""
        assert self.encoded is not None and self.knowledge.glossary.encodings
        return self.knowledge.glossary.encodings.near_senses(self.encoded) * (self.shares > 0)

    @cached_property
    def _answers(self) -> Floats:
        """How like a definition of each word the clues are."""
        assert self.encoded is not None and self.knowledge.glossary.encodings
        return self.knowledge.glossary.encodings.near_answers(self.encoded)

    def _bridged(self, encoded: Floats, entries: Rows) -> Floats:
        table = self.knowledge.listener.table
        query = unit(np.append(encoded, 1) @ table.bridge)
        return table.spaces[0].units(self.knowledge.word_rows[entries]) @ query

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
            np.log1p([len(self.rows)], dtype=np.float32),
        ]

    def _against_words(self, entries: Rows) -> list[Floats]:
        """What the Codenames listener makes of each clue word and each candidate."""
        listener, rows = self.knowledge.listener, self.knowledge.word_rows[entries]
        own, weights = self.knowledge.in_table[entries], self.weights / self.weights.sum()
        columns = [own]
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
