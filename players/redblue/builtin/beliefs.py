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
_ANY_KIND = 1 / len(PRIORS)


class PatternBeliefs(NamedTuple):
    """How likely each pattern and kind of partner is, and the best joint move."""

    weights: Array
    """[kind, pattern]: the chance of each."""
    plan: tuple[int, int]
    """My colour and theirs, if one player were choosing both."""


def believe(rounds: Sequence[Round], seat: int, memory: int, foresight: int) -> PatternBeliefs:
    """A wrong answer is forgotten after `memory` rounds. Plans look `foresight` rounds ahead."""
    tables = value_tables(seat)
    kinds = np.tile(_KIND_PRIOR, len(FAMILY))
    evidence = np.ones(len(FAMILY))
    ruled_out_until = np.zeros(len(FAMILY))
    number = 0
    while True:
        now = situation(rounds[:number])
        patterns = _PATTERN_PRIOR * (ruled_out_until <= number)
        plan = _plan(patterns, now, rounds[:number], foresight)
        my_part, their_part = plan[seat], plan[1 - seat]
        if number == len(rounds):
            weights = kinds * evidence * patterns
            return PatternBeliefs(weights / weights.sum(), (my_part, their_part))

        pair, answer = rounds[number]
        mine, theirs = COLOURS.index(pair[seat]), COLOURS.index(pair[1 - seat])
        scored = answer is Answer.CORRECT
        until = np.inf if scored else number + 1 + memory
        refuted = tables.scores[:, now, mine, theirs] != scored
        ruled_out_until = np.maximum(ruled_out_until, np.where(refuted, until, 0))
        # Anyone may open with either colour, so the first round says nothing of the partner.
        if number:
            kinds[:PEER] *= tables.habits[:, :, now, theirs]
            kinds[PEER] *= 1 - PEER_SLIP if theirs == their_part else PEER_SLIP
            # A partner who acts as if they knew a pattern is evidence for that pattern.
            likelihood = kinds.sum(axis=0)
            evidence *= likelihood
            kinds = (1 - KIND_CHANGE) * kinds / likelihood + KIND_CHANGE * _ANY_KIND
        number += 1


def _plan(patterns: Array, now: int, rounds: Sequence[Round], foresight: int) -> tuple[int, int]:
    """The first and second players' best colours. It uses public facts only, so peers agree."""
    worth = np.einsum("p,pab->ab", patterns, value_tables(0).together[foresight - 1][:, now]).round(
        9
    )
    last = [COLOURS.index(colour) for colour in rounds[-1].pair] if rounds else [1, 1]
    # Between equals, the first player leads by switching and the second fits in.
    pairs = [(first, second) for first in (1 - last[0], last[0]) for second in (first, 1 - first)]
    return max(pairs, key=lambda pair: worth[pair])
