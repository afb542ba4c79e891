"""Looks past this turn: a good clue leaves behind words that can be clued together."""

import numpy as np

from players.local.table import Floats, Rows

_WORDS_PER_TURN = 1.8
_MOST_PLANNED = 10


def masks(ranked: Rows, own: int) -> Rows:
    """For each clue and number, its targets as a bit mask: an index into `leftover_costs`."""
    return np.cumsum(1 << ranked, axis=1) if own <= _MOST_PLANNED else np.zeros_like(ranked)


def leftover_costs(ranked: Rows, worth: Floats, own: int) -> Floats:
    """For each set of targets, how far the best plan for the other words falls short of par.

    `ranked` holds each clue's own words, likeliest first, and `worth` its expected gain for each
    number. The result is in words, like `worth`.
    """
    if own > _MOST_PLANNED:
        return np.zeros(1, dtype=np.float32)
    best = np.full(1 << own, -np.inf)
    np.maximum.at(best, masks(ranked, own).ravel(), worth.ravel().astype(float))
    sets = np.arange(1 << own)
    options = np.flatnonzero(np.isfinite(best))
    # A turn costs par, less what it finds. No bonus for finishing makes a clue beat its size.
    found = np.minimum(best[options], np.bitwise_count(options))
    # A word with no good clue today may have one once the board has thinned.
    alone = (_WORDS_PER_TURN - 0.5) * np.bitwise_count(sets)
    fits = (sets[:, None] & options) == options
    cost = alone
    for _ in range(own):
        after = np.where(fits, _WORDS_PER_TURN - found + cost[sets[:, None] & ~options], np.inf)
        cost = np.minimum(alone, after.min(axis=1))
    return np.asarray(cost[sets[-1] & ~sets], dtype=np.float32)
