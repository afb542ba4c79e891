"""What the arena has to know about a game, beyond its rules."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple

from cli.arena.plans.plan import Team
from cli.arena.results import Side, Transcript
from games.core import Action, AnyGame, Event
from games.seats import Record, Seat
from players.llm.failures import ModelFailure


class Slip(NamedTuple):
    """A move that a model could not make, through its own fault."""

    seat: Seat
    phase: int
    failure: ModelFailure


class Played(NamedTuple):
    view: Any
    """The public's, at the end."""
    events: Sequence[tuple[int, Event]]
    """Each with the phase in which it was caused."""
    slips: Sequence[Slip]
    forfeit: Slip | None


class Calls(NamedTuple):
    """A guess at one kind of call in one game."""

    model: str
    times: float
    tokens_in: float
    tokens_out: float


class Forfeit(Exception):
    """A slip ends the game."""


class Discipline(ABC):
    game: ClassVar[AnyGame]

    @abstractmethod
    def deal(self, options: Any, rng: Random) -> Record: ...

    @abstractmethod
    def seats(self, team: Team, position: int) -> list[Seat]:
        """The seats of a lineup's first or second team, in the order of its models."""

    def after_slip(self, view: Any) -> Action | None:
        """The move of a model that could make none."""
        raise Forfeit

    @abstractmethod
    def ending(self, played: Played) -> str: ...

    @abstractmethod
    def score(self, played: Played, side: Side) -> Side:
        """The side with this game's own figures."""

    @abstractmethod
    def transcript(self, played: Played) -> Transcript: ...

    @abstractmethod
    def calls(self, team: Team, options: Any) -> Iterator[Calls]:
        """What a team asks of its models in a typical game."""
