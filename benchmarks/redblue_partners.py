"""Partners that think nothing like the built-in AI. None of them knows the family of patterns."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from games.redblue.patterns import Answer, Colour

SLIPS = 0.1


class Seen(NamedTuple):
    """A round, from one partner's side."""

    mine: Colour
    theirs: Colour
    answer: Answer


Partner = Callable[[Sequence[Seen], Random], Colour]
"""Chooses from the second round on. Each of them opens at random."""


def copycat(past: Sequence[Seen], rng: Random) -> Colour:
    """Plays the other's last colour."""
    return past[-1].theirs


def move_copycat(past: Sequence[Seen], rng: Random) -> Colour:
    """Switches if the other has just switched, and holds otherwise."""
    return _move(past, switch=len(past) > 1 and past[-1].theirs != past[-2].theirs)


def win_stay(past: Sequence[Seen], rng: Random) -> Colour:
    """Keeps its colour after a point, and switches otherwise."""
    return _move(past, switch=past[-1].answer is not Answer.CORRECT)


def move_win_stay(past: Sequence[Seen], rng: Random) -> Colour:
    """Repeats its last move, a switch or a hold, after a point, and otherwise makes the other."""
    switched = len(past) > 1 and past[-1].mine != past[-2].mine
    return _move(past, switch=switched == (past[-1].answer is Answer.CORRECT))


def alternator(past: Sequence[Seen], rng: Random) -> Colour:
    """Switches every round, whatever happens."""
    return _move(past, switch=True)


def learner(past: Sequence[Seen], rng: Random) -> Colour:
    """Makes the move that has scored most after rounds like the last, or else after any round."""
    alike: Counter[bool] = Counter()
    overall: Counter[bool] = Counter()
    for before, now in pairwise(past):
        if now.answer is Answer.CORRECT:
            overall[now.mine != before.mine] += 1
            if (before.mine, before.theirs) == (past[-1].mine, past[-1].theirs):
                alike[now.mine != before.mine] += 1
    switch = max((True, False), key=lambda move: (alike[move], overall[move], rng.random()))
    return _move(past, switch=switch != (rng.random() < SLIPS))


def _move(past: Sequence[Seen], *, switch: bool) -> Colour:
    return past[-1].mine.other if switch else past[-1].mine


PARTNERS: dict[str, Partner] = {
    "copycat of colours": copycat,
    "copycat of moves": move_copycat,
    "win-stay-lose-shift on colours": win_stay,
    "win-stay-lose-shift on moves": move_win_stay,
    "stubborn alternator": alternator,
    "learner with 10% slips": learner,
}
