"""Which day's board a server is on. Days are dates in its time zone, as `toordinal` numbers them.

A change of zone never ends the day early and never brings an earlier day back, so it gives nobody
another try. It can shorten the next day, and missing that one breaks no streak.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Self
from zoneinfo import ZoneInfo

from storage.database import Database
from storage.server_settings import ServerSettings, load_settings, save_changes


@dataclass(frozen=True)
class DailyCalendar:
    """One server's days."""

    zone: ZoneInfo
    changed_on: int = 0
    """The last day on which the zone was changed."""
    changed_day_ends_at: float = 0
    short_days: frozenset[int] = frozenset()

    @classmethod
    async def load(cls, database: Database, guild_id: int) -> Self:
        zone = ZoneInfo((await load_settings(database, guild_id)).timezone)
        changes = await database.run(
            "SELECT * FROM daily_zone_changes WHERE guild_id = ? ORDER BY day", guild_id
        )
        if not changes:
            return cls(zone)
        short_days = frozenset(row["day"] + 1 for row in changes if row["shortens_next_day"])
        return cls(zone, changes[-1]["day"], changes[-1]["ends_at"], short_days)

    def day_at(self, now: float) -> int:
        if now < self.changed_day_ends_at:
            return self.changed_on
        return max(self.changed_on, datetime.fromtimestamp(now, self.zone).toordinal())

    def end_of(self, day: int) -> float:
        midnight = datetime.fromordinal(day + 1).replace(tzinfo=self.zone).timestamp()
        return max(midnight, self.changed_day_ends_at)

    def last_full_day(self, before: int) -> int:
        """The day that someone must have played, or a later one, for their streak to go on."""
        day = before - 1
        while day in self.short_days:
            day -= 1
        return day


async def change_zone(database: Database, guild_id: int, zone: str, now: float) -> None:
    old, new = await DailyCalendar.load(database, guild_id), DailyCalendar(ZoneInfo(zone))
    today = old.day_at(now)
    # After several changes in a day, it is still the first zone that the day has to last in.
    ends_at = old.end_of(today)
    if today == old.changed_on:
        ends_at = max(old.changed_day_ends_at, now)
    await database.run(
        "REPLACE INTO daily_zone_changes VALUES (?, ?, ?, ?)",
        *(guild_id, today, ends_at, new.end_of(today) < ends_at),
    )
    await save_changes(database, guild_id, ServerSettings(timezone=zone))
