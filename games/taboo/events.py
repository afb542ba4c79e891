"""What everyone sees happen in Taboo."""

from dataclasses import dataclass

from games.core import Event
from games.seats import Bot, Person
from games.taboo.actions import Clue, Guess
from games.taboo.reasons import Reason
from games.taboo.view import Play


@dataclass(frozen=True)
class TurnBegan(Event):
    """A cluer's clock has started."""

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
    """A guess was wrong."""

    by: Person | Bot
    guess: Guess


@dataclass(frozen=True)
class CardEnded(Event):
    """A card was guessed, buzzed, skipped, withdrawn or timed out."""

    play: Play
    move: Clue | Guess | None = None
    """The buzzed clue or the right guess."""


@dataclass(frozen=True)
class AppealDecided(Event):
    """An appeal was upheld or rejected."""

    play: Play
    """The card's result after the decision."""
    by: Person | Bot | None
    """None when nobody decided in time."""
    upheld: bool
    reason: Reason | None


@dataclass(frozen=True)
class TurnScored(Event):
    """A turn's cards have been scored, and can no longer be appealed."""

    plays: tuple[Play, ...]
