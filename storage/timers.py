"""Things that a server has asked to happen at a set time, once or again and again."""

from datetime import datetime, timedelta
from typing import NamedTuple, Self
from zoneinfo import ZoneInfo

from storage.database import Database

_COLUMNS = "guild_id, kind, subject, local, zone, every_days, lead"
_ONE = "guild_id = ? AND kind = ? AND subject = ?"


class Timer(NamedTuple):
    """A time on the clocks of a zone. A repeat keeps that time through daylight saving."""

    guild_id: int
    kind: str
    subject: int
    """What it is for, such as a channel. A server has one timer for each kind and subject."""
    local: datetime
    zone: str
    every_days: int = 0
    lead: int = 0
    """How many seconds early it goes off."""

    @property
    def at(self) -> float:
        """A time that the clocks skip comes an hour later, and one that they repeat comes once."""
        return self.local.replace(tzinfo=ZoneInfo(self.zone)).timestamp()

    @property
    def due_at(self) -> float:
        return self.at - self.lead

    def following(self) -> Self:
        return self._replace(local=self.local + timedelta(days=self.every_days))

    def latest(self, now: float) -> Self:
        """The last repeat that has come due, which is a later one after a long downtime."""
        timer = self
        while timer.every_days and timer.following().due_at <= now:
            timer = timer.following()
        return timer


class TimerStore:
    """Stores every server's timers."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def put(self, timer: Timer) -> None:
        await self._database.run(
            f"REPLACE INTO timers ({_COLUMNS}, due_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            *(*timer[:3], timer.local.isoformat(), *timer[4:], timer.due_at),
        )

    async def remove(self, guild_id: int, kind: str, subject: int) -> None:
        await self._database.run(f"DELETE FROM timers WHERE {_ONE}", guild_id, kind, subject)

    async def of_kind(self, guild_id: int, kind: str) -> list[Timer]:
        return await self._select("guild_id = ? AND kind = ?", guild_id, kind)

    async def due(self, now: float) -> list[Timer]:
        return await self._select("due_at <= ?", now)

    async def next_due(self, after: float) -> float | None:
        rows = await self._database.run("SELECT min(due_at) FROM timers WHERE due_at > ?", after)
        due_at: float | None = rows[0][0]
        return due_at

    async def claim(self, timer: Timer, now: float) -> bool:
        """Move a due timer past `now`, or delete it. Of all who try this, one gets True."""
        change: tuple[object, ...] = ()
        sql = "DELETE FROM timers"
        if timer.every_days:
            following = timer.latest(now).following()
            sql = "UPDATE timers SET local = ?, due_at = ?"
            change = (following.local.isoformat(), following.due_at)
        rows = await self._database.run(
            f"{sql} WHERE {_ONE} AND local = ? AND zone = ? RETURNING 1",
            *(*change, *timer[:3], timer.local.isoformat(), timer.zone),
        )
        return bool(rows)

    async def _select(self, which: str, *parameters: object) -> list[Timer]:
        sql = f"SELECT {_COLUMNS} FROM timers WHERE {which} ORDER BY due_at"
        return [
            Timer(guild_id, kind, subject, datetime.fromisoformat(local), *rest)
            for guild_id, kind, subject, local, *rest in await self._database.run(sql, *parameters)
        ]
