"""The measurements that tie a clue to a word. The listener weighs them."""

import numpy as np

from players.local.table import LINKS, Floats, Rows, Table

STRONGEST_LINK = 31


def evidence(table: Table, clues: Rows, words: Rows) -> Floats:
    """An array of clues by words by measurements. `clues` must not repeat a row."""
    planes = _similarities(table, clues, words)
    shared = (table.steps[clues] @ table.steps[words].T).toarray()
    planes.append(np.sqrt(shared))
    for trait in (table.familiarity, table.has_list):
        planes += [trait[clues, None], trait[None, words]]
    stacked = np.stack(np.broadcast_arrays(*planes), axis=-1, dtype=np.float32)
    return np.concatenate((stacked, links(table, clues, words)), axis=-1)


def links(table: Table, clues: Rows, words: Rows) -> Floats:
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


def _similarities(table: Table, clues: Rows, words: Rows) -> list[Floats]:
    planes = []
    for space in table.spaces:
        cosine = space.vectors[clues] @ space.vectors[words].T
        planes += [cosine, space.crowding[clues, None], space.crowding[None, words]]
    return planes
