"""A server's daily boards, and each person's one try at them."""

from dataclasses import dataclass
from typing import NamedTuple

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


class DailyStore:
    """Stores daily boards and each person's try at them."""

    def __init__(self, database: Database) -> None:
        self._database = database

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
        rows = await self._database.run(
            "INSERT INTO daily_tries (guild_id, day, person_id, log, score, streak)"
            " VALUES (?, ?, ?, ?, ?,"
            f" ? * (1 + coalesce((SELECT streak FROM daily_tries WHERE {_ONE_TRY}), 0)))"
            " ON CONFLICT DO UPDATE"
            " SET log = excluded.log, score = excluded.score, streak = excluded.streak"
            " WHERE log = ? RETURNING 1",
            *(*key, log, score, won, *key._replace(day=key.day - 1), before),
        )
        return bool(rows)

    async def mark_shared(self, key: TryKey) -> bool:
        """Record that a result was shared, and return whether this is the first time."""
        sql = f"UPDATE daily_tries SET shared = 1 WHERE {_ONE_TRY} AND NOT shared RETURNING 1"
        return bool(await self._database.run(sql, *key))

    async def results(self, key: TryKey) -> list[DailyResult]:
        """The day's results, best first. Hidden people are left out, except for the asker."""
        rows = await self._database.run(
            "SELECT person_id, score, streak FROM daily_tries"
            " WHERE guild_id = ? AND day = ? AND score IS NOT NULL"
            " AND (person_id = ? OR person_id NOT IN opt_outs) ORDER BY score, streak DESC, rowid",
            *key,
        )
        return [DailyResult(*row) for row in rows]
