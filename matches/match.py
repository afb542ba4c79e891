"""The runner: people, bots and timers all change a match through here."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any, Generic, NamedTuple

from tenacity import (
    AsyncRetrying,
    before_sleep_log,
    retry_if_exception_type,
    retry_if_not_exception_type,
    wait_fixed,
)

from games.core import Action, Event, Game, OptionsT_co, Outcome, Refused, TimeLimit, ViewT_co
from games.player import PlayerFactory
from games.scoring import Leaderboard
from games.seats import Bot, Person, Record, RoleSlot, Seat, Seating, bots_in, seat_of
from matches import attendance, fair_play, pauses
from matches.bot_runner import BotRunner, FailureHook
from matches.clock import Clock
from matches.credit import scorecard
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
)
from matches.seating import Change
from matches.state import MATCH_LIFETIME, STALE, MatchState, Pause
from matches.thinking_lock import ThinkingLock
from storage.match_log import LogRow, MatchLog
from translations import Text

log = logging.getLogger(__name__)

TIMEOUT_RETRY = 10

Watcher = Callable[[Sequence[Event]], None]


class Journal(NamedTuple):
    """Where a match is stored."""

    log: MatchLog
    match_id: int


class Match(Generic[ViewT_co, OptionsT_co]):
    """Validates, applies, commits and then publishes each change, under one lock.

    Whatever a method has returned from is on disk. A `Refused` changes nothing.
    """

    def __init__(
        self,
        current: MatchState[ViewT_co, OptionsT_co],
        make_player: PlayerFactory,
        *,
        journal: Journal | None = None,
        clock: Clock | None = None,
        pace: float = 0,
        elapsed: float = 0,
        thinking_lock: ThinkingLock | None = None,
        on_bot_failure: FailureHook | None = None,
    ) -> None:
        """`pace` is the least time a bot takes over a move; `elapsed` is match time so far."""
        self._current = current
        self._journal = journal
        self._clock = clock or Clock()
        self._elapsed_before = max(elapsed, current.at)
        self._resumed_at: float | None = None
        self._bots = BotRunner(
            self, make_player, self._clock, pace, thinking_lock or ThinkingLock(), on_bot_failure
        )
        self._lock = asyncio.Lock()
        self._views: dict[Seat | None, ViewT_co] = {}
        self._watchers: list[Watcher] = []
        self._timer: tuple[float, asyncio.Task[None]] | None = None
        self._suspended = False
        self._waited_during: TimeLimit | None = None
        self.before_move: Callable[[Person | Bot, Action], Awaitable[None]] | None = None
        """Awaited outside the lock, so that something said earlier can be played first."""
        self.before_timeout: Callable[[], Awaitable[None]] | None = None
        """Awaited when time is up, so that a front end can finish what it is saying."""

    @property
    def game(self) -> Game[Any, ViewT_co, OptionsT_co]:
        return self._current.game

    @property
    def options(self) -> OptionsT_co:
        return self._current.options

    @property
    def leaderboard(self) -> Leaderboard | None:
        return self._current.leaderboard

    @property
    def slots(self) -> Sequence[RoleSlot]:
        return self.game.slots(self.options)

    @property
    def seating(self) -> Seating:
        return self._current.seating

    @property
    def started(self) -> bool:
        return self._current.game_state is not None

    @property
    def outcome(self) -> Outcome | None:
        return self._current.outcome

    @property
    def due(self) -> frozenset[Seat]:
        return self._current.due

    @property
    def awaited(self) -> frozenset[Seat]:
        return self._current.awaited

    @property
    def current_pause(self) -> Pause | None:
        return self._current.pause

    @property
    def phase(self) -> int:
        return self._current.game_state.phase if self._current.game_state else 0

    @property
    def sequence(self) -> int:
        """How many changes have been accepted."""
        return self._current.sequence

    @property
    def elapsed(self) -> float:
        """Match time, which stands still from a shutdown until `resume`."""
        running = 0 if self._resumed_at is None else self._clock.now() - self._resumed_at
        return self._elapsed_before + running

    @property
    def deadline(self) -> float | None:
        """When the countdown ends, in seconds since the epoch."""
        if self._current.deadline is None:
            return None
        since = self._clock.now() if self._resumed_at is None else self._resumed_at
        return since + self._current.deadline - self._elapsed_before

    def idle(self) -> dict[Seat, Person]:
        """The people who have kept the others waiting."""
        return self._current.idle(self.elapsed)

    def stuck(self) -> dict[Seat, Bot]:
        """The bots that keep failing to move."""
        stuck = {*self._bots.stuck, self._paused_for}
        return {seat: bot for seat, bot in bots_in(self.seating).items() if bot in stuck}

    def regulars(self) -> list[int]:
        """The people who were dealt in or have played long enough to count as if they were."""
        return fair_play.regulars(self._current)

    def just_replaced(self) -> dict[Seat, Person]:
        return fair_play.just_replaced(self._current)

    @property
    def people(self) -> Mapping[int, Person]:
        """Everyone who has had a seat since the deal, in the order they came."""
        return self._current.people

    @property
    def barred(self) -> Sequence[Person]:
        return self._current.barred

    def seats_held(self, person_id: int) -> frozenset[Seat]:
        return self._current.held.get(person_id, frozenset())

    def is_passer_by(self, person_id: int) -> bool:
        return self._current.is_passer_by(person_id)

    def side_of(self, seat: Seat) -> str:
        return fair_play.side_of(self._current, seat)

    def rival_of(self, seat: Seat) -> str | None:
        """The other team, in a contest between two."""
        rivals = (other for other in self.seating if self.side_of(other) != self.side_of(seat))
        return next((other.team for other in rivals if other.team != seat.team), None)

    def is_walkover(self) -> bool:
        return fair_play.is_walkover(self._current)

    def unseen(self) -> set[int]:
        """The people who may have walked away before the deal, and so are not to be notified."""
        return attendance.unseen(self._current)

    def penalties(self) -> fair_play.Penalties:
        return fair_play.penalties(self._current)

    def view(self, seat: Seat | None = None) -> ViewT_co:
        """What a seat may know; the public's view by default."""
        if self._current.game_state is None:
            raise Refused(Text("The match has not started yet."))
        # Views are immutable, and each change is drawn by several senders.
        if seat not in self._views:
            self._views[seat] = self.game.view(self._current.game_state, seat)
        return self._views[seat]

    def watch(self, watcher: Watcher) -> None:
        """Call `watcher` after every change, with its events. It must not block."""
        self._watchers.append(watcher)

    def publish(self, events: Sequence[Event]) -> None:
        for watcher in self._watchers:
            watcher(events)

    async def submit(self, who: Person | Bot, action: Action, phase: int | None = None) -> None:
        """Play an action that was chosen during `phase`."""

        def decide(current: MatchState) -> Entry:
            current.require_open()
            seat = self._seat_of(who)
            if phase is not None and phase != self.phase:
                raise Refused(STALE)
            ruled = self.game.referee(current.require_due(seat, action), seat, action)
            return Played(seat=seat, action=ruled)

        if self.before_move:
            await self.before_move(who, action)
        await self._change(decide)

    async def reseat(self, change: Change) -> None:
        await self._change(lambda _: self._seated(change))

    def check_reseat(self, change: Change) -> None:
        """Refuse whatever `reseat` would, and change nothing."""
        self._current.after(self._seated(change), self._current.at)

    async def bar(self, person: Person, change: Change) -> None:
        """Keep a person from sitting down again. `change` takes them out of their seat."""
        await self._change(lambda _: self._seated(change, (*self._barred_but(person.id), person)))

    async def readmit(self, person_id: int) -> None:
        await self._change(lambda _: self._seated(dict, self._barred_but(person_id)))

    async def configure(self, **changes: Any) -> None:
        def decide(current: MatchState) -> Entry:
            options = self.game.options_type.model_validate({**dict(current.options), **changes})
            return Configured(options=options)

        await self._change(decide)

    async def start(self, setup: Record, fill: Change = dict) -> None:
        """Begin play. `fill` has the last word on the seating, in the same commit."""
        await self._change(
            lambda current: Dealt(seating=tuple(fill(current.seating).items()), setup=setup)
        )

    async def pause(self, who: Person) -> None:
        """Stop the countdown and the bots, and refuse moves, for as long as `pauses` allows."""
        await self._change(
            lambda _: Paused(seat=self._seat_of(who), seconds=self.pause_seconds(who))
        )

    def pause_seconds(self, who: Person) -> int:
        """How long a pause by this person could last. `Refused` if they have none left."""
        return pauses.allowed_seconds(self._current, who.id)

    async def call_break(self, who: Person) -> None:
        """Pause for long. A ranked race is finished first, or the break would be time to think."""
        await self._change(lambda _: self.check_break(who))

    def check_break(self, who: Person) -> Paused:
        """The break that this person could call now, or `Refused`."""
        return pauses.break_for(self._current, self._seat_of(who), who.id)

    async def extend(self, who: Person) -> None:
        await self._change(lambda _: self.check_extension(who))

    def check_extension(self, who: Person) -> Extended:
        """The time that this person could add to the countdown now, or `Refused`."""
        return pauses.extension_for(self._current, self._seat_of(who), who.id)

    async def pause_for(self, bot: Bot) -> None:
        """Wait for a person to take a stuck bot's seat. Each countdown waits only once."""

        def decide(current: MatchState) -> Entry:
            if current.time_limit == self._waited_during:
                raise Refused(Text("The players have chosen to play on."))
            self._waited_during = current.time_limit
            return Paused(seat=self._seat_of(bot), seconds=MATCH_LIFETIME)

        with suppress(Refused):
            await self._change(decide)

    async def unpause(self) -> None:
        await self._change(lambda _: Unpaused())

    async def stop(self, *, abandoned: bool = False, by: Collection[int] = ()) -> None:
        """`by` holds the people who want it. Regulars who are behind may take a loss for it."""

        def decide(current: MatchState) -> Entry:
            players = (id_ for id_ in fair_play.regulars(current) if id_ in by)
            seats = (seat_of(current.seating, id_) or min(current.held[id_]) for id_ in players)
            return Stopped(abandoned=abandoned, by=tuple(seats))

        await self._change(decide)

    async def concede(self, who: Person) -> None:
        """Give the match to the other team. Without one, this is a stop that the person wants."""
        if winner := self.rival_of(self._seat_of(who)):
            await self._change(lambda _: Conceded(winner=winner))
        else:
            await self.stop(by=() if self.stuck() else [who.id])

    async def finished(self) -> Outcome:
        """Wait for the match to end."""
        changed = asyncio.Event()
        self.watch(lambda _: changed.set())
        while self.outcome is None:
            await changed.wait()
            changed.clear()
        return self.outcome

    def resume(self) -> None:
        """Start the timer and the bots. A match that was replayed needs this once."""
        if self._suspended:
            return
        if self._resumed_at is None:
            self._resumed_at = self._clock.now()
        self._bots.wake()
        current = self._current
        due_at = current.next_timeout
        if self._timer and (current.outcome or self._timer[0] != due_at):
            self._cancel_timer()
        if not self._timer and not current.outcome:
            self._timer = due_at, asyncio.create_task(self._time_out(due_at))

    async def suspend(self) -> None:
        """Stop thinking and timing, and wait for a commit that is under way."""
        self._suspended = True
        self._bots.cancel_all()
        self._cancel_timer()
        async with self._lock:
            pass

    async def _change(self, decide: Callable[[MatchState], Entry]) -> None:
        # Shielded: whoever asked may be cancelled, but a commit is never cut short.
        commit = asyncio.create_task(self._commit(decide))
        # A refusal that finds its asker gone is no error, so it is marked as seen.
        commit.add_done_callback(lambda done: done.cancelled() or done.exception())
        with self._clock.working():
            await asyncio.shield(commit)

    async def _commit(self, decide: Callable[[MatchState], Entry]) -> None:
        async with self._lock:
            if self._suspended:
                raise Refused(Text("The bot is restarting. Try again in a moment."))
            entry = decide(self._current)
            current, events = self._current.after(entry, max(self.elapsed, self._current.at))
            if self._journal:
                store, match_id = self._journal
                line = LogRow(current.sequence, current.at, entry.model_dump_json())
                if current.outcome:
                    await store.conclude(match_id, line, scorecard(current), self._clock.now())
                else:
                    await store.append(match_id, line)
            self._current, self._views = current, {}
            self.resume()
            self.publish(events)

    async def _time_out(self, due_at: float) -> None:
        def decide(current: MatchState) -> Entry:
            if due_at >= current.abandoned_at:
                return Stopped(abandoned=True)
            if current.pause and due_at == current.next_timeout:
                return Unpaused()
            if due_at == current.deadline:
                return Expired(on_stuck_bot=not current.awaited.isdisjoint(self.stuck()))
            raise Refused(Text("A move came in first."))

        await self._clock.sleep(max(0, due_at - self.elapsed))
        if self.before_timeout:
            await self.before_timeout()
        retrying = AsyncRetrying(
            sleep=self._clock.sleep,
            retry=retry_if_exception_type(Exception) & retry_if_not_exception_type(Refused),
            wait=wait_fixed(TIMEOUT_RETRY),
            before_sleep=before_sleep_log(log, logging.ERROR, exc_info=True),
        )
        with suppress(Refused):
            await retrying(self._change, decide)

    @property
    def _paused_for(self) -> Bot | None:
        pause = self._current.pause
        return pause.by if pause and isinstance(pause.by, Bot) else None

    def _seated(self, change: Change, barred: tuple[Person, ...] | None = None) -> Seated:
        current = self._current
        current.require_open()
        seating = change(current.seating)
        if current.game_state:
            fair_play.check_team_changes(current, seating)
        if current.game_state and not self._paused_for:
            self.game.check_seating(current.game_state, seating)
        return Seated(seating=tuple(seating.items()), barred=barred)

    def _barred_but(self, person_id: int) -> tuple[Person, ...]:
        return tuple(who for who in self.barred if who.id != person_id)

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer[1].cancel()
            self._timer = None

    def _seat_of(self, who: Person | Bot) -> Seat:
        if isinstance(who, Person):
            seat = seat_of(self.seating, who.id)
        else:
            seat = next((seat for seat, other in self.seating.items() if other == who), None)
        if seat is None:
            raise Refused(Text("You're not playing in this match. Press Menu to join."))
        return seat
