"""One person's rows, in every server: reading them out, hiding them and erasing them."""

import secrets
from collections.abc import Iterable
from typing import Any, NamedTuple

from storage.database import Database
from storage.match_log import LogRow
from storage.retention import tables_with

_ALIASES = 2**52
_KEPT_UNDER_AN_ALIAS = ("attendees", "night_results", "results")
_SECRET_COLUMNS = ("log",)
"""Columns left out of an export, since a log holds the key of a board that may be in play."""


class Erasure(NamedTuple):
    """A match log from which a person has yet to be erased."""

    guild_id: int
    match_id: int
    person_id: int
    alias: int


async def is_opted_out(database: Database, person_id: int) -> bool:
    return bool(await database.run("SELECT 1 FROM opt_outs WHERE person_id = ?", person_id))


async def opted_out(database: Database) -> frozenset[int]:
    return frozenset(person_id for (person_id,) in await database.run("SELECT * FROM opt_outs"))


async def opted_out_attendees(database: Database, match_id: int) -> frozenset[int]:
    sql = "SELECT person_id FROM attendees WHERE match_id = ? AND person_id IN opt_outs"
    return frozenset(person_id for (person_id,) in await database.run(sql, match_id))


async def set_opted_out(database: Database, person_id: int, *, out: bool) -> None:
    sql = "REPLACE INTO opt_outs VALUES (?)" if out else "DELETE FROM opt_outs WHERE person_id = ?"
    await database.run(sql, person_id)


async def attended(database: Database, person_id: int, match_id: int) -> bool:
    sql = "SELECT 1 FROM attendees WHERE person_id = ? AND match_id = ?"
    return bool(await database.run(sql, person_id, match_id))


async def rows_about(database: Database, person_id: int) -> dict[str, list[dict[str, Any]]]:
    """A person's rows, by table. `matches` holds those that they opened or sat in."""
    queries = {
        table: f"SELECT * FROM {table} WHERE person_id = ?"
        for table in await tables_with(database, "person_id")
        if table != "attendees"
    }
    queries["results"] = (
        "SELECT match_id, season, ended_at, results.* FROM results"
        " JOIN scorecards ON id = scorecard_id WHERE person_id = ? ORDER BY id"
    )
    queries["matches"] = (
        "SELECT id, game, guild_id, channel_id, created_at, ended_at, host_id = me AS hosted"
        " FROM (SELECT ? AS me), matches"
        " WHERE host_id = me OR id IN (SELECT match_id FROM attendees WHERE person_id = me)"
    )
    return {
        table: [
            {column: value for column, value in dict(row).items() if column not in _SECRET_COLUMNS}
            for row in await database.run(sql, person_id)
        ]
        for table, sql in queries.items()
    }


async def erase_rows(database: Database, person_id: int) -> None:
    """Delete a person's rows and mark their logs for rewriting. Hold the `rewriting` lock.

    Results stay, under a random alias, because other people's ratings were worked out from them.
    """
    tables = await tables_with(database, "person_id")
    alias = -1 - secrets.randbelow(_ALIASES)
    async with database.transaction() as connection:
        await connection.execute(
            "UPDATE night_results SET person_id = ? WHERE person_id = ?", (alias, person_id)
        )
        await connection.execute(
            "UPDATE results SET person_id = ?, name = '', tallies = '{}', highlight = NULL,"
            " merit = 0 WHERE person_id = ?",
            (alias, person_id),
        )
        await connection.execute(
            f"UPDATE attendees SET alias = -1 - abs(random() % {_ALIASES}) WHERE person_id = ?",
            (person_id,),
        )
        await connection.execute("UPDATE matches SET host_id = 0 WHERE host_id = ?", (person_id,))
        for table in tables:
            if table not in _KEPT_UNDER_AN_ALIAS:
                await connection.execute(f"DELETE FROM {table} WHERE person_id = ?", (person_id,))


async def waiting_erasures(database: Database) -> list[Erasure]:
    """The marked logs of closed matches. An open match still needs its log as it is."""
    rows = await database.run(
        "SELECT guild_id, match_id, person_id, alias FROM attendees"
        " CROSS JOIN matches ON id = match_id WHERE alias IS NOT NULL AND messages IS NULL"
    )
    return [Erasure(*row) for row in rows]


async def is_being_erased(database: Database, person_id: int) -> bool:
    sql = "SELECT 1 FROM attendees WHERE person_id = ? AND alias IS NOT NULL"
    return bool(await database.run(sql, person_id))


async def complete_erasure(database: Database, erasure: Erasure, lines: Iterable[LogRow]) -> None:
    async with database.transaction() as connection:
        await connection.executemany(
            "UPDATE entries SET entry = ? WHERE match_id = ? AND sequence = ?",
            [(line.entry, erasure.match_id, line.sequence) for line in lines],
        )
        await connection.execute(
            "DELETE FROM attendees WHERE match_id = ? AND person_id = ?",
            (erasure.match_id, erasure.person_id),
        )
