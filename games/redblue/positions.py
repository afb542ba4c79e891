"""Views of bare positions, for asking a player about a game that no match has dealt."""

from collections.abc import Sequence
from dataclasses import replace

from games.redblue.patterns import CLASSIC
from games.redblue.rules import REDBLUE
from games.redblue.setup import SEATS, RedBlueOptions, RedBlueSetup
from games.redblue.view import RedBlueView, Round
from games.seats import Bot, Seat


def position(rounds: Sequence[Round], length: int, seat: Seat, seed: int, bot: Bot) -> RedBlueView:
    """A seat's view after these rounds. A view hides the pattern, so any will do for the deal."""
    setup = RedBlueSetup(pattern=CLASSIC.name, seeds=(seed, seed))
    state = REDBLUE.begin(setup, RedBlueOptions(rounds=length), dict.fromkeys(SEATS, bot))
    return REDBLUE.view(replace(state, rounds=tuple(rounds)), seat)
