"""Deleting what is no longer needed: old logs, past periods, and servers that removed the bot."""

import json
from collections.abc import Set

from storage.daily_calendar import DailyCalendar
from storage.database import Database
from storage.scorecard import Moment, Period

DAYS_KEPT = 30
KEPT_FOR = DAYS_KEPT * 24 * 60 * 60
_BATCH = 50


async def tables_with(database: Database, column: str) -> list[str]:
    """The tables that have a column. They come from the schema, so no new one is overlooked."""
    rows = await database.run(
        "SELECT own.name FROM sqlite_schema AS own, pragma_table_info(own.name) AS field"
        " WHERE own.type = 'table' AND field.name = ? ORDER BY own.name",
        column,
    )
    return [name for (name,) in rows]


async def expire(database: Database, now: float) -> None:
    """Delete old matches with all that was typed in them. Their results stay."""
    old = f"SELECT id FROM matches WHERE messages IS NULL AND ended_at <= ? LIMIT {_BATCH}"
    while rows := await database.run(old, now - KEPT_FOR):
        await delete_matches(database, [match_id for (match_id,) in rows])
    await expire_model_calls(database, now)
    for (guild_id,) in await database.run("SELECT DISTINCT guild_id FROM erased_tries"):
        today = (await DailyCalendar.load(database, guild_id)).day_at(now)
        await database.run(
            "DELETE FROM erased_tries WHERE guild_id = ? AND day < ?", guild_id, today
        )
    for period in (Period.WEEK, Period.MONTH):
        await database.run(
            "DELETE FROM standings WHERE rowid IN"
            " (SELECT rowid FROM standings WHERE span > ? AND span < ?)",
            *(period, Moment(now, 1).span(period)),
        )


async def expire_model_calls(database: Database, now: float) -> None:
    """Delete old rows of the usage ledger. The spending caps read only today's."""
    await database.run("DELETE FROM model_calls WHERE at <= ?", now - KEPT_FOR)


async def delete_matches(database: Database, match_ids: list[int]) -> None:
    these, ids = "IN (SELECT value FROM json_each(?))", (json.dumps(match_ids),)
    async with database.transaction() as connection:
        await connection.execute(
            "UPDATE results SET highlight = NULL"
            f" WHERE scorecard_id IN (SELECT id FROM scorecards WHERE match_id {these})",
            ids,
        )
        await connection.execute(f"DELETE FROM matches WHERE id {these}", ids)


async def note_removal(database: Database, guild_id: int, now: float) -> None:
    await database.run("INSERT OR IGNORE INTO removals VALUES (?, ?)", guild_id, now)


async def note_return(database: Database, guild_id: int) -> None:
    await database.run("DELETE FROM removals WHERE guild_id = ?", guild_id)


async def servers_on_record(database: Database) -> Set[int]:
    found: set[int] = set()
    for table in await tables_with(database, "guild_id"):
        # Server 0 is the command line.
        rows = await database.run(f"SELECT DISTINCT guild_id FROM {table} WHERE guild_id > 0")
        found.update(guild_id for (guild_id,) in rows)
    return found


async def removals(database: Database) -> dict[int, float]:
    rows = await database.run("SELECT * FROM removals")
    return {row["guild_id"]: row["noticed_at"] for row in rows}


async def delete_server(database: Database, guild_id: int) -> None:
    tables = await tables_with(database, "guild_id")
    async with database.transaction() as connection:
        await connection.execute("PRAGMA defer_foreign_keys = ON")
        for table in tables:
            await connection.execute(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))


async def empty_journal(database: Database) -> None:
    """Empty the write-ahead log, where deleted rows would linger."""
    await database.run("PRAGMA wal_checkpoint(TRUNCATE)")
