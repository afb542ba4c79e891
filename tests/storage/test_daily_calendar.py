"""A server's days and streaks when its time zone changes."""

from datetime import UTC, datetime
from itertools import permutations

import pytest

from storage.daily import DailyStore, TryKey
from storage.daily_calendar import change_zone
from storage.personal_data import erase_rows
from storage.retention import expire

MIDNIGHT = datetime(2030, 6, 10, tzinfo=UTC)
START, FIRST, HOUR = MIDNIGHT.timestamp(), MIDNIGHT.toordinal(), 3600
ZONES = ["UTC", "Europe/Rome", "Pacific/Kiritimati", "Pacific/Pago_Pago"]


async def win(store, day, person_id=7):
    await store.save(TryKey(1, day, person_id), "", "log", 3, won=True)
    return (await store.record(TryKey(1, day, person_id))).streak


@pytest.mark.parametrize(("old", "new"), [*permutations(ZONES, 2)])
async def test_a_change_of_zone_keeps_the_day_and_every_streak(database, old, new):
    store = DailyStore(database)
    await change_zone(database, 1, old, START - 100 * HOUR)
    before, now = await store.calendar(1), START + 10.5 * HOUR
    today = before.day_at(now)
    await win(store, today)
    await change_zone(database, 1, new, now)
    after = await store.calendar(1)
    assert after.end_of(today) >= before.end_of(today)
    days = [after.day_at(now + hours * HOUR) for hours in range(96)]
    assert days[0] == today and days == sorted(days)
    full_days = [day for day in sorted({*days} - {today}) if days.count(day) >= 22][:2]
    assert [await win(store, day) for day in full_days] == [2, 3]


async def test_a_full_day_off_still_breaks_a_streak(database):
    store = DailyStore(database)
    await win(store, FIRST)
    await change_zone(database, 1, "America/Chicago", START + HOUR)
    assert await store.streaks(1, FIRST + 1) == [(7, 1)]
    assert await store.streaks(1, FIRST + 2) == []
    assert await win(store, FIRST + 2) == 1


async def test_undoing_a_change_restores_the_day(database):
    await change_zone(database, 1, "Pacific/Honolulu", START + HOUR)
    await change_zone(database, 1, "UTC", START + 2 * HOUR)
    calendar = await DailyStore(database).calendar(1)
    assert calendar.end_of(FIRST) == START + 24 * HOUR and not calendar.short_days


async def test_an_erased_try_is_remembered_until_the_servers_own_midnight(database):
    store = DailyStore(database)
    await change_zone(database, 1, "Pacific/Honolulu", START + 12 * HOUR)
    await store.add_board(1, FIRST, "{}")
    await win(store, FIRST)
    await erase_rows(database, 7)
    await expire(database, START + 33 * HOUR)
    assert await store.was_erased(TryKey(1, FIRST, 7))
    await expire(database, START + 34 * HOUR)
    assert not await store.was_erased(TryKey(1, FIRST, 7))
