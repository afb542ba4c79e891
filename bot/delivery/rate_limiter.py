"""Shares out Discord's global request limit. discord.py only reacts once it is exceeded."""

import asyncio
import heapq
import math
from enum import IntEnum
from itertools import count

BURST = 5
TALK_PATIENCE = 30
"""The seconds after which talk that is still queueing is dropped."""


class Priority(IntEnum):
    """How urgent a request is. The lowest number goes first."""

    PLAY = 0
    """Boards, keys and pings: people cannot go on without them."""
    UPDATE = 1
    """A newer version of a DM, which its owner can also get by pressing a button."""
    GAME_TALK = 2
    """Talk that is part of the game, such as a Taboo bot's guess."""
    TALK = 3


class RateLimiter:
    """Spaces requests out, most urgent first. Replies to interactions are exempt."""

    def __init__(self, per_second: float) -> None:
        self._gap = 1 / per_second
        self._free_at = -math.inf
        self._waiting: list[tuple[Priority, int, asyncio.Future[None]]] = []
        self._arrivals = count()
        self._timer: asyncio.TimerHandle | None = None

    @property
    def congested(self) -> bool:
        return len(self._waiting) * self._gap > 1

    async def acquire(self, priority: Priority = Priority.PLAY) -> bool:
        """Wait to make one request. Returns False for talk that has waited too long to matter."""
        loop = asyncio.get_running_loop()
        if not self._waiting and self._take(loop.time()):
            return True
        granted = loop.create_future()
        heapq.heappush(self._waiting, (priority, next(self._arrivals), granted))
        if self._timer is None:
            self._release()
        try:
            await asyncio.wait_for(granted, None if priority <= Priority.UPDATE else TALK_PATIENCE)
        except TimeoutError:
            self._waiting = sorted(entry for entry in self._waiting if not entry[2].done())
            return False
        return True

    def _take(self, now: float) -> bool:
        """Use up one request, if the limit allows one now."""
        if self._free_at > now:
            return False
        self._free_at = max(self._free_at, now - (BURST - 1) * self._gap) + self._gap
        return True

    def _release(self, earliest: float = 0) -> None:
        loop = asyncio.get_running_loop()
        now = max(loop.time(), earliest)  # A timer can fire a tick before its time.
        while self._waiting and (self._waiting[0][2].done() or self._take(now)):
            granted = heapq.heappop(self._waiting)[2]
            if not granted.done():
                granted.set_result(None)
        next_at = self._free_at
        self._timer = loop.call_at(next_at, self._release, next_at) if self._waiting else None
