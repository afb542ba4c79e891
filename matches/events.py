"""The events that a match of any game can have."""

from dataclasses import dataclass

from games.core import Event
from games.seats import Bot, Person, Seat


@dataclass(frozen=True)
class SeatChanged(Event):
    """A seat was taken, left or handed over during play."""

    seat: Seat
    before: Person | Bot | None
    after: Person | Bot | None


@dataclass(frozen=True)
class FellBack(Event):
    """The built-in AI has moved in place of a bot's model, for the first time in this match."""

    bot: Person | Bot
    reason: str


@dataclass(frozen=True)
class Stuck(Event):
    """A bot cannot move for now. It is not in the log, since nothing has changed."""

    bot: Bot


@dataclass(frozen=True)
class PauseChanged(Event):
    """The match was paused, or play went on."""


@dataclass(frozen=True)
class PauseAsked(Event):
    """The match will be paused once the race against the clock is over."""

    by: Person | Bot


@dataclass(frozen=True)
class TimeAdded(Event):
    """A player extended the countdown."""

    by: Person | Bot
    seconds: int


@dataclass(frozen=True)
class Concession(Event):
    """The match ended because its other team gave it to this one."""

    winner: str
