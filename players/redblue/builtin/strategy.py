"""The built-in AI: it plays the colour that is worth most over all that it believes."""

from random import Random
from typing import NamedTuple

import numpy as np

from games.core import Level
from games.redblue.patterns import Colour
from games.redblue.rules import Choose
from games.redblue.setup import MOST_ROUNDS
from games.redblue.thoughts import Thought
from games.redblue.view import RedBlueView
from players.redblue.builtin.beliefs import PatternBeliefs, believe
from players.redblue.builtin.partner_kinds import KINDS, PEER
from players.redblue.builtin.value_tables import (
    COLOURS,
    FAMILY,
    HORIZON,
    Array,
    situation,
    value_tables,
)

OPENS_RED = 0.75
"""Most players open with red, and a match is the likelier start."""


class Ability(NamedTuple):
    """How far a level remembers and plans, in rounds, and how often it slips."""

    memory: int
    foresight: int
    slips: float


ABILITIES = {
    Level.EASY: Ability(memory=4, foresight=2, slips=0.05),
    Level.NORMAL: Ability(memory=8, foresight=3, slips=0),
    Level.HARD: Ability(memory=MOST_ROUNDS, foresight=HORIZON, slips=0),
}


def choose(view: RedBlueView) -> Choose:
    assert view.seat is not None
    rng, ability = Random(f"{view.seed} {len(view.rounds)}"), ABILITIES[view.level]
    if not view.rounds:
        colour = Colour.RED if rng.random() < OPENS_RED else Colour.BLUE
        return Choose(colour=colour, thought=Thought(basis="opening"))
    if rng.random() < 2 * ability.slips:
        return Choose(colour=rng.choice(COLOURS), thought=Thought(basis="slip"))

    seat, now = view.seat.number, situation(view.rounds)
    beliefs = believe(view.rounds, seat, ability.memory, ability.foresight)
    tables, ahead = value_tables(seat), min(ability.foresight, view.length - len(view.rounds)) - 1
    my_part, their_part = beliefs.plan
    with_peer = tables.together[ahead][None, :, now, :, their_part]
    worth = beliefs.weights[..., None] * np.vstack([tables.against[ahead][:, :, now], with_peer])
    # A partner who reasons as this AI does counts on its half of the plan, and would misread any
    # hedging.
    trusts = beliefs.weights[PEER].sum() > 0.5
    mine = my_part if trusts else int(worth.sum(axis=(0, 1)).argmax())
    return Choose(colour=COLOURS[mine], thought=_thought(beliefs, worth[..., mine].sum(axis=0)))


def _thought(beliefs: PatternBeliefs, shares: Array) -> Thought:
    """`shares` is how much of the choice's worth each pattern accounts for."""
    patterns = beliefs.weights.sum(axis=0)
    return Thought(
        basis="pattern",
        pattern=FAMILY[np.lexsort((patterns, shares))[-1]].name,
        fitting=int(np.count_nonzero(patterns)),
        partner=KINDS[beliefs.weights.sum(axis=1).argmax()],
    )
