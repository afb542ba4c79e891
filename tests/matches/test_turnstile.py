import asyncio

from matches.turnstile import Turnstile
from tests.scripted import settle


async def think(turnstile, inside, until):
    async with turnstile.turn():
        inside.append(until)
        await until.wait()


async def test_one_thinks_at_a_time_unless_it_overruns(monkeypatch):
    for hold, expected in ((1000, 1), (0, 2)):
        monkeypatch.setattr("matches.turnstile.LONGEST_HOLD", hold)
        turnstile, inside, done = Turnstile(), [], asyncio.Event()
        both = asyncio.gather(*(think(turnstile, inside, done) for _ in range(2)))
        await settle()
        assert len(inside) == expected
        done.set()
        await both
