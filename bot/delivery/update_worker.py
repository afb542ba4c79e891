"""Background sending. Play pokes a lane and never waits for it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from itertools import islice

import aiohttp
import discord

log = logging.getLogger(__name__)

RETRY_DELAYS = (2, 5, *[15] * 240)
"""Never long, as nothing is drawn while a lane waits. After an hour, the next change tries."""
REQUEST_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)


def is_outage(error: Exception) -> bool:
    """Whether the same request may well work later."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, REQUEST_ERRORS)


class UpdateWorker:
    """Runs `catch_up` until it has seen every poke, so a burst of changes costs one pass."""

    def __init__(self, catch_up: Callable[[], Awaitable[None]]) -> None:
        self._catch_up = catch_up
        self._behind = False
        self._task: asyncio.Task[None] | None = None

    def wake(self) -> None:
        self._behind = True
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    async def drained(self, timeout: float | None = None) -> None:
        if self._task:
            await asyncio.wait([self._task], timeout=timeout)

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()

    async def _run(self) -> None:
        delays: Iterator[int] = iter(RETRY_DELAYS)
        while self._behind:
            self._behind = False
            try:
                await self._catch_up()
            except (discord.Forbidden, discord.NotFound) as error:
                log.warning("Discord refused a message: %s", error)
            except Exception as error:
                if is_outage(error):
                    log.warning("Could not reach Discord: %s", type(error).__name__)
                else:
                    log.exception("Could not update a match on Discord")
                    delays = islice(delays, 2)
                if delay := next(delays, 0):
                    await asyncio.sleep(delay)
                    self._behind = True
