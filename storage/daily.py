"""A server's daily boards, and each person's one try at them."""

from dataclasses import dataclass
from typing import NamedTuple

from storage.daily_calendar import DailyCalendar
from storage.database import Database

_ONE_TRY = "guild_id = ? AND day = ? AND person_id = ?"


class TryKey(NamedTuple):
    """Identifies one person's try at one server's board for one day."""

    guild_id: int
    day: int
    person_id: int


@dataclass(frozen=True)
class DailyResult:
    """A finished try: the turns taken, and the days won in a row."""

    person_id: int
    score: int
    streak: int


class Streak(NamedTuple):
    """The days that someone has won in a row, if they can still add to them."""

    person_id: int
    days: int


class DailyRecord(NamedTuple):
    """One person's totals over all of a server's daily boards."""

    played: int
    won: int
    best_streak: int
    average_turns: float | None
    streak: int


class DailyStore:
    """Stores daily boards and each person's try at them."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def calendar(self, guild_id: int) -> DailyCalendar:
        return await DailyCalendar.load(self._database, guild_id)

    async def board(self, guild_id: int, day: int) -> str | None:
        rows = await self._database.run(
            "SELECT setup FROM daily_boards WHERE guild_id = ? AND day = ?", guild_id, day
        )
        return str(rows[0][0]) if rows else None

    async def add_board(self, guild_id: int, day: int, setup: str) -> None:
        """The first board of a day stands. Those from before yesterday are cleared away."""
        old = (guild_id, day - 1)
        async with self._database.transaction() as connection:
            await connection.execute(
                "INSERT OR IGNORE INTO daily_boards VALUES (?, ?, ?)", (guild_id, day, setup)
            )
            await connection.execute("DELETE FROM daily_boards WHERE guild_id = ? AND day < ?", old)
            await connection.execute(
                "UPDATE daily_tries SET log = '' WHERE guild_id = ? AND day < ? AND log != ''", old
            )

    async def log(self, key: TryKey) -> str:
        rows = await self._database.run(f"SELECT log FROM daily_tries WHERE {_ONE_TRY}", *key)
        return str(rows[0][0]) if rows else ""

    async def was_erased(self, key: TryKey) -> bool:
        """Whether the person had a try at this board, and has erased it."""
        sql = "SELECT 1 FROM erased_tries WHERE guild_id = ? AND day = ? AND checksum = ? % 65521"
        return bool(await self._database.run(sql, *key))

    async def save(self, key: TryKey, before: str, log: str, score: int | None, won: bool) -> bool:
        """Save a try. Returns False, and writes nothing, if its log is no longer `before`."""
        since = (await self.calendar(key.guild_id)).last_full_day(before=key.day)
        rows = await self._database.run(
            "INSERT INTO daily_tries (guild_id, day, person_id, log, score, streak)"
            " VALUES (?, ?, ?, ?, ?,"
            " ? * (1 + coalesce((SELECT streak FROM daily_tries WHERE guild_id = ? AND day < ?"
            " AND person_id = ? AND day >= ? ORDER BY day DESC), 0)))"
            " ON CONFLICT DO UPDATE"
            " SET log = excluded.log, score = excluded.score, streak = excluded.streak"
            " WHERE log = ? RETURNING 1",
            *(*key, log, score, won, *key, since, before),
        )
        return bool(rows)

    async def mark_shared(self, key: TryKey) -> bool:
        """Record that a result was shared, and return whether this is the first time."""
        sql = f"UPDATE daily_tries SET shared = 1 WHERE {_ONE_TRY} AND NOT shared RETURNING 1"
        return bool(await self._database.run(sql, *key))

    async def mark_posted(self, guild_id: int, day: int) -> bool:
        """Record that a day's board was announced, and return whether this is the first time."""
        sql = (
            "INSERT INTO daily_posts VALUES (?, ?)"
            " ON CONFLICT DO UPDATE SET day = excluded.day WHERE day < excluded.day RETURNING 1"
        )
        return bool(await self._database.run(sql, guild_id, day))

    async def has_tries(self, guild_id: int) -> bool:
        sql = "SELECT 1 FROM daily_tries WHERE guild_id = ? LIMIT 1"
        return bool(await self._database.run(sql, guild_id))

    async def streaks(self, guild_id: int, today: int, asker: int = 0) -> list[Streak]:
        """The streaks that are alive, longest first. Hidden people are left out, but the asker."""
        since = (await self.calendar(guild_id)).last_full_day(before=today)
        # Beside max(), SQLite takes the other columns from the row that has the maximum.
        rows = await self._database.run(
            "SELECT person_id, streak, max(day) FROM daily_tries"
            " WHERE guild_id = ? AND day >= ? AND score IS NOT NULL"
            " AND (person_id = ? OR person_id NOT IN opt_outs)"
            " GROUP BY person_id ORDER BY streak DESC, person_id",
            *(guild_id, since, asker),
        )
        return [Streak(person_id, days) for person_id, days, _ in rows if days]

    async def record(self, key: TryKey) -> DailyRecord:
        """A person's totals, with their streak as it stands on the key's day."""
        ((played, won, best, average),) = await self._database.run(
            "SELECT count(*), count(*) FILTER (WHERE streak), coalesce(max(streak), 0),"
            " avg(score) FILTER (WHERE streak)"
            " FROM daily_tries WHERE guild_id = ? AND person_id = ? AND score IS NOT NULL",
            *(key.guild_id, key.person_id),
        )
        streak = dict(await self.streaks(*key)).get(key.person_id, 0)
        return DailyRecord(played, won, best, average, streak)

    async def results(self, key: TryKey) -> list[DailyResult]:
        """The day's results, best first. Hidden people are left out, except for the asker."""
        rows = await self._database.run(
            "SELECT person_id, score, streak FROM daily_tries"
            " WHERE guild_id = ? AND day = ? AND score IS NOT NULL"
            " AND (person_id = ? OR person_id NOT IN opt_outs) ORDER BY score, streak DESC, rowid",
            *key,
        )
        return [DailyResult(*row) for row in rows]
