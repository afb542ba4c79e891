"""Stores a digest of the slash commands last sent to Discord, to avoid sending them again."""

from storage.database import Database


async def last_digest(database: Database, application_id: int) -> str | None:
    rows = await database.run(
        "SELECT digest FROM synced_commands WHERE application_id = ?", application_id
    )
    return str(rows[0][0]) if rows else None


async def save_digest(database: Database, application_id: int, digest: str) -> None:
    await database.run("REPLACE INTO synced_commands VALUES (?, ?)", application_id, digest)
