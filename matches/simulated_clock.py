"""Time that jumps ahead whenever everyone is waiting."""

import asyncio
import heapq
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from matches.clock import Clock

SETTLING_STEPS = 10
"""Turns of the event loop within which a task that is not waiting starts work or sleeps."""


class SimulatedClock(Clock):
    """For one match with no people in it. Thinking takes no time, however long a model needs."""

    def __init__(self) -> None:
        self._time = 0.0
        self._order = count()
        self._sleepers: list[tuple[float, int, asyncio.Future[None]]] = []
        self._workers = 0
        self._tick: asyncio.Handle | None = None

    def now(self) -> float:
        return self._time

    async def sleep(self, seconds: float) -> None:
        alarm = asyncio.get_running_loop().create_future()
        heapq.heappush(self._sleepers, (self._time + max(seconds, 0), next(self._order), alarm))
        self._settle()
        await alarm

    @contextmanager
    def working(self) -> Iterator[None]:
        self._workers += 1
        try:
            yield
        finally:
            self._workers -= 1
            self._settle()

    def _settle(self, steps: int = SETTLING_STEPS) -> None:
        """Wake the next sleeper, once nothing has stirred for `steps` turns of the loop."""
        if self._tick:
            self._tick.cancel()
        if self._workers or not self._sleepers:
            return
        if steps == 0:
            at, _, alarm = heapq.heappop(self._sleepers)
            if not alarm.cancelled():
                self._time = at
                alarm.set_result(None)
        steps = steps - 1 if steps else SETTLING_STEPS
        self._tick = asyncio.get_running_loop().call_soon(self._settle, steps)
