"""Which of a pack's words a server has been dealt since the pack was last used up."""

import json
from collections.abc import Collection

from storage.database import Database


class SeenWords:
    """Stores the words that each server has been dealt, so that new ones come first."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, guild_id: int, pack: str) -> frozenset[str]:
        ((words,),) = await self._database.run(
            "SELECT json_group_array(word) FROM seen_words WHERE guild_id = ? AND pack = ?",
            guild_id,
            pack,
        )
        return frozenset(json.loads(words))

    async def of_each(self, guild_id: int, packs: Collection[str]) -> dict[str, tuple[str, ...]]:
        """The words dealt from each of many packs. Those with no record are left out."""
        rows = await self._database.run(
            "SELECT pack, json_group_array(word) FROM seen_words"
            " WHERE guild_id = ? AND pack IN (SELECT value FROM json_each(?)) GROUP BY pack",
            guild_id,
            json.dumps(list(packs)),
        )
        return {pack: tuple(json.loads(words)) for pack, words in rows}

    async def add(self, guild_id: int, pack: str, words: Collection[str]) -> None:
        """Record a deal. A repeated word means the pack was used up, so its record restarts."""
        if not (await self.of(guild_id, pack)).isdisjoint(words):
            await self._database.write(
                "DELETE FROM seen_words WHERE guild_id = ? AND pack = ?", guild_id, pack
            )
        await self._database.write(
            "INSERT OR IGNORE INTO seen_words SELECT ?, ?, value FROM json_each(?)",
            guild_id,
            pack,
            json.dumps(list(words)),
        )
