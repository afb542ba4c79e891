"""The time by which sound is received and played. The simulator replaces these functions."""

import asyncio
from collections.abc import Collection
from time import perf_counter

from bot.voice.audio import FRAME_SECONDS


def now() -> float:
    return perf_counter()


async def next_frame() -> None:
    await asyncio.sleep(FRAME_SECONDS)


async def wait(tasks: Collection[asyncio.Future[None]], seconds: float) -> None:
    """Wait for some tasks to finish, for so many seconds at most."""
    await asyncio.wait(tasks, timeout=seconds)
