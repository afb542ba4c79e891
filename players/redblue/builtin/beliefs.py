"""Bayesian beliefs about the pattern and the partner, rebuilt from the rounds on show."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from games.redblue.patterns import CLASSIC, Answer, Grade
from games.redblue.view import Round
from players.redblue.builtin.partner_kinds import PEER, PRIORS
from players.redblue.builtin.value_tables import COLOURS, FAMILY, Array, situation, value_tables

KIND_CHANGE = 0.02
"""The chance in each round that the partner turns into another kind, as people do."""
PEER_SLIP = 0.01

_SIMPLICITY = {Grade.EASY: 1.5, Grade.MEDIUM: 1.2, Grade.HARD: 1}
_PATTERN_PRIOR = np.array([8 if rule is CLASSIC else _SIMPLICITY[rule.grade] for rule in FAMILY])
_KIND_PRIOR = np.array(PRIORS)[:, None]
_KIND_CHANGES = (1 - KIND_CHANGE) * np.eye(len(PRIORS)) + KIND_CHANGE / len(PRIORS)
"""[kind, earlier kind]: the chance that the partner is of that kind a round later."""
_PREFERENCES = np.array(
    [
        [(first, second) for first in (1 - last, last) for second in (first, 1 - first)]
        for last in (0, 1)
    ]
)
"""The pairs of colours in the order that breaks ties, after each colour of the first player's.

The first player leads by switching, and the second fits in.
"""


class PatternBeliefs(NamedTuple):
    """How likely each pattern and kind of partner is, and the best joint move."""

    weights: Array
    """[kind, pattern]: the chance of each."""
    plan: tuple[int, int]
    """My colour and theirs, if one player were choosing both."""


def believe(rounds: Sequence[Round], seat: int, memory: int, foresight: int) -> PatternBeliefs:
    """A wrong answer is forgotten after `memory` rounds. Plans look `foresight` rounds ahead."""
    tables = value_tables(seat)
    # These arrays have an item for each round played, and some have one more for the next round.
    now = np.array([situation(rounds[:number]) for number in range(len(rounds) + 1)])
    pairs = np.array([COLOURS.index(colour) for pair, _ in rounds for colour in pair], dtype=int)
    pairs = pairs.reshape(-1, 2)
    mine, theirs = pairs[:, seat], pairs[:, 1 - seat]
    scored = np.array([answer is Answer.CORRECT for _, answer in rounds], dtype=bool)

    refuted = tables.scores[:, now[:-1], mine, theirs] != scored
    patterns = _PATTERN_PRIOR * _still_possible(refuted.T, scored, memory)
    plans = _plans(patterns, now, pairs, foresight)
    as_peer = np.where(theirs == plans[:-1, 1 - seat], 1 - PEER_SLIP, PEER_SLIP)
    chances = np.empty((len(rounds), len(PRIORS), len(FAMILY)))
    chances[:, :PEER] = tables.habits[:, :, now[:-1], theirs].transpose(2, 0, 1)
    chances[:, PEER] = as_peer[:, None]

    # A partner who acts as if they knew a pattern is evidence for that pattern.
    weights = np.tile(_KIND_PRIOR, len(FAMILY))
    # Anyone may open with either colour, so the first round says nothing of the partner.
    for chance in chances[1:]:
        weights = _KIND_CHANGES @ (weights * chance)
    weights *= patterns[-1]
    plan = int(plans[-1, seat]), int(plans[-1, 1 - seat])
    return PatternBeliefs(weights / weights.sum(), plan)


def _still_possible(refuted: Array, scored: Array, memory: int) -> Array:
    """[round, pattern]: whether no round before it that is still in mind refutes the pattern."""
    numbers = np.arange(len(scored) + 1)
    until = np.where(scored, np.inf, numbers[1:] + memory)
    ruled_out_until = np.zeros((len(numbers), len(FAMILY)))
    ruled_out_until[1:] = np.where(refuted, until[:, None], 0)
    possible: Array = np.maximum.accumulate(ruled_out_until) <= numbers[:, None]
    return possible


def _plans(patterns: Array, now: Array, pairs: Array, foresight: int) -> Array:
    """[round, seat]: the players' best colours. It uses public facts only, so peers agree."""
    together = value_tables(0).together[foresight - 1][:, now]
    worth = np.einsum("rp,prab->rab", patterns, together).round(9)
    rounds = np.arange(len(now))
    options = _PREFERENCES[np.append(1, pairs[:, 0])]
    best = worth[rounds[:, None], options[..., 0], options[..., 1]].argmax(axis=1)
    plans: Array = options[rounds, best]
    return plans
