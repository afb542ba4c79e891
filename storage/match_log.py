"""Stores matches, and every entry that was accepted in them."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from storage.database import Database
from storage.results import record
from storage.scorecard import Scorecard

_APPEND = "INSERT INTO entries VALUES (?, ?, ?, ?)"
_SELECT = (
    "SELECT id, game, rules_version, guild_id, channel_id, host_id, clock, messages, ended_at"
    " FROM matches"
)


class LogRow(NamedTuple):
    """One stored entry of a match log, as JSON, with its number and match time."""

    sequence: int
    at: float
    entry: str


@dataclass(frozen=True)
class MatchRow:
    """What is stored about a match, apart from its log."""

    id: int
    game: str
    rules_version: int
    guild_id: int
    channel_id: int
    host_id: int
    clock: float = 0
    messages: str | None = "{}"
    ended_at: float | None = None


class MatchLog:
    """Creates matches, appends to their logs and reads them back."""

    def __init__(self, database: Database) -> None:
        self.database = database

    async def create(
        self, game: str, rules_version: int, guild_id: int, channel_id: int, host_id: int
    ) -> MatchRow:
        values = (game, rules_version, guild_id, channel_id, host_id)
        ((match_id,),) = await self.database.run(
            "INSERT INTO matches (game, rules_version, guild_id, channel_id, host_id, created_at)"
            " VALUES (?, ?, ?, ?, ?, strftime('%s')) RETURNING id",
            *values,
        )
        return MatchRow(match_id, *values)

    async def append(self, match_id: int, line: LogRow) -> None:
        await self.database.write(_APPEND, match_id, *line)

    async def conclude(
        self, match_id: int, line: LogRow, card: Scorecard | None, at: float
    ) -> None:
        """Write the last entry, and any results and standings, in one transaction."""
        async with self.database.transaction() as connection:
            await connection.execute(_APPEND, (match_id, *line))
            await connection.execute("UPDATE matches SET ended_at = ? WHERE id = ?", (at, match_id))
            if card:
                await record(connection, match_id, card, at)

    async def heartbeat(self, clocks: Mapping[int, float]) -> None:
        """Save each match's clock, so that its timer resumes with what it had left."""
        # This is one statement, because moves would queue behind one statement per match.
        await self.database.write(
            "UPDATE matches SET clock = value FROM json_each(?) WHERE matches.id = key",
            json.dumps(clocks),
        )

    async def save_messages(self, match_id: int, messages: str) -> None:
        """Store the ids of a match's messages, unless it has been closed in the meantime."""
        sql = "UPDATE matches SET messages = ? WHERE id = ? AND messages IS NOT NULL"
        await self.database.write(sql, messages, match_id)

    async def close(self, match_id: int) -> None:
        """Nothing more is to be posted: free the channel and never resume this match."""
        await self.database.run(
            "UPDATE matches SET messages = NULL, ended_at = coalesce(ended_at, strftime('%s'))"
            " WHERE id = ?",
            match_id,
        )

    async def open_matches(self) -> list[MatchRow]:
        rows = await self.database.run(f"{_SELECT} WHERE messages IS NOT NULL ORDER BY id")
        return [MatchRow(*row) for row in rows]

    async def find(self, match_id: int, guild_id: int) -> MatchRow | None:
        rows = await self.database.run(
            f"{_SELECT} WHERE id = ? AND guild_id = ?", match_id, guild_id
        )
        return MatchRow(*rows[0]) if rows else None

    async def ended_since(self, match_id: int, guild_id: int, channel_id: int) -> list[MatchRow]:
        """A channel's finished matches that came after this one, oldest first."""
        rows = await self.database.run(
            f"{_SELECT} WHERE id > ? AND guild_id = ? AND channel_id = ? AND ended_at ORDER BY id",
            *(match_id, guild_id, channel_id),
        )
        return [MatchRow(*row) for row in rows]

    async def lines(self, match_id: int) -> Iterable[LogRow]:
        rows = await self.database.run(
            "SELECT sequence, at, entry FROM entries WHERE match_id = ? ORDER BY sequence", match_id
        )
        return [LogRow(*row) for row in rows]
