"""Time, as something that a front end or a test can replace."""

import asyncio
import time
from contextlib import AbstractContextManager, nullcontext


class Clock:
    """Real time. Tests and the arena replace it with a subclass."""

    def now(self) -> float:
        """Seconds since the epoch."""
        return time.time()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    def working(self) -> AbstractContextManager[None]:
        """Marks thinking and commits, which simulated time must not jump over."""
        return nullcontext()
