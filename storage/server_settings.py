"""What a server's moderators have chosen."""

from pydantic import BaseModel, ConfigDict

from games.codenames.setup import Timer
from games.core import Level
from storage.database import Database


class ServerSettings(BaseModel):
    """The defaults and limits that a server's moderators have chosen."""

    model_config = ConfigDict(frozen=True)

    language: str = "en"
    """The language of public messages, and of the built-in words that a new lobby uses."""
    pack: str | None = None
    """The Codenames pack to begin with, in place of the language's."""
    timer: Timer = Timer.ADVISORY
    level: Level = Level.NORMAL
    single_tap: bool = False
    chatty: bool = True
    channels: tuple[int, ...] = ()
    """Where matches may be opened; anywhere if empty."""
    barred_models: tuple[str, ...] = ()
    timezone: str = "UTC"
    """A key of the time zone database. Change it with `daily_calendar.change_zone`."""


async def load_settings(database: Database, guild_id: int) -> ServerSettings:
    rows = await database.run("SELECT settings FROM server_settings WHERE guild_id = ?", guild_id)
    return ServerSettings.model_validate_json(rows[0][0]) if rows else ServerSettings()


async def start_in_language(database: Database, guild_id: int, language: str) -> bool:
    """Set the language of a server that has neither settings nor matches, and say if it did."""
    return bool(
        await database.run(
            "INSERT OR IGNORE INTO server_settings SELECT ?1, json_object('language', ?2)"
            " WHERE NOT EXISTS (SELECT 1 FROM matches WHERE guild_id = ?1) RETURNING guild_id",
            guild_id,
            language,
        )
    )


async def save_changes(database: Database, guild_id: int, changes: ServerSettings) -> None:
    """Store the fields that were set, leaving what another moderator has just changed."""
    await database.run(
        "INSERT INTO server_settings VALUES (?, ?)"
        " ON CONFLICT DO UPDATE SET settings = json_patch(settings, excluded.settings)",
        guild_id,
        changes.model_dump_json(exclude_unset=True),
    )
