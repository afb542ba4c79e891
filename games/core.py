"""What every game's rules have in common."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, ClassVar, Generic, NamedTuple

from pydantic import TypeAdapter
from typing_extensions import TypeVar

from games.scoring import Leaderboard, Placing, Stat
from games.seats import LOCAL, Bot, Person, Record, RoleSlot, Seat, Seating
from translations import Text


class Refused(Exception):
    """A request that changes nothing. Its message is plain text, for the asker alone."""


class Level(StrEnum):
    """How well the bots play."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


class Options(Record):
    """What a host chooses in the lobby."""

    level: Level = Level.NORMAL
    model: str = LOCAL
    """What plays the bots that fill empty seats."""
    casual: bool = False
    """The match stays off the leaderboards."""


class PackOptions(Options):
    """The options of a game that deals from packs of words or cards."""

    pack: str = "en"
    """A pack's key, or the keys of a mix."""


class Action(Record):
    """A move. It is logged whole and may hold secrets, so it is never published."""

    is_talk: ClassVar[bool] = False
    """Talk decides nothing, so it is no excuse for keeping the others waiting."""
    is_out_of_turn: ClassVar[bool] = False
    """Its seat need not be due, so the rules must check who plays it."""

    fallback: str = ""
    """Why the built-in AI made this move in place of the seat's own model."""


@dataclass(frozen=True)
class Event:
    """Something that happened in a match. Everyone may be told of it."""


@dataclass(frozen=True)
class Outcome:
    """How a match ended: why, who won, and each side's score."""

    reason: str
    winners: frozenset[str] = frozenset()
    scores: Mapping[str, int] = field(default_factory=dict)
    counts: bool = True
    """False for a match that was cut short or was practice, which nobody wins on record."""


ABANDONED = Outcome("abandoned", counts=False)
STOPPED = Outcome("stopped", counts=False)
CONCEDED = "conceded"
"""The reason of a match that one of two teams gave to the other."""


class TimeLimit(NamedTuple):
    """A countdown, which starts again whenever `key` changes."""

    key: Hashable
    seconds: float
    limits_thought: bool = False
    """Play is a race against this clock, so a pause has to be short."""
    may_extend: bool = False
    """Players can ask for more time."""


@dataclass(frozen=True, kw_only=True)
class State:
    """Everything about a match, secrets included. Only the rules and the runner hold one."""

    seating: Seating
    phase: int = 0
    """Rises with each guess, card or round, and makes moves meant for the last one stale."""
    outcome: Outcome | None = None


@dataclass(frozen=True, kw_only=True)
class View:
    """What one seat may know. A `seat` of None is the public."""

    seat: Seat | None
    seating: Seating
    phase: int
    outcome: Outcome | None


StateT = TypeVar("StateT", bound=State)
ViewT = TypeVar("ViewT", bound=View)
OptionsT = TypeVar("OptionsT", bound=Options)
# With these, a bare `Match` is a match of any game, of which only the shared fields are known.
ViewT_co = TypeVar("ViewT_co", bound=View, covariant=True, default=View)
OptionsT_co = TypeVar("OptionsT_co", bound=Options, covariant=True, default=Options)
Step = tuple[StateT, Sequence[Event]]


class Game(ABC, Generic[StateT, ViewT, OptionsT]):
    """A game's rules. They use no clock, randomness or I/O, and never change a state in place."""

    name: ClassVar[str]
    title: ClassVar[str]
    rules_version: ClassVar[int]
    """Raise it when an old log would replay differently, and migrate the logs."""
    options_type: type[OptionsT]
    setup_type: ClassVar[type[Record]]
    action_type: ClassVar[TypeAdapter[Any]]
    leaderboards: ClassVar[Sequence[Leaderboard]] = ()
    """The game's leaderboards: one for each mode that is scored differently."""

    @abstractmethod
    def slots(self, options: OptionsT) -> Sequence[RoleSlot]:
        """The teams and roles to fill."""

    @abstractmethod
    def begin(self, setup: Any, options: OptionsT, seating: Seating) -> StateT:
        """The opening position for a dealt setup."""

    @abstractmethod
    def due(self, state: StateT) -> frozenset[Seat]:
        """The seats that may act now."""

    def awaited(self, state: StateT) -> frozenset[Seat]:
        """The due seats that play is waiting for. Only they can become idle."""
        return self.due(state)

    def referee(self, state: StateT, seat: Seat, action: Action) -> Action:
        """Refuse a new action, or stamp on it the rulings that need a lexicon.

        The stamped action is what is logged, so a newer lexicon never changes an old match.
        """
        return action

    @abstractmethod
    def apply(self, state: StateT, seat: Seat, action: Action) -> Step[StateT]:
        """Play an action by a seat that is due, unless it `is_out_of_turn`, or raise `Refused`."""

    @abstractmethod
    def time_limit(self, state: StateT) -> TimeLimit | None:
        """The countdown in force, if any."""

    @abstractmethod
    def expire(self, state: StateT) -> Step[StateT]:
        """What happens when the countdown runs out."""

    @abstractmethod
    def view(self, state: StateT, seat: Seat | None) -> ViewT:
        """List what the seat may know. This is the only way out for a secret."""

    def bot_pause(self, view: ViewT, action: Action, usual: float) -> float:
        """The least seconds that a bot takes over an action. `usual` is the front end's pace."""
        return usual

    def check_move(self, earlier: frozenset[Seat], seat: Seat) -> None:
        """Refuse a seat to someone who has held `earlier` ones since the deal."""
        if any(before.team != seat.team and self.sees_key(before) for before in earlier):
            raise Refused(Text("You have seen the key, so you can't change teams."))

    def is_secret_in_play(self, state: StateT) -> bool:
        """Whether one team is being shown, for now, what the other must not know."""
        return False

    def check_seating(self, state: StateT, seating: Seating) -> None:
        """Refuse a new change of seats. Like `referee`, a replay never asks this."""

    def reseated(self, state: StateT) -> Step[StateT]:
        """Tidy up after `state.seating` has changed."""
        return state, ()

    def leaderboard_for(self, options: OptionsT) -> Leaderboard | None:
        """Which of `leaderboards` a match counts for, if any."""
        return next(iter(self.leaderboards), None)

    def side(self, seat: Seat) -> str:
        """Whom a seat scores for."""
        return seat.team

    def sees_key(self, seat: Seat) -> bool:
        """Whether the seat is shown a secret that would settle the rest of the match."""
        return False

    @abstractmethod
    def points(self, state: StateT, seat: Seat, who: Person | Bot) -> float:
        """How well someone's side is doing so far, in agents, cards or rounds. More is better."""

    def throwers(self, view: ViewT, events: Sequence[Event]) -> Iterable[Person | Bot]:
        """Those who played a finished match as someone would who meant to lose it."""
        return ()

    def placing(self, view: ViewT, seat: Seat, who: Person | Bot) -> Placing:
        """How someone who held a seat finished. In a free-for-all, each is a side of their own."""
        assert view.outcome is not None
        team = seat.team
        return Placing(team, team in view.outcome.winners, view.outcome.scores.get(team))

    def stats(self, view: ViewT, events: Sequence[Event]) -> Iterable[Stat]:
        """What each player did, from a finished match's public view and all its events."""
        return ()


AnyGame = Game[Any, Any, Any]
