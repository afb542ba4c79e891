"""Finds the lines of the clue book that are like something said."""

import numpy as np

from players.local.bit_vectors import cosines
from players.local.clue_book import BLANK_TERM, ClueBook
from players.local.table import Floats, Rows

_UNKNOWN_RARITY = 6.0
_LEAST_RARITY = 1.0
"""Commoner words, such as "the", count only as part of a phrase."""
_IN_A_PHRASE = 1.0
"""What each word of a shared phrase counts for, beside its rarity."""


def by_meaning(book: ClueBook, encoded: Floats) -> Floats:
    """Each line's cosine with a text that the encoder has read."""
    return cosines(book.vectors, np.append(encoded, np.float32(1)) @ book.axes)


class WordSearch:
    """The words and phrases that a text shares with each line of the book."""

    def __init__(self, book: ClueBook, text: str) -> None:
        self._book = book
        self._terms = book.terms_in(text)
        self.mass = sum(float(book.rarity[t]) if t else _UNKNOWN_RARITY for t in set(self._terms))
        """The total rarity of the text's words."""
        self.lines = {
            term: self._lines_at(np.flatnonzero(book.tokens == term))
            for term in set(self._terms)
            if term and book.rarity[term] >= _LEAST_RARITY
        }
        """The lines that use each of the text's telling terms."""

    def shared_words(self) -> Floats:
        """For each line, the total rarity of the words that it shares with the text."""
        shared = np.zeros(self._book.starts[-1], dtype=np.float32)
        for term, lines in self.lines.items():
            shared[lines] += self._book.rarity[term]
        return shared

    def shared_phrases(self) -> tuple[Floats, Floats]:
        """For each line, the weight of its best shared phrase, and of its best one with a blank.

        A text with no blank may be breaking off just before the answer, so it is given one there.
        """
        book, blank = self._book, self._book.term_numbers[BLANK_TERM]
        terms = self._terms if blank in self._terms else [*self._terms, blank]
        phrases, gapped = np.zeros((2, book.starts[-1]), dtype=np.float32)
        for start, first in enumerate(terms[:-1]):
            if not first:
                continue
            places, phrase = np.flatnonzero(book.tokens == first), [first]
            for term in terms[start + 1 :]:
                places = places[book.tokens[places + 1] == term] + 1
                if not term or not places.size:
                    break
                phrase.append(term)
                weight = sum(book.rarity[said] + _IN_A_PHRASE for said in phrase if said != blank)
                best, lines = gapped if blank in phrase else phrases, self._lines_at(places)
                best[lines] = np.maximum(best[lines], weight)
        return phrases, gapped

    def _lines_at(self, places: Rows) -> Rows:
        return np.searchsorted(self._book.line_starts, places, side="right") - 1
