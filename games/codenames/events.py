"""What everyone sees happen in Codenames."""

from dataclasses import dataclass

from games.codenames.setup import CardKind
from games.core import Event
from games.seats import Bot, Person


@dataclass(frozen=True)
class ClueAnnounced(Event):
    """A spymaster's clue is now in play."""

    team: str
    by: Person | Bot
    word: str
    number: int | None


@dataclass(frozen=True)
class ClueTakenBack(Event):
    """The clue that was last announced was mistyped, and counts for nothing."""

    team: str
    by: Person | Bot


@dataclass(frozen=True)
class ClueRejected(Event):
    """The opposing spymaster turned down a doubtful clue."""

    team: str


@dataclass(frozen=True)
class Guessed(Event):
    """A word was guessed, and turned out to be `card`."""

    team: str
    by: Person | Bot
    word: str
    card: CardKind


@dataclass(frozen=True)
class Passed(Event):
    """An operative ended the team's turn."""

    team: str
    by: Person | Bot


@dataclass(frozen=True)
class Said(Event):
    """An operative spoke to their team."""

    team: str
    by: Person | Bot
    message: str
    in_conversation: bool = False
    """A person has spoken this turn."""


@dataclass(frozen=True)
class TimeRanOut(Event):
    """A team's countdown ended, which costs the turn only if the timer is enforced."""

    team: str
    turn_lost: bool
