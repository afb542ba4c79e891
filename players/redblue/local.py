"""The built-in AI: it plays the colour that is worth most over all that it believes."""

from random import Random
from typing import NamedTuple

import numpy as np

from games.core import Level
from games.redblue.patterns import Colour
from games.redblue.rules import Choose
from games.redblue.setup import MOST_ROUNDS
from games.redblue.view import RedBlueView
from players.redblue.beliefs import Beliefs, believe
from players.redblue.kinds import PEER, REMARKS
from players.redblue.outlook import COLOURS, FAMILY, HORIZON, Array, outlook, situation

OPENS_RED = 0.75
"""Most players open with red, and a match is the likelier start."""


class Wits(NamedTuple):
    memory: int
    foresight: int
    slips: float


WITS = {
    Level.EASY: Wits(memory=4, foresight=2, slips=0.05),
    Level.NORMAL: Wits(memory=8, foresight=3, slips=0),
    Level.HARD: Wits(memory=MOST_ROUNDS, foresight=HORIZON, slips=0),
}


def choose(view: RedBlueView) -> Choose:
    assert view.seat is not None
    rng, wits = Random(f"{view.seed} {len(view.rounds)}"), WITS[view.level]
    if not view.rounds:
        colour = Colour.RED if rng.random() < OPENS_RED else Colour.BLUE
        return Choose(colour=colour, reason="Nothing to go on yet.")
    if rng.random() < 2 * wits.slips:
        return Choose(colour=rng.choice(COLOURS), reason="I lost track, so this is a guess.")

    seat, now = view.seat.number, situation(view.rounds)
    beliefs = believe(view.rounds, seat, wits.memory, wits.foresight)
    tables, ahead = outlook(seat), min(wits.foresight, view.length - len(view.rounds)) - 1
    my_part, their_part = beliefs.plan
    with_peer = tables.together[ahead][None, :, now, :, their_part]
    worth = beliefs.weights[..., None] * np.vstack([tables.against[ahead][:, :, now], with_peer])
    # A likely peer counts on my half of the plan, and would misread any hedging.
    trusts = beliefs.weights[PEER].sum() > 0.5
    mine = my_part if trusts else int(worth.sum(axis=(0, 1)).argmax())
    return Choose(colour=COLOURS[mine], reason=_reason(beliefs, worth[..., mine].sum(axis=0)))


def _reason(beliefs: Beliefs, hopes: Array) -> str:
    """`hopes` is how much of the choice's worth each pattern accounts for."""
    patterns = beliefs.weights.sum(axis=0)
    gist = FAMILY[np.lexsort((patterns, hopes))[-1]].gist
    left = np.count_nonzero(patterns)
    rule = f"It must be “{gist}”." if left == 1 else f"Trying “{gist}” ({left} rules fit)."
    return f"{rule} {REMARKS[beliefs.weights.sum(axis=1).argmax()]}"
