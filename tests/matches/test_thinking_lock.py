import asyncio

from matches.thinking_lock import ThinkingLock
from simulators.scripted_players import settle


async def think(thinking_lock, inside, until):
    async with thinking_lock.held():
        inside.append(until)
        await until.wait()


async def test_one_thinks_at_a_time_unless_it_overruns(monkeypatch):
    for hold, expected in ((1000, 1), (0, 2)):
        monkeypatch.setattr("matches.thinking_lock.LONGEST_HOLD", hold)
        thinking_lock, inside, done = ThinkingLock(), [], asyncio.Event()
        both = asyncio.gather(*(think(thinking_lock, inside, done) for _ in range(2)))
        await settle()
        assert len(inside) == expected
        done.set()
        await both
