"""The entry in a server's Events list for a scheduled night.

Each night gets an event of its own. Discord's repeats have no time zone, so they cannot be told to
follow daylight saving. The events are external ones, which Discord starts and ends by itself.
"""

import logging
from datetime import UTC, datetime, timedelta

import discord

from bot.scheduler import DISCORD_FAULTS
from translations import tr

log = logging.getLogger(__name__)

_LENGTH = timedelta(hours=3)


def may_create(member: discord.Member) -> bool:
    """Manage Events is not enough, and an external event takes no channel's permissions."""
    return member.guild_permissions.create_events


async def create(channel: discord.abc.GuildChannel, at: float) -> int | None:
    """The new event's id, or None if Discord would not make it."""
    start = datetime.fromtimestamp(at, UTC)
    try:
        event = await channel.guild.create_scheduled_event(
            name=tr("Game night"),
            description=tr(
                "Word games in {channel}. Everyone is welcome.", channel=channel.mention
            ),
            # The whole server sees the event, and a link keeps a private channel's name from it.
            location=channel.jump_url,
            start_time=start,
            end_time=start + _LENGTH,
            entity_type=discord.EntityType.external,
            privacy_level=discord.PrivacyLevel.guild_only,
        )
    except DISCORD_FAULTS as error:
        log.warning("Could not create an event in server %d: %s", channel.guild.id, error)
        return None
    return event.id


async def delete(client: discord.Client, guild_id: int, event_id: int | None) -> None:
    if event_id is None:
        return
    try:
        await client.http.delete_scheduled_event(guild_id, event_id)
    except DISCORD_FAULTS as error:
        log.info("Could not delete an event in server %d: %s", guild_id, error)
