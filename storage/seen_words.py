"""Which of a pack's words a server has been dealt since the pack was last used up."""

from collections.abc import Collection

from storage.database import Database


class SeenWords:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, guild_id: int, pack: str) -> frozenset[str]:
        rows = await self._database.run(
            "SELECT word FROM seen_words WHERE guild_id = ? AND pack = ?", guild_id, pack
        )
        return frozenset(word for (word,) in rows)

    async def add(self, guild_id: int, pack: str, words: Collection[str]) -> None:
        """Record a deal. One that had to repeat a word begins the pack's next round."""
        used_up = not (await self.of(guild_id, pack)).isdisjoint(words)
        async with self._database.transaction() as connection:
            if used_up:
                await connection.execute(
                    "DELETE FROM seen_words WHERE guild_id = ? AND pack = ?", (guild_id, pack)
                )
            await connection.executemany(
                "INSERT INTO seen_words VALUES (?, ?, ?)",
                [(guild_id, pack, word) for word in words],
            )
