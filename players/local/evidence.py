"""The measurements that tie a clue to a word. The listener weighs them."""

import numpy as np

from players.local.table import LINKS, Floats, Rows, WordTable

STRONGEST_LINK = 15


def evidence(table: WordTable, clues: Rows, words: Rows) -> Floats:
    """An array of clues by words by measurements. `clues` must not repeat a row."""
    planes = _similarities(table, clues, words)
    shared = (table.steps[clues] @ table.steps[words].T).toarray()
    planes.append(np.sqrt(shared))
    planes += [_relayed(table, clues, words), _relayed(table, words, clues).T]
    planes += [table.familiarity[clues, None], table.familiarity[None, words]]
    stacked = np.stack(np.broadcast_arrays(*planes), axis=-1, dtype=np.float32)
    return np.concatenate((stacked, links(table, clues, words)), axis=-1)


def links(table: WordTable, clues: Rows, words: Rows) -> Floats:
    """Strengths from 0 to 1, clues by words by kinds: word to clue, then clue to word."""
    size = len(table.words)
    position = np.full(size, -1)
    position[clues] = np.arange(len(clues))
    found = table.links[words].tocoo()
    kind, other = np.divmod(found.col, size)
    wanted = position[other] >= 0
    strengths = np.zeros((len(clues), len(words), 2 * len(LINKS)), dtype=np.float32)
    strengths[position[other[wanted]], found.row[wanted], kind[wanted]] = (
        found.data[wanted] / STRONGEST_LINK
    )
    return strengths


def _relayed(table: WordTable, sources: Rows, targets: Rows) -> Floats:
    """How well each target stands in for one of a source's neighbours: OCEAN for SHIP's sea."""
    space, steps = table.spaces[0], table.steps[sources]
    neighbours, places = np.unique(steps.indices, return_inverse=True)
    cosines = space.cosines(neighbours.astype(np.intp), space.units(targets))
    places = places.reshape(len(sources), -1)
    weights = 2 * np.sqrt(steps.data).reshape(len(sources), -1, 1)
    chunks = (slice(start, start + 128) for start in range(0, len(sources), 128))
    return np.concatenate([(cosines[places[at]] * weights[at]).max(axis=1) for at in chunks])


def _similarities(table: WordTable, clues: Rows, words: Rows) -> list[Floats]:
    planes = []
    for space in table.spaces:
        cosine = space.cosines(clues, space.units(words))
        planes += [cosine, space.crowding[clues, None], space.crowding[None, words]]
    return planes
