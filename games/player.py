"""The contract between the runner and an AI player."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol, TypeVar

from games.core import Action, AnyGame, View
from games.seats import Bot

ViewT_contra = TypeVar("ViewT_contra", bound=View, contravariant=True)


class Wait(NamedTuple):
    """Ask again after this long. In real time, a bot listens first and thinks afterwards."""

    seconds: float
    until: Callable[[Any], bool] | None = None
    """Ends the wait early, at the first change after which this holds of the seat's view."""


class Player(Protocol[ViewT_contra]):
    """An AI that chooses the moves for one seat."""

    async def act(self, view: ViewT_contra) -> Action | Wait | None:
        """The seat's next action, or None to wait until something changes.

        Asked again after every change while the seat is due, and cancelled when the phase moves
        on. A restart makes a new player, so whatever must be remembered has to be in the view.
        """


PlayerFactory = Callable[[AnyGame, Bot], Player[Any]]
"""Makes the player for a bot that has taken a seat."""
