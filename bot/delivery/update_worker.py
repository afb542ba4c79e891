"""Background sending. Play wakes a worker and never waits for it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import aiohttp
import discord
from tenacity import AsyncRetrying, RetryCallState, wait_chain, wait_fixed

log = logging.getLogger(__name__)

RETRY_DELAYS: tuple[float, ...] = (2, 5, 15)
"""The seconds before each retry. The last repeats. All are short, as nothing is drawn meanwhile."""
OUTAGE_TRIES, FAULT_TRIES = 240, 2
"""Tries for an outage (about an hour) and for our own fault. The next change tries again."""
REQUEST_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)


def is_outage(error: BaseException) -> bool:
    """Whether the same request may well work later."""
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, REQUEST_ERRORS)


class UpdateWorker:
    """Runs `catch_up` until it has seen every wake-up, so a burst of changes costs one pass."""

    def __init__(
        self,
        catch_up: Callable[[], Awaitable[None]],
        on_refused: Callable[[Exception], None] | None = None,
    ) -> None:
        self._catch_up = catch_up
        self._on_refused = on_refused
        self._behind = False
        self._task: asyncio.Task[None] | None = None
        self._alarm: asyncio.TimerHandle | None = None

    def wake(self) -> None:
        self._behind = True
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    def wake_in(self, seconds: float | None) -> None:
        """Wake later, in place of any earlier such request. None only withdraws that one."""
        if self._alarm:
            self._alarm.cancel()
        if seconds is not None:
            self._alarm = asyncio.get_running_loop().call_later(seconds, self.wake)

    async def drained(self, timeout: float | None = None) -> None:
        if self._task and not self._task.done():
            await asyncio.wait([self._task], timeout=timeout)

    def cancel(self) -> None:
        self.wake_in(None)
        if self._task:
            self._task.cancel()

    async def _run(self) -> None:
        while self._behind:
            try:
                await self._pass()
            except Exception:
                # Setting up retries costs more than most passes, so it waits for a failure.
                await asyncio.sleep(RETRY_DELAYS[0])
                await _retrying()(self._pass)

    async def _pass(self) -> None:
        self._behind = False
        try:
            await self._catch_up()
        except (discord.Forbidden, discord.NotFound) as error:
            log.warning("Discord refused a message: %s", error)
            if self._on_refused:
                self._on_refused(error)
        except Exception as error:
            if is_outage(error):
                log.warning("Could not reach Discord: %s", type(error).__name__)
            else:
                log.exception("Could not update a match on Discord")
            raise


def _retrying() -> AsyncRetrying:
    def has_tried_enough(state: RetryCallState) -> bool:
        error = state.outcome and state.outcome.exception()
        return state.attempt_number >= (OUTAGE_TRIES if error and is_outage(error) else FAULT_TRIES)

    return AsyncRetrying(
        wait=wait_chain(*map(wait_fixed, RETRY_DELAYS[1:] or RETRY_DELAYS)),
        stop=has_tried_enough,
        retry_error_callback=lambda _: None,
    )
