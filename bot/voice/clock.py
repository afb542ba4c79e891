"""The time by which sound is received and played. The simulator replaces both functions."""

import asyncio
from time import perf_counter

from bot.voice.audio import FRAME_SECONDS


def now() -> float:
    return perf_counter()


async def next_frame() -> None:
    await asyncio.sleep(FRAME_SECONDS)
