"""A server's own Codenames packs and Taboo decks."""

import json
import sqlite3
from collections.abc import Sequence
from typing import Any, NamedTuple

from games.core import Refused
from storage.database import Database
from translations import Text

MAX_PACKS = 100


class PackInfo(NamedTuple):
    """A stored pack's description, without its entries."""

    id: int
    game: str
    name: str
    language: str
    size: int

    @property
    def key(self) -> str:
        """The pack's name in a match's options. A built-in pack's is its language."""
        return f"p{self.id}"


class PackStore:
    """Stores one server's own packs."""

    def __init__(self, database: Database, guild_id: int) -> None:
        self._database = database
        self._guild_id = guild_id

    async def all(self) -> list[PackInfo]:
        """The server's packs, newest first."""
        rows = await self._database.run(
            "SELECT id, game, name, language, size FROM packs WHERE guild_id = ? ORDER BY id DESC",
            self._guild_id,
        )
        return [PackInfo(*row) for row in rows]

    async def entries(self, pack: PackInfo) -> list[Any]:
        rows = await self._database.run(
            "SELECT entries FROM packs WHERE id = ? AND guild_id = ?", pack.id, self._guild_id
        )
        if not rows:
            raise Refused(Text("The pack {name} has been removed.", name=pack.name))
        entries: list[Any] = json.loads(rows[0][0])
        return entries

    async def add(self, game: str, name: str, language: str, entries: Sequence[Any]) -> None:
        row = (self._guild_id, game, name, language, len(entries), json.dumps(entries))
        try:
            added = await self._database.run(
                "INSERT INTO packs (guild_id, game, name, language, size, entries)"
                " SELECT ?, ?, ?, ?, ?, ?"
                " WHERE (SELECT count(*) FROM packs WHERE guild_id = ?) < ? RETURNING id",
                *(*row, self._guild_id, MAX_PACKS),
            )
        except sqlite3.IntegrityError:
            raise Refused(Text("There is already a pack called {name}.", name=name)) from None
        if not added:
            raise Refused(
                Text("A server can have {limit} packs. Remove one first.", limit=MAX_PACKS)
            )

    async def remove(self, pack: PackInfo) -> None:
        async with self._database.transaction() as connection:
            await connection.execute(
                "DELETE FROM packs WHERE id = ? AND guild_id = ?", (pack.id, self._guild_id)
            )
            await connection.execute(
                "DELETE FROM seen_words WHERE guild_id = ? AND '+' || pack || '+' LIKE ?",
                (self._guild_id, f"%+{pack.key}+%"),
            )
