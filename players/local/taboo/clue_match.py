"""Measures one clue against the clue book: which entries people clue in that way."""

import re
from functools import cached_property
from itertools import pairwise

import numpy as np

from games.taboo.reactions import reaction_chance
from players.local import clue_search
from players.local.clue_book import BLANK_TERM, plain_words, spoken
from players.local.table import Floats, Rows, runs, unit
from players.local.taboo.knowledge import Knowledge

_CONTRAST = re.compile(r"\b(?:not|opposite of|like|instead of) (?:an? |the )?(\w+)")
_ECHOED_LINES = 6
_SOFTNESS = 12


class ClueMatch:
    """A clue's fit to every entry of the book, from which any shortlist can be measured.

    Fitting hides the `hidden` lines, so that the book's own clues can stand in for a player's.
    """

    def __init__(
        self, knowledge: Knowledge, clue: str, encoded: Floats | None, hidden: Rows | None = None
    ) -> None:
        self._knowledge, self._book = knowledge, knowledge.book
        self._clue, self.encoded = clue, encoded
        book, firsts = self._book, self._book.starts[:-1]
        self._hidden = np.zeros(0, dtype=np.intp) if hidden is None else hidden
        is_clue = np.ones(book.starts[-1], dtype=np.float32)
        is_clue[firsts] = is_clue[self._hidden] = 0
        search = clue_search.WordSearch(book, clue)
        self._mass = search.mass + 3
        shared = search.shared_words() * is_clue
        phrases, gapped = (found * is_clue / 10 for found in search.shared_phrases())
        lines = shared / np.sqrt(self._mass * (book.line_rarities + 3))
        covered = np.zeros(len(firsts), dtype=np.float32)
        for term, using in search.lines.items():
            owners, uses = np.unique(
                book.line_entries[using[is_clue[using] > 0]], return_counts=True
            )
            covered[owners] += book.rarity[term] * uses / (uses + 0.4) / self._mass
        signs = [covered, *(np.maximum.reduceat(fit, firsts) for fit in (lines, phrases, gapped))]
        fits = 0.6 * lines + 0.1 * (phrases + gapped)
        overall = 0.6 * covered
        if encoded is not None:
            cosines = clue_search.by_meaning(book, encoded)
            names, cosines = cosines[firsts], cosines * is_clue
            mean = np.add.reduceat(cosines, firsts) / (np.add.reduceat(is_clue, firsts) + 0.5)
            soft = np.log(np.add.reduceat(np.exp(_SOFTNESS * cosines), firsts)) / _SOFTNESS
            signs += [np.maximum.reduceat(cosines, firsts), mean, soft, names]
            fits += cosines
            overall += 1.2 * mean + 0.4 * names
        self.overall: Floats = overall + np.maximum.reduceat(fits, firsts)
        """One rough score for each entry, by which to shortlist."""
        self._signs = np.array([*signs, self.overall], dtype=np.float16)
        best = np.argpartition(-fits, _ECHOED_LINES)[:_ECHOED_LINES]
        self._best_lines = {int(line): float(fits[line]) for line in best}

    def measure(self, words: Rows) -> Floats:
        """An array with a row of measurements for each candidate."""
        entries = self._knowledge.candidates.entries[words]
        signs = self._signs.astype(np.float32)
        own = signs[:, entries] * (entries >= 0)
        tops = signs.max(axis=1)
        rivals = np.partition(self.overall, -10)[-10]
        said = plain_words(self._clue)
        columns = [
            *own,
            *np.exp(8 * (own - tops[:, None])),
            *self._of_halves(entries),
            *self._by_likeness(entries),
            *self._echoes(words),
            *self._against_the_word(words),
            *self._against_senses(words),
            tops[-1],
            rivals,
            np.log(self._mass),
            np.float32(reaction_chance(self._clue, self._knowledge.language)),
            np.float32(BLANK_TERM in said),
            np.float32(bool(self._contrasted.size)),
        ]
        return np.stack(np.broadcast_arrays(*columns), axis=1, dtype=np.float32)

    def of_best_half(self) -> Floats:
        """For each entry, the rough score of the half that fits better: AIR for AIRSHIP."""
        return np.maximum(*self._of_halves(np.arange(len(self.overall))))

    @cached_property
    def _said(self) -> Rows:
        return np.array(self._knowledge.rows(spoken(self._clue).replace(BLANK_TERM, "")), np.intp)

    @cached_property
    def _contrasted(self) -> Rows:
        """The table's rows for SALSA in "not salsa, the green one"."""
        named = " ".join(_CONTRAST.findall(self._clue.lower()))
        return np.array(self._knowledge.rows(named), dtype=np.intp)

    def _of_halves(self, entries: Rows) -> list[Floats]:
        candidates = self._knowledge.candidates
        halves = candidates.halves[entries].T
        written = candidates.entries[halves]
        return list(self.overall[written] * ((entries >= 0) & (halves >= 0) & (written >= 0)))

    def _by_likeness(self, entries: Rows) -> list[Floats]:
        """How much of the clue an entry's clues cover with words of like meaning."""
        knowledge, book, spaces = self._knowledge, self._book, self._knowledge.listener.table.spaces
        covered = np.zeros((len(spaces), len(entries)), dtype=np.float32)
        written = entries[entries >= 0]
        if self._said.size and written.size:
            lines, firsts = runs(book.starts, written)
            places, line_firsts = runs(book.line_starts, lines)
            is_seen = np.repeat(~np.isin(lines, self._hidden), np.diff([*line_firsts, len(places)]))
            rows = knowledge.book_rows[book.tokens[places]] * is_seen
            rows, inverse = np.unique(rows, return_inverse=True)
            weights = knowledge.weights(self._said)
            for sums, space in zip(covered, spaces, strict=True):
                alike = space.cosines(rows, space.units(self._said)) * (rows > 0)[:, None]
                best = np.maximum.reduceat(alike[inverse], line_firsts[firsts])
                sums[entries >= 0] = best**2 @ weights / (weights.sum() + 0.5)
        return list(covered)

    def _echoes(self, words: Rows) -> list[Floats]:
        """Whether a word occurs in the lines most like the clue, or in those of what it names."""
        knowledge, book = self._knowledge, self._book
        in_lines, in_entries = np.zeros((2, len(book.terms)), dtype=np.float32)
        for line, fit in sorted(self._best_lines.items(), key=lambda pair: pair[1]):
            in_lines[book.tokens[book.line_starts[line] : book.line_starts[line + 1]]] = fit
        said = plain_words(self._clue)
        for name in dict.fromkeys([*said, *map("".join, pairwise(said))]):
            if (entry := book.numbers.get(name)) is not None:
                start, end = book.line_starts[book.starts[entry : entry + 2]]
                in_entries[book.tokens[start:end]] += 0.5
        names = knowledge.name_terms[words]
        return [names @ in_lines, names @ in_entries.clip(max=1.5)]

    def _against_the_word(self, words: Rows) -> list[Floats]:
        """The table's likeness of a word to the clue, and to what the clue sets it against."""
        knowledge, columns = self._knowledge, []
        rows = knowledge.candidates.rows[words]
        for space in knowledge.listener.table.spaces:
            own = space.units(rows)
            columns.append(own @ unit(knowledge.weights(self._said) @ space.units(self._said)))
            columns += [
                (own @ space.units(said).T).max(axis=1, initial=0)
                for said in (self._said, self._contrasted)
            ]
        return columns

    def _against_senses(self, words: Rows) -> list[Floats]:
        """The encoder's likeness of the clue to a word's nearest sense in the glossary."""
        glossary = self._knowledge.glossary
        if self.encoded is None or glossary.encodings is None:
            return []
        is_defined = words < glossary.guessable
        senses, firsts = runs(glossary.starts, words * is_defined)
        nearness = glossary.encodings.near_senses(self.encoded, senses)
        answers = glossary.encodings.near_answers(self.encoded, words * is_defined)
        fits = [np.maximum.reduceat(nearness, firsts) * is_defined, answers * is_defined]
        return [*fits, *(fit - fit.max() for fit in fits)]
