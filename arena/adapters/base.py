"""What the arena has to know about a game, beyond its rules."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from random import Random
from typing import ClassVar, Generic, NamedTuple

from arena.plan import Team
from arena.results import GameTranscript, Side
from games.core import Action, AnyGame, Event, OptionsT, Outcome, ViewT
from games.seats import Record, Seat
from players.llm.failures import ModelFailure


class FailedMove(NamedTuple):
    """A move that a model failed to make through its own fault."""

    seat: Seat
    phase: int
    failure: ModelFailure


class FinishedGame(NamedTuple, Generic[ViewT]):
    """What is known of a game at its end, from which its result and transcript are made."""

    view: ViewT
    """The public view."""
    outcome: Outcome
    events: Sequence[tuple[int, Event]]
    """Each event comes with the phase in which it was caused."""
    failed_moves: Sequence[FailedMove]
    forfeit: FailedMove | None


class ExpectedCalls(NamedTuple):
    """An estimate of one kind of model call in one game."""

    model: str
    times: float
    tokens_in: float
    tokens_out: float


class Forfeit(Exception):
    """Raised when a failed move loses the game."""


class GameAdapter(ABC, Generic[ViewT, OptionsT]):
    """Deals, seats, scores and describes one kind of game for the arena."""

    game: ClassVar[AnyGame]

    @abstractmethod
    def deal(self, options: OptionsT, rng: Random) -> Record: ...

    @abstractmethod
    def seats(self, team: Team, position: int) -> list[Seat]:
        """The seats of a lineup's first or second team, in the order of its models."""

    def role(self, seat: Seat) -> str:
        return seat.role

    def move_after_failure(self, view: ViewT) -> Action | None:
        """The move to play for a model that could make none. By default it forfeits."""
        raise Forfeit

    def ending(self, finished: FinishedGame[ViewT]) -> str:
        return finished.outcome.reason

    @abstractmethod
    def score(self, finished: FinishedGame[ViewT], side: Side) -> Side:
        """Return `side` with the figures that only this kind of game has."""

    @abstractmethod
    def transcript(self, finished: FinishedGame[ViewT]) -> GameTranscript: ...

    @abstractmethod
    def calls(self, team: Team, options: OptionsT) -> Iterator[ExpectedCalls]:
        """The model calls that a team makes in a typical game."""
