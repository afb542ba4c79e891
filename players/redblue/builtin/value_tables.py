"""What each choice is worth if the pattern and the partner's kind were known.

The last three rounds and the last answer settle the next answer under every pattern, and the next
move of every habit. So each pattern and kind is a small Markov game, solved once for the process.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.redblue.patterns import LONGEST_SPAN, PATTERNS, Answer, Colour, Pair
from games.redblue.view import Round
from players.redblue.builtin.partner_kinds import HABITS, Habit

Array = NDArray[Any]
COLOURS = (Colour.RED, Colour.BLUE)
FAMILY = tuple(PATTERNS.values())
HORIZON = 8
DISCOUNT = 0.8
SLIP = 0.06
"""How often any kind of partner is taken to act out of character."""

_PAIRS: list[Pair] = [(first, second) for first in COLOURS for second in COLOURS]
_RECALL = LONGEST_SPAN - 1


class _Situation(NamedTuple):
    pairs: tuple[Pair, ...]
    won: bool


_SITUATIONS = [
    _Situation(pairs, won)
    for length in range(_RECALL + 1)
    for pairs in product(_PAIRS, repeat=length)
    for won in (False, True)
]
_INDEX = {situation: index for index, situation in enumerate(_SITUATIONS)}


@dataclass(frozen=True)
class ValueTables:
    """One seat's worth of each choice. Item n of a list looks n + 1 rounds ahead."""

    scores: Array
    """[pattern, situation, my colour, their colour]: whether that round scores."""
    together: list[Array]
    """[pattern, situation, my colour, their colour]: its worth, if both then play perfectly."""
    habits: Array
    """[kind, pattern, situation, their colour]: its chance, for every kind but the peer."""
    against: list[Array]
    """[kind, pattern, situation, my colour]: its worth, if I then make the best of that kind."""


def situation(rounds: Sequence[Round]) -> int:
    won = bool(rounds) and rounds[-1].answer is Answer.CORRECT
    return _INDEX[_Situation(tuple(played.pair for played in rounds[-_RECALL:]), won)]


@cache
def value_tables(seat: int) -> ValueTables:
    scores, leads_to = (table.swapaxes(2, 3) if seat else table for table in _rules())
    patterns = np.arange(len(FAMILY)).reshape(-1, 1, 1, 1)

    together = [scores.astype(float)]
    while len(together) < HORIZON:
        together.append(scores + DISCOUNT * together[-1].max(axis=(2, 3))[patterns, leads_to])

    ideal = np.isclose(together[-1], together[-1].max(axis=(2, 3), keepdims=True))
    knower = ideal.sum(axis=2) / ideal.sum(axis=(2, 3))[..., None]
    blind = (np.broadcast_to(_chances(habit, 1 - seat), knower.shape) for habit in HABITS)
    habits = SLIP + (1 - 2 * SLIP) * np.stack([*blind, knower])

    against, later = [], np.zeros(habits.shape[:3])
    for _ in range(HORIZON):
        worth = scores + DISCOUNT * later[:, patterns, leads_to]
        against.append(np.einsum("kpsmt,kpst->kpsm", worth, habits))
        later = against[-1].max(axis=3)
    return ValueTables(scores, together, habits, against)


@cache
def _rules() -> tuple[Array, Array]:
    """[pattern, situation, first colour, second colour]: whether it scores, and what follows."""
    scores, leads_to = [], []
    for pattern, before, pair in product(FAMILY, _SITUATIONS, _PAIRS):
        pairs = (*before.pairs, pair)
        scores.append(pattern.answer(pairs) is Answer.CORRECT)
        leads_to.append(_INDEX[_Situation(pairs[-_RECALL:], scores[-1])])
    shape = (len(FAMILY), len(_SITUATIONS), 2, 2)
    return np.reshape(scores, shape), np.reshape(leads_to, shape)


def _chances(habit: Habit, seat: int) -> Array:
    """[situation, colour] for a partner with this habit in `seat`."""
    chances = np.full((len(_SITUATIONS), 2), 0.5)
    for index, (pairs, won) in enumerate(_SITUATIONS):
        own, other = ([pair[side] for pair in pairs] for side in (seat, 1 - seat))
        if pairs and (colour := habit.next_colour(own, other, won)):
            chances[index] = [colour is option for option in COLOURS]
    return chances
