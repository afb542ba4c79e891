"""What everyone sees happen in Taboo."""

from dataclasses import dataclass

from games.core import Event
from games.seats import Bot, Person
from games.taboo.actions import Clue, Guess
from games.taboo.view import Play


@dataclass(frozen=True)
class TurnBegan(Event):
    team: str
    cluer: Person | Bot


@dataclass(frozen=True)
class TurnMissed(Event):
    """The cluer never started the clock."""

    cluer: Person | Bot


@dataclass(frozen=True)
class ClueGiven(Event):
    """A clue that passed the buzzer."""

    by: Person | Bot
    clue: Clue


@dataclass(frozen=True)
class GuessMissed(Event):
    by: Person | Bot
    guess: Guess


@dataclass(frozen=True)
class CardEnded(Event):
    play: Play
    move: Clue | Guess | None = None
    """The buzzed clue or the right guess."""


@dataclass(frozen=True)
class AppealDecided(Event):
    play: Play
    """As it now stands."""
    by: Person | Bot | None
    """None when nobody decided in time."""
    upheld: bool
    reason: str


@dataclass(frozen=True)
class TurnScored(Event):
    """The turn's cards, past appeal."""

    plays: tuple[Play, ...]
