"""Lets one built-in bot think at a time.

More threads would add no speed and would crowd out the event loop. And in turn, the bots of a
seeded match always speak in the same order.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

LONGEST_HOLD = 2
"""Seconds. A bot that takes longer is waiting for a download, and must not hold up the rest."""


class ThinkingLock:
    """A lock that built-in bots hold while they think, and that lets go of a slow one."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def held(self) -> AsyncIterator[None]:
        def release() -> None:
            if not overrun.cancelled():
                overrun.cancel()
                self._lock.release()

        await self._lock.acquire()
        overrun = asyncio.get_running_loop().call_later(LONGEST_HOLD, release)
        try:
            yield
        finally:
            release()
