"""A match as an immutable value, rebuilt by replaying its log."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, NamedTuple, Self, cast

from games.core import (
    ABANDONED,
    CONCEDED,
    STOPPED,
    Action,
    Event,
    Game,
    OptionsT_co,
    Outcome,
    Refused,
    State,
    Step,
    TimeLimit,
    ViewT_co,
)
from games.scoring import Leaderboard
from games.seat_names import slot_name
from games.seats import Bot, Person, Record, Seat, Seating, identity, people_in, seat_of
from matches.entries import (
    Conceded,
    Configured,
    Dealt,
    Entry,
    Expired,
    Extended,
    Paused,
    Played,
    Seated,
    Stopped,
    Unpaused,
    parse_entry,
)
from matches.events import Concession, FellBack, PauseAsked, PauseChanged, SeatChanged, TimeAdded
from storage.match_log import LogRow
from translations import Text

IDLE_AFTER = 180
LOBBY_LIFETIME = 30 * 60
MATCH_LIFETIME = 2 * 60 * 60
STALE = Text("Too late: the game has just moved on. Take another look.")


class Pause(NamedTuple):
    """A pause that is under way."""

    by: Person | Bot
    began: float
    seconds: int
    """After this long it ends by itself."""
    time_left: float | None
    """On the countdown, if there is one."""


@dataclass(frozen=True)
class MatchState(Generic[ViewT_co, OptionsT_co]):
    """A match after some entries of its log: its seating, its game and its timers."""

    game: Game[Any, ViewT_co, OptionsT_co]
    options: OptionsT_co
    seating: Seating = field(default_factory=dict)
    game_state: State | None = None
    outcome: Outcome | None = None
    sequence: int = 0
    at: float = 0
    """Match time of the last entry."""
    last_activity: float = 0
    time_limit: TimeLimit | None = None
    deadline: float | None = None
    pause: Pause | None = None
    """While there is one, nobody is due and there is no deadline."""
    next_pause: Pause | None = None
    """One that is waiting for a race against the clock to end."""
    paused_time: Mapping[int | str, float] = field(default_factory=dict)
    """How long each player's pauses have lasted in all."""
    extra_seconds: int = 0
    """What has been added to the countdown in force."""
    extended_by: tuple[str, ...] = ()
    """The side that made each extension."""
    barred: tuple[Person, ...] = ()
    """Who has been removed, and may not sit down again."""
    stopped_clock: tuple[int | str, ...] = ()
    """Who made each pause that gave time to think."""
    paused_in_phase: tuple[int | str, ...] = ()
    """Who made each pause since play last moved on."""
    held: Mapping[int, frozenset[Seat]] = field(default_factory=dict)
    """The seats that each person has had since the deal, or since they changed team."""
    waited: Mapping[int, float] = field(default_factory=dict)
    """How long each person has been awaited since they last moved."""
    talkers: frozenset[int] = frozenset()
    """Who has talked in this phase. That counts as their move once play goes on."""
    phase_began: float = 0
    people: Mapping[int, Person] = field(default_factory=dict)
    """Everyone who has had a seat since the deal, in the order they came."""
    moves: frozenset[tuple[int, Seat]] = frozenset()
    """Each person who has made a move other than talk, and from which seat."""
    first_awaited: Mapping[int, int] = field(default_factory=dict)
    """The phase in which play first waited for each person."""
    first_acted: Mapping[int, int] = field(default_factory=dict)
    """The phase in which each person first moved or talked."""
    dealt: Seating = field(default_factory=dict)
    """The seating at the deal."""
    arrivals: Mapping[int, State] = field(default_factory=dict)
    """The game as it stood when each person first took a seat that they were not dealt."""
    stopped_by: tuple[Seat, ...] = ()
    lost_turn_to_fault: bool = False
    """A turn ran out while a bot could not move."""
    fell_back: frozenset[str] = frozenset()
    events: tuple[Event, ...] = ()
    """What has happened in play, for the players' tallies."""
    seatings: Mapping[int, Seating] = field(default_factory=dict)
    """Each seating since the deal, by the phase in which it began."""

    @classmethod
    def replay(cls, game: Game[Any, ViewT_co, OptionsT_co], lines: Iterable[LogRow] = ()) -> Self:
        after = cls(game, game.options_type())
        for line in lines:
            after, _ = after.after(parse_entry(game, line.entry), line.at)
        return after

    @property
    def leaderboard(self) -> Leaderboard | None:
        """The leaderboard that the match counts for, if any."""
        return None if self.options.casual else self.game.leaderboard_for(self.options)

    @property
    def due(self) -> frozenset[Seat]:
        state = self._running
        return self.game.due(state) if state else frozenset()

    @property
    def awaited(self) -> frozenset[Seat]:
        state = self._running
        return self.game.awaited(state) if state else frozenset()

    @property
    def is_timing_thought(self) -> bool:
        return bool(self.time_limit and self.time_limit.limits_thought)

    @property
    def next_timeout(self) -> float:
        """When the pause or the countdown runs out, or else when the match is given up."""
        if self.pause:
            return self.pause.began + self.pause.seconds
        return self.abandoned_at if self.deadline is None else self.deadline

    @property
    def _running(self) -> State | None:
        return None if self.outcome or self.pause else self.game_state

    @property
    def abandoned_at(self) -> float:
        return self.last_activity + (MATCH_LIFETIME if self.game_state else LOBBY_LIFETIME)

    def waited_until(self, now: float) -> dict[int, float]:
        awaited = self.awaited
        return dict(self.waited) | {
            who.id: self.waited.get(who.id, 0) + (now - self.at if seat in awaited else 0)
            for seat, who in people_in(self.seating).items()
        }

    def idle(self, now: float) -> dict[Seat, Person]:
        """The people who have kept the others waiting."""
        waited, people = self.waited_until(now), people_in(self.seating)
        allowed = self.time_limit.seconds + self.extra_seconds if self.time_limit else 0
        patience = max(IDLE_AFTER, allowed)
        return {seat: who for seat, who in people.items() if waited[who.id] >= patience}

    def has_played(self, person_id: int) -> bool:
        """Whether they were dealt in or have moved, and so are more than a spectator in a seat."""
        has_moved = any(mover == person_id for mover, _ in self.moves)
        is_unseen = self.people[person_id].carried and person_id not in self.first_acted
        return has_moved or (seat_of(self.dealt, person_id) is not None and not is_unseen)

    def is_passer_by(self, person_id: int) -> bool:
        """Whether they were not dealt in and have yet to move."""
        has_moved = any(mover == person_id for mover, _ in self.moves)
        return not (has_moved or seat_of(self.dealt, person_id))

    def require_due(self, seat: Seat, action: Action) -> State:
        state = self._playing()
        if seat not in self.due and not action.is_out_of_turn:
            raise Refused(Text("It's not your turn."))
        return state

    def require_open(self) -> None:
        if self.outcome:
            raise Refused(Text("This match is over."))

    def after(self, entry: Entry, at: float) -> tuple[Self, Sequence[Event]]:
        """The state once `entry` is accepted at match time `at`, or `Refused`."""
        after, events = self._after(entry, at)
        waiting = after.next_pause
        if waiting is None or after.pause or after.outcome or after.is_timing_thought:
            return after, events
        after = replace(after, next_pause=None)._pause(waiting.by, waiting.seconds)
        return after, [*events, PauseChanged()]

    def _after(self, entry: Entry, at: float) -> tuple[Self, Sequence[Event]]:
        self.require_open()
        after = replace(self, sequence=self.sequence + 1, at=at, waited=self.waited_until(at))
        match entry:
            case Seated(seating=seats, barred=barred):
                after = after if barred is None else replace(after, barred=barred)
                return after._reseat(dict(seats))
            case Configured(options=options):
                self._require_lobby()
                return replace(after, options=cast(OptionsT_co, options), last_activity=at), ()
            case Dealt(seating=seats, setup=setup):
                return replace(after, seating=dict(seats))._deal(setup)
            case Played():
                return after._play(entry)
            case Expired(on_stuck_bot=on_stuck_bot):
                before, after = self._playing(), after._with_attendance()
                later, events = self.game.expire(before)
                if on_stuck_bot and later.phase != before.phase:
                    after = replace(after, lost_turn_to_fault=True)
                return after._step((later, events))
            case Extended():
                return after._extend(entry)
            case Paused(seat=seat, seconds=seconds, after_race=True):
                waiting = Pause(self.seating[seat], at, seconds, None)
                return replace(after, next_pause=waiting), [PauseAsked(waiting.by)]
            case Paused(seat=seat, seconds=seconds):
                return after._pause(self.seating[seat], seconds), [PauseChanged()]
            case Unpaused():
                return after._unpause(), [PauseChanged()]
            case Stopped(abandoned=abandoned, by=by):
                after = replace(after, stopped_by=by, pause=None)
                outcome = ABANDONED if abandoned else STOPPED
                state = self.game_state and replace(self.game_state, outcome=outcome)
                return replace(after, game_state=state, outcome=outcome, deadline=None), ()
            case Conceded(winner=winner):
                assert self.game_state is not None
                outcome = Outcome(CONCEDED, frozenset({winner}))
                return after._step(
                    (replace(self.game_state, outcome=outcome), [Concession(winner)])
                )

    def _extend(self, entry: Extended) -> tuple[Self, Sequence[Event]]:
        assert self.deadline is not None
        after = replace(
            self,
            deadline=self.deadline + entry.seconds,
            extra_seconds=self.extra_seconds + entry.seconds,
            extended_by=(*self.extended_by, self.game.side(entry.seat)),
        )
        return after, [TimeAdded(self.seating[entry.seat], entry.seconds)]

    def _pause(self, who: Person | Bot, seconds: int) -> Self:
        self._playing()
        time_left = None if self.deadline is None else max(0, self.deadline - self.at)
        return replace(
            self,
            pause=Pause(who, self.at, seconds, time_left),
            deadline=None,
            stopped_clock=self.stopped_clock + (identity(who),) * self.is_timing_thought,
            paused_in_phase=(*self.paused_in_phase, identity(who)),
            last_activity=self.at,
        )

    def _unpause(self) -> Self:
        if self.pause is None:
            raise Refused(Text("The match is not paused."))
        time_left, by = self.pause.time_left, identity(self.pause.by)
        in_all = self.paused_time.get(by, 0) + self.at - self.pause.began
        return replace(
            self,
            pause=None,
            paused_time={**self.paused_time, by: in_all},
            deadline=None if time_left is None else self.at + time_left,
            phase_began=self.at - max(0, self.pause.began - self.phase_began),
        )

    def _reseat(self, seating: Seating) -> tuple[Self, Sequence[Event]]:
        if any(seat_of(seating, who.id) for who in self.barred):
            raise Refused(Text("You were removed from this match. The host can let you back in."))
        after = replace(self, seating=seating)
        if self.game_state is None:
            return replace(after, last_activity=self.at), ()
        after = after._with_checked_seats()
        moved = {id_ for id_, seats in after.held.items() if seats != self.held.get(id_)}
        if newly := dict.fromkeys(moved - self.arrivals.keys(), self.game_state):
            after = replace(after, arrivals={**self.arrivals, **newly}, last_activity=self.at)
        after, events = after._step(self.game.reseated(replace(self.game_state, seating=seating)))
        if changed_team := [
            id_ for id_, seats in self.held.items() if not seats <= after.held[id_]
        ]:
            anew = dict.fromkeys(changed_team, self.game_state)
            after = replace(after, arrivals={**after.arrivals, **anew})
        changes = [
            SeatChanged(seat, self.seating.get(seat), seating.get(seat))
            for seat in {**self.seating, **seating}
            if getattr(self.seating.get(seat), "name", None)
            != getattr(seating.get(seat), "name", None)
        ]
        return after, [*changes, *events]

    def _deal(self, setup: Record) -> tuple[Self, Sequence[Event]]:
        self._require_lobby()
        after = replace(self._with_checked_seats(), last_activity=self.at, dealt=self.seating)
        return after._step((self.game.begin(setup, self.options, self.seating), ()))

    def _play(self, entry: Played) -> tuple[Self, Sequence[Event]]:
        before = self.require_due(entry.seat, entry.action)
        state, events = self.game.apply(before, entry.seat, entry.action)
        who, after = self.seating[entry.seat], self._with_attendance(entry.seat)
        if isinstance(who, Person) and entry.action.is_talk:
            waited = {**self.waited, who.id: min(self.waited[who.id], self.at - self.phase_began)}
            after = replace(after, waited=waited, talkers=self.talkers | {who.id})
        elif isinstance(who, Person):
            waited, moves = {**self.waited, who.id: 0}, self.moves | {(who.id, entry.seat)}
            after = replace(after, waited=waited, moves=moves, last_activity=self.at)
        elif not people_in(self.seating):
            after = replace(after, last_activity=self.at)
        if entry.action.fallback and who.name not in self.fell_back:
            after = replace(after, fell_back=self.fell_back | {who.name})
            events = [FellBack(who, entry.action.fallback), *events]
        return after._step((state, events))

    def _with_attendance(self, mover: Seat | None = None) -> Self:
        phase, people = self._playing().phase, people_in(self.seating)
        awaited = {people[seat].id: phase for seat in self.awaited & people.keys()}
        acted = {people[mover].id: phase} if mover and mover in people else {}
        return replace(
            self,
            first_awaited={**awaited, **self.first_awaited},
            first_acted={**acted, **self.first_acted},
        )

    def _step(self, step: Step[State]) -> tuple[Self, Sequence[Event]]:
        state, events = step
        limit = None if state.outcome else self.game.time_limit(state)
        deadline = self.deadline if limit == self.time_limit else limit and self.at + limit.seconds
        pause = None if state.outcome else self.pause
        if pause and limit != self.time_limit:
            # A change of seats has begun another countdown, which waits for the pause to end.
            deadline, pause = None, pause._replace(time_left=limit and limit.seconds)
        after = replace(
            self,
            pause=pause,
            game_state=state,
            outcome=state.outcome,
            time_limit=limit,
            extra_seconds=self.extra_seconds if limit == self.time_limit else 0,
            deadline=deadline,
            events=(*self.events, *events),
        )
        if self.game_state and state.phase == self.game_state.phase:
            return after, events
        # Talking or leaving a seat clears a person's waiting time only at a new phase. Otherwise
        # either could stall the match for ever.
        silent = {who.id for who in people_in(self.seating).values()} - self.talkers
        return replace(
            after,
            waited={id_: seconds for id_, seconds in self.waited.items() if id_ in silent},
            talkers=frozenset(),
            paused_in_phase=(),
            phase_began=self.at,
            last_activity=self.at if self.talkers else self.last_activity,
        ), events

    def _with_checked_seats(self) -> Self:
        for slot in self.game.slots(self.options):
            if slot.is_short(self.seating):
                raise Refused(Text("This seat needs a player: {seat}.", seat=slot_name(slot)))
        held, people = dict(self.held), dict(self.people)
        for seat, who in people_in(self.seating).items():
            earlier = held.get(who.id, frozenset())
            self.game.check_move(earlier, seat)
            held[who.id] = frozenset(own for own in (*earlier, seat) if own.team == seat.team)
            people[who.id] = who
        phase = self.game_state.phase if self.game_state else 0
        return replace(
            self, held=held, people=people, seatings={**self.seatings, phase: self.seating}
        )

    def _playing(self) -> State:
        self.require_open()
        if self.game_state is None:
            raise Refused(Text("The match has not started yet."))
        if self.pause:
            raise Refused(Text("The match is paused. Press Resume on the board."))
        return self.game_state

    def _require_lobby(self) -> None:
        if self.game_state is not None:
            raise Refused(Text("The match has already started."))
