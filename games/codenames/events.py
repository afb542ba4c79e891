"""What everyone sees happen in Codenames."""

from dataclasses import dataclass

from games.codenames.setup import Card
from games.core import Event
from games.seats import Bot, Person


@dataclass(frozen=True)
class ClueGiven(Event):
    team: str
    by: Person | Bot
    word: str
    number: int | None


@dataclass(frozen=True)
class ClueRejected(Event):
    team: str


@dataclass(frozen=True)
class Guessed(Event):
    team: str
    by: Person | Bot
    word: str
    card: Card


@dataclass(frozen=True)
class Passed(Event):
    team: str
    by: Person | Bot


@dataclass(frozen=True)
class Said(Event):
    team: str
    by: Person | Bot
    message: str
    in_conversation: bool = False
    """A person has spoken this turn."""


@dataclass(frozen=True)
class TimeRanOut(Event):
    team: str
    turn_lost: bool
