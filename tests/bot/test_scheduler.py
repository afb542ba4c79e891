"""Timers through restarts, downtime and daylight saving."""

import asyncio
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.delivery.rest import RolePing
from bot.scheduler import Job
from storage.timers import Timer, TimerStore

pytestmark = pytest.mark.usefixtures("long_waits")
HOUR, DAY = 3600, 86400


def in_an_hour(night, **details):
    local = datetime.fromtimestamp(night.bot.clock.now() + HOUR, UTC).replace(tzinfo=None)
    return Timer(night.guild.id, "test", 1, local, "UTC")._replace(**details)


def listen(night, calls):
    async def run(_, timer):
        calls.append(("run", timer.local))

    async def missed(_, timer):
        calls.append(("missed", timer.local))

    night.bot.scheduler.jobs["test"] = Job(run, HOUR, missed)


async def wake(night):
    """Joining a server makes the bot look at its timers, in a task that simcord owns."""
    night.env.create_guild("Another")
    await night.env.settle()


async def test_a_timer_runs_once_across_restarts(night):
    calls, timer = [], in_an_hour(night)
    await night.bot.scheduler.timers.put(timer)
    for _ in range(3):
        await night.restart()
        listen(night, calls)
        await night.env.advance_time(HOUR * 0.6)
    assert calls == [("run", timer.local)]


@pytest.mark.parametrize(("late", "result"), [(HOUR / 2, "run"), (2 * HOUR, "missed")])
async def test_after_days_down_only_the_last_repeat_is_considered(night, late, result):
    calls, first = [], in_an_hour(night, every_days=1)
    last = first.local - timedelta(seconds=HOUR + late)
    await night.bot.scheduler.timers.put(first._replace(local=last - timedelta(days=5)))
    listen(night, calls)
    await wake(night)
    assert calls == [(result, last)]
    await night.env.advance_time(DAY)
    assert calls[1:] == [("run", last + timedelta(days=1))]


async def test_a_server_of_another_shard_is_left_to_its_process(night):
    calls, foreign = [], in_an_hour(night, guild_id=night.guild.id + (1 << 22))
    await night.bot.scheduler.timers.put(foreign)
    listen(night, calls)
    await wake(night)
    await night.env.advance_time(1.5 * HOUR)
    assert not calls and await night.bot.scheduler.timers.due(foreign.due_at) == [foreign]


@pytest.mark.parametrize("every_days", [0, 7])
async def test_only_one_claim_succeeds(database, every_days):
    store, timer = (
        TimerStore(database),
        Timer(1, "test", 1, datetime(2030, 1, 1), "UTC", every_days),
    )
    await store.put(timer)
    claims = await asyncio.gather(*(store.claim(timer, timer.due_at) for _ in range(3)))
    assert sorted(claims) == [False, False, True]


async def test_a_post_is_tried_again_through_an_outage_under_one_nonce(night):
    async def run(_, timer):
        await night.bot.scheduler.post(timer, night.channel.id, RolePing("Hello"))

    night.bot.scheduler.jobs["test"] = Job(run, HOUR)
    await night.bot.scheduler.timers.put(in_an_hour(night))
    await wake(night)
    night.env.inject_error("POST", "/channels/*/messages", status=503, times=2)
    await night.env.advance_time(HOUR + 120)
    sends = [sent.json for sent in night.env.http_requests if sent.path.endswith("/messages")]
    assert len(sends) == 3 and len({body["nonce"] for body in sends}) == 1
    assert [message.content for message in night.channel.history()] == ["Hello"]


@given(
    st.sampled_from(["Europe/Rome", "America/Chicago", "Australia/Lord_Howe", "Asia/Tokyo"]),
    st.datetimes(datetime(2026, 1, 1), datetime(2026, 1, 8)),
)
def test_a_weekly_timer_keeps_its_time_on_the_clock_all_year(zone, local):
    timer = Timer(1, "test", 1, local.replace(hour=20, microsecond=0), zone, every_days=7)
    last = timer.latest(timer.at + 200 * DAY)
    shown = datetime.fromtimestamp(last.at, ZoneInfo(zone))
    assert (shown.weekday(), shown.time()) == (timer.local.weekday(), timer.local.time())


def test_a_time_that_the_clocks_skip_comes_late_only_that_day():
    timer = Timer(1, "test", 1, datetime(2026, 3, 29, 2, 30), "Europe/Rome", every_days=1)
    shown = [datetime.fromtimestamp(t.at, ZoneInfo(t.zone)) for t in (timer, timer.following())]
    assert [f"{time:%H:%M}" for time in shown] == ["03:30", "02:30"]
