"""A match as a pure value: a lobby, then a game, folded from its log."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from games.core import (
    ABANDONED,
    STOPPED,
    AnyGame,
    Event,
    Options,
    Outcome,
    Refused,
    State,
    Step,
    TimeLimit,
)
from games.seats import Bot, Person, Record, Seat, Seating, people_in
from matches.entries import (
    Configured,
    Dealt,
    Entry,
    Expired,
    Played,
    Seated,
    Stopped,
    parse_entry,
)
from storage.match_log import Line

LOBBY_LIFETIME = 30 * 60
MATCH_LIFETIME = 2 * 60 * 60
STALE = "Too late: the game has just moved on. Take another look."


@dataclass(frozen=True)
class SeatChanged(Event):
    seat: Seat
    before: Person | Bot | None
    after: Person | Bot | None


@dataclass(frozen=True)
class FellBack(Event):
    """The first time that the built-in AI moves for a bot's own model."""

    bot: Person | Bot
    reason: str


@dataclass(frozen=True)
class Stuck(Event):
    """A bot cannot move for now. It is not in the log, since nothing has changed."""

    bot: Bot


@dataclass(frozen=True)
class Table:
    game: AnyGame
    options: Options
    seating: Seating = field(default_factory=dict)
    state: State | None = None
    outcome: Outcome | None = None
    sequence: int = 0
    at: float = 0
    """Match time of the last entry."""
    last_activity: float = 0
    time_limit: TimeLimit | None = None
    deadline: float | None = None
    held: Mapping[int, frozenset[Seat]] = field(default_factory=dict)
    """The seats that each person has had since the deal."""
    waited: Mapping[int, float] = field(default_factory=dict)
    """How long each person has been awaited since they last moved."""
    fell_back: frozenset[str] = frozenset()
    events: tuple[Event, ...] = ()
    """What has happened in play, for the players' tallies."""
    seatings: Mapping[int, Seating] = field(default_factory=dict)
    """Each seating since the deal, by the phase in which it began."""

    @classmethod
    def replay(cls, game: AnyGame, lines: Iterable[Line] = ()) -> Self:
        table = cls(game, game.options_type())
        for line in lines:
            table, _ = table.after(parse_entry(game, line.entry), line.at)
        return table

    @property
    def due(self) -> frozenset[Seat]:
        return self.game.due(self.state) if self.state and not self.outcome else frozenset()

    @property
    def abandoned_at(self) -> float:
        return self.last_activity + (MATCH_LIFETIME if self.state else LOBBY_LIFETIME)

    @property
    def seating_before_phase(self) -> Seating:
        """Who sat where when this phase began."""
        earlier = [phase for phase in self.seatings if self.state and phase < self.state.phase]
        return self.seatings[max(earlier)] if earlier else self.seating

    def waited_until(self, now: float) -> dict[int, float]:
        awaited = self.game.awaited(self.state) if self.state and not self.outcome else ()
        return {
            who.id: self.waited.get(who.id, 0) + (now - self.at if seat in awaited else 0)
            for seat, who in people_in(self.seating).items()
        }

    def require_due(self, seat: Seat) -> State:
        state = self._playing()
        if seat not in self.due:
            raise Refused("It's not your turn.")
        return state

    def require_open(self) -> None:
        if self.outcome:
            raise Refused("This match is over.")

    def after(self, entry: Entry, at: float) -> tuple[Self, Sequence[Event]]:
        """The table once `entry` is accepted at match time `at`, or `Refused`."""
        self.require_open()
        table = replace(self, sequence=self.sequence + 1, at=at, waited=self.waited_until(at))
        match entry:
            case Seated(seating=seats):
                return table._reseat(dict(seats))
            case Configured(options=options):
                self._require_lobby()
                return replace(table, options=options, last_activity=at), ()
            case Dealt(seating=seats, setup=setup):
                return replace(table, seating=dict(seats))._deal(setup)
            case Played():
                return table._play(entry)
            case Expired():
                return table._step(self.game.expire(self._playing()))
            case Stopped(abandoned=abandoned):
                outcome = ABANDONED if abandoned else STOPPED
                state = self.state and replace(self.state, outcome=outcome)
                return replace(table, state=state, outcome=outcome, deadline=None), ()

    def _reseat(self, seating: Seating) -> tuple[Self, Sequence[Event]]:
        table = replace(self, seating=seating, last_activity=self.at)
        if self.state is None:
            return table, ()
        table = table._with_checked_seats()
        table, events = table._step(self.game.reseated(replace(self.state, seating=seating)))
        changes = [
            SeatChanged(seat, self.seating.get(seat), seating.get(seat))
            for seat in {**self.seating, **seating}
            if getattr(self.seating.get(seat), "name", None)
            != getattr(seating.get(seat), "name", None)
        ]
        return table, [*changes, *events]

    def _deal(self, setup: Record) -> tuple[Self, Sequence[Event]]:
        self._require_lobby()
        table = replace(self._with_checked_seats(), last_activity=self.at)
        return table._step((self.game.begin(setup, self.options, self.seating), ()))

    def _play(self, entry: Played) -> tuple[Self, Sequence[Event]]:
        state, events = self.game.apply(self.require_due(entry.seat), entry.seat, entry.action)
        who, table = self.seating[entry.seat], self
        if isinstance(who, Person):
            table = replace(table, waited={**self.waited, who.id: 0}, last_activity=self.at)
        elif not people_in(self.seating):
            table = replace(table, last_activity=self.at)
        if entry.action.fallback and who.name not in self.fell_back:
            table = replace(table, fell_back=self.fell_back | {who.name})
            events = [FellBack(who, entry.action.fallback), *events]
        return table._step((state, events))

    def _step(self, step: Step[State]) -> tuple[Self, Sequence[Event]]:
        state, events = step
        limit = None if state.outcome else self.game.time_limit(state)
        deadline = self.deadline if limit == self.time_limit else limit and self.at + limit.seconds
        table = replace(
            self,
            state=state,
            outcome=state.outcome,
            time_limit=limit,
            deadline=deadline,
            events=(*self.events, *events),
        )
        return table, events

    def _with_checked_seats(self) -> Self:
        for place in self.game.places(self.options):
            if place.is_short(self.seating):
                raise Refused(f"The {place.team} team needs its {place.role}.")
        held = dict(self.held)
        for seat, who in people_in(self.seating).items():
            earlier = held.get(who.id, frozenset())
            self.game.check_move(earlier, seat)
            held[who.id] = earlier | {seat}
        phase = self.state.phase if self.state else 0
        return replace(self, held=held, seatings={**self.seatings, phase: self.seating})

    def _playing(self) -> State:
        self.require_open()
        if self.state is None:
            raise Refused("The match has not started yet.")
        return self.state

    def _require_lobby(self) -> None:
        if self.state is not None:
            raise Refused("The match has already started.")
