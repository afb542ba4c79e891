"""The measurements that tie a clue to a word. The listener weighs them.

Each measurement is stored as one block of clues by words, which numpy works through fastest.
Callers get a view with the measurements on the last axis.
"""

from typing import NamedTuple

import numpy as np

from players.local.table import LINKS, Floats, Rows, WordTable, runs

STRONGEST_LINK = 15


class FoundLinks(NamedTuple):
    """The links between some clues and some words. Each array has an item for each link."""

    kind: Rows
    """An index in LINKS from word to clue, or that plus len(LINKS) from clue to word."""
    clue: Rows
    """An index among the clues."""
    word: Rows
    """An index among the words."""
    strength: Floats


def evidence(table: WordTable, clues: Rows, words: Rows) -> Floats:
    """An array of clues by words by measurements. `clues` must not repeat a row."""
    planes = _similarities(table, clues, words)
    planes.append(np.sqrt(_shared(table, clues, words)))
    planes += [_relayed(table, clues, words), _relayed(table, words, clues).T]
    planes += [table.familiarity[clues, None], table.familiarity[None, words]]
    planes += list(links(table, clues, words).transpose(2, 0, 1))
    measured = np.empty((len(planes), len(clues), len(words)), dtype=np.float32)
    for index, plane in enumerate(planes):
        measured[index] = plane
    return measured.transpose(1, 2, 0)


def links(table: WordTable, clues: Rows, words: Rows) -> Floats:
    """Strengths from 0 to 1, clues by words by kinds: word to clue, then clue to word."""
    found = find_links(table, clues, words)
    strengths = np.zeros((2 * len(LINKS), len(clues), len(words)), dtype=np.float32)
    strengths[found.kind, found.clue, found.word] = found.strength
    return strengths.transpose(1, 2, 0)


def find_links(table: WordTable, clues: Rows, words: Rows) -> FoundLinks:
    """Only the pairs that have a link. With many clues this is much quicker than `links`."""
    stored, firsts = runs(table.links.indptr, words)
    columns = table.links.indices[stored].astype(np.intp)
    kind = columns // len(table.words)
    clue = _places(table, clues)[columns - kind * len(table.words)]
    (wanted,) = np.nonzero(clue >= 0)
    word = firsts.searchsorted(wanted, side="right") - 1
    strength = np.divide(table.links.data[stored[wanted]], STRONGEST_LINK, dtype=np.float32)
    return FoundLinks(kind[wanted], clue[wanted], word, strength)


def _shared(table: WordTable, many: Rows, few: Rows) -> Floats:
    """How far each two words have the same neighbours, from 0 to 1."""
    if len(few) > len(many):
        return _shared(table, few, many).T
    neighbours, places = _neighbours(table, few)
    # The extra last row stays nought, for the words that are no neighbour of the few.
    closeness = np.zeros((len(neighbours) + 1, len(few)), dtype=np.float32)
    closeness[places[table.neighbours[few]], np.arange(len(few))[:, None]] = table.closeness[few]
    theirs = closeness.take(places.take(table.neighbours[many]), axis=0)
    return (table.closeness[many, None] @ theirs)[:, 0]


def _relayed(table: WordTable, sources: Rows, targets: Rows) -> Floats:
    """How like each target is to a neighbour of each source, as OCEAN is to SHIP's "sea"."""
    space = table.spaces[0]
    neighbours, places = _neighbours(table, sources)
    cosines = space.cosines(neighbours, space.units(targets))
    by_neighbour = cosines.take(places.take(table.neighbours[sources].T), axis=0)
    by_neighbour *= 2 * np.sqrt(table.closeness[sources].T[..., None])
    best: Floats = by_neighbour.max(axis=0)
    return best


def _neighbours(table: WordTable, rows: Rows) -> tuple[Rows, Rows]:
    """The neighbours of some rows, once each, and every word's index among them."""
    is_neighbour = np.zeros(len(table.words), dtype=bool)
    is_neighbour.put(table.neighbours[rows], True)
    (neighbours,) = is_neighbour.nonzero()
    return neighbours, _places(table, neighbours)


def _places(table: WordTable, rows: Rows) -> Rows:
    """Each word's index in `rows`, or -1."""
    places = np.full(len(table.words), -1)
    places[rows] = np.arange(len(rows))
    return places


def _similarities(table: WordTable, clues: Rows, words: Rows) -> list[Floats]:
    planes = []
    for space in table.spaces:
        cosine = space.cosines(clues, space.units(words))
        planes += [cosine, space.crowding[clues, None], space.crowding[None, words]]
    return planes
