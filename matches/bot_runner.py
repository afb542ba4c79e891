"""The AI players of one match, each thinking in a short-lived task."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol

from tenacity import AsyncRetrying, RetryCallState, retry_if_exception_type, wait_exponential

from games.core import Action, AnyGame, Event, Refused, View
from games.player import Player, PlayerFactory, Wait
from games.seats import LOCAL, Bot, Seat, Seating, bots_in
from matches.clock import Clock
from matches.events import Stuck
from matches.thinking_lock import ThinkingLock
from translations import ENGLISH, set_language

log = logging.getLogger(__name__)

STUCK_AFTER = 3
"""The failed attempts after which players are told that a bot cannot move."""
MAX_BACK_OFF = 60

FailureHook = Callable[[Bot, View, Exception], Action | None]
"""Called when a bot's player raises, in place of a retry. It returns a move to play, or None."""


class RunningMatch(Protocol):
    """The part of a `Match` that its bots use."""

    @property
    def game(self) -> AnyGame: ...
    @property
    def seating(self) -> Seating: ...
    @property
    def due(self) -> frozenset[Seat]: ...
    @property
    def phase(self) -> int: ...
    @property
    def sequence(self) -> int: ...
    def view(self, seat: Seat) -> View: ...
    def publish(self, events: Sequence[Event]) -> None: ...
    async def submit(self, who: Bot, action: Action, phase: int) -> None: ...


@dataclass(frozen=True)
class _BotTask:
    bot: Bot
    phase: int
    task: asyncio.Task[None]


class BotRunner:
    """Asks each bot that is due for its move, and submits it."""

    def __init__(
        self,
        match: RunningMatch,
        make_player: PlayerFactory,
        clock: Clock,
        pace: float,
        thinking_lock: ThinkingLock,
        on_failure: FailureHook | None,
    ) -> None:
        self.stuck: set[Bot] = set()
        """The bots that keep failing to move."""
        self._match = match
        self._make_player = make_player
        self._clock = clock
        self._pace = pace
        self._thinking_lock = thinking_lock
        self._on_failure = on_failure
        self._players: dict[Bot, Player[Any]] = {}
        self._tasks: dict[Seat, _BotTask] = {}
        self._waits: dict[Seat, Wait] = {}

    def wake(self) -> None:
        """Cancel stale thinking, and ask every bot that is due and not already thinking."""
        match, due = self._match, self._match.due
        wanted = {seat: bot for seat, bot in bots_in(match.seating).items() if seat in due}
        for seat, running in list(self._tasks.items()):
            is_current = running.bot == wanted.get(seat) and running.phase == match.phase
            if running.task.done() or not is_current or self._is_wait_over(seat):
                self._tasks.pop(seat).task.cancel()
                self._waits.pop(seat, None)
        for seat, bot in wanted.items():
            if seat not in self._tasks:
                task = asyncio.create_task(self._think(seat, bot))
                self._tasks[seat] = _BotTask(bot, match.phase, task)

    def cancel_all(self) -> None:
        for running in self._tasks.values():
            running.task.cancel()
        self._tasks.clear()
        self._waits.clear()

    def _is_wait_over(self, seat: Seat) -> bool:
        wait = self._waits.get(seat)
        return bool(wait and wait.until and wait.until(self._match.view(seat)))

    async def _think(self, seat: Seat, bot: Bot) -> None:
        set_language(ENGLISH)  # Prompts and logs must not follow whoever moved last.
        # A fault, such as a full disk, must not cost the match, so a bot never stops trying.
        retrying = AsyncRetrying(
            sleep=self._clock.sleep,
            retry=retry_if_exception_type(Exception),
            wait=wait_exponential(max=MAX_BACK_OFF),
            before_sleep=partial(self._note_failure, bot),
        )
        await retrying(self._move_until_settled, seat, bot)

    async def _move_until_settled(self, seat: Seat, bot: Bot) -> None:
        """Ask the bot again for as long as the match changes while it is being asked."""
        seen = None
        while seen != self._match.sequence:
            seen = self._match.sequence
            try:
                await self._move(seat, bot)
            except Refused:
                if seen == self._match.sequence:
                    raise

    def _note_failure(self, bot: Bot, attempt: RetryCallState) -> None:
        error = attempt.outcome.exception() if attempt.outcome else None
        if attempt.attempt_number == 1 and isinstance(error, Refused):
            log.warning("%s could not move, and keeps trying: %s", bot.name, error)
        elif attempt.attempt_number == 1:
            log.error("%s could not move, and keeps trying", bot.name, exc_info=error)
        if attempt.attempt_number >= STUCK_AFTER:
            self.stuck.add(bot)
        if attempt.attempt_number == STUCK_AFTER:
            self._match.publish([Stuck(bot)])

    async def _move(self, seat: Seat, bot: Bot) -> None:
        if bot not in self._players:
            self._players[bot] = self._make_player(self._match.game, bot)
        while True:
            view, asked_at = self._match.view(seat), self._clock.now()
            with self._clock.working():
                async with self._thinking_lock.held() if bot.model == LOCAL else nullcontext():
                    action = await self._ask(bot, view)
            if not isinstance(action, Wait):
                break
            self._waits[seat] = action
            if not self._is_wait_over(seat):
                await self._clock.sleep(action.seconds)
            del self._waits[seat]
        if action is None:
            return
        self.stuck.discard(bot)
        pause = asked_at + self._match.game.bot_pause(view, action, self._pace) - self._clock.now()
        if pause > 0:
            await self._clock.sleep(pause)
        await self._match.submit(bot, action, view.phase)

    async def _ask(self, bot: Bot, view: View) -> Action | Wait | None:
        try:
            return await self._players[bot].act(view)
        except Exception as error:
            if self._on_failure is None:
                raise
            return self._on_failure(bot, view, error)
