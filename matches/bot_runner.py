"""The AI players of one match, each thinking in a short-lived task."""

import asyncio
import logging
from contextlib import nullcontext
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from games.core import Refused
from games.player import Player, PlayerFactory, Wait
from games.seats import LOCAL, Bot, Seat, bots_in
from matches.clock import Clock
from matches.state import Stuck
from matches.thinking_lock import ThinkingLock

if TYPE_CHECKING:
    from matches.match import Match

log = logging.getLogger(__name__)

STUCK_AT, MAX_BACK_OFF = 4, 60


@dataclass(frozen=True)
class _Thought:
    bot: Bot
    phase: int
    task: asyncio.Task[None]


class BotRunner:
    def __init__(
        self,
        match: "Match",
        make_player: PlayerFactory,
        clock: Clock,
        pace: float,
        thinking_lock: ThinkingLock,
    ) -> None:
        self._match = match
        self._make_player = make_player
        self._clock = clock
        self._pace = pace
        self._thinking_lock = thinking_lock
        self._players: dict[Bot, Player[Any]] = {}
        self._thoughts: dict[Seat, _Thought] = {}

    def wake(self) -> None:
        """Cancel stale thinking, and ask every bot that is due and not already thinking."""
        match, due = self._match, self._match.due
        wanted = {seat: bot for seat, bot in bots_in(match.seating).items() if seat in due}
        for seat, thought in list(self._thoughts.items()):
            is_current = thought.bot == wanted.get(seat) and thought.phase == match.phase
            if thought.task.done() or not is_current:
                self._thoughts.pop(seat).task.cancel()
        for seat, bot in wanted.items():
            if seat not in self._thoughts:
                task = asyncio.create_task(self._think(seat, bot))
                self._thoughts[seat] = _Thought(bot, match.phase, task)

    def dismiss(self) -> None:
        for thought in self._thoughts.values():
            thought.task.cancel()
        self._thoughts.clear()

    async def _think(self, seat: Seat, bot: Bot) -> None:
        seen, back_off = None, 1
        while seen != self._match.sequence:
            seen = self._match.sequence
            try:
                await self._move(seat, bot)
            except Exception as error:
                if isinstance(error, Refused) and seen != self._match.sequence:
                    continue
                # A fault, such as a full disk, must not cost the match: keep trying.
                if back_off == 1 and isinstance(error, Refused):
                    log.warning("%s could not move, and keeps trying: %s", bot.name, error)
                elif back_off == 1:
                    log.exception("%s could not move, and keeps trying", bot.name)
                elif back_off == STUCK_AT:
                    self._match.publish([Stuck(bot)])
                await self._clock.sleep(back_off)
                seen, back_off = None, min(back_off * 2, MAX_BACK_OFF)

    async def _move(self, seat: Seat, bot: Bot) -> None:
        if bot not in self._players:
            self._players[bot] = self._make_player(self._match.game, bot)
        while True:
            view, asked_at = self._match.view(seat), self._clock.now()
            with self._clock.working():
                async with self._thinking_lock.held() if bot.model == LOCAL else nullcontext():
                    action = await self._players[bot].act(view)
            if not isinstance(action, Wait):
                break
            await self._clock.sleep(action.seconds)
        if action is None:
            return
        pause = asked_at + self._match.game.bot_pause(view, action, self._pace) - self._clock.now()
        if pause > 0:
            await self._clock.sleep(pause)
        await self._match.submit(bot, action, view.phase)
