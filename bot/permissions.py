"""Checks on what a member, or the bot itself, may do."""

from collections.abc import Mapping
from typing import Any

import discord

from games.core import Refused


def require_manager(interaction: discord.Interaction[Any]) -> None:
    """Refuse anyone without Manage Server.

    A command's default permissions can be overridden, and its controls have none.
    """
    if not interaction.permissions.manage_guild:
        raise Refused("That needs the Manage Server permission.")


async def require_posting(interaction: discord.Interaction[Any]) -> None:
    """Refuse a channel where the bot cannot post, though it can answer commands there."""
    if interaction.client.get_guild(interaction.guild_id or 0) is None:
        raise Refused(
            "I can't post a board here: my commands were added to this server, but I wasn't. "
            "Ask an admin to run /checkup, which has the link that adds me."
        )
    allowed = interaction.app_permissions
    needed = {"View Channel": allowed.view_channel}
    if isinstance(interaction.channel, discord.Thread):
        needed["Send Messages in Threads"] = allowed.send_messages_in_threads
    else:
        needed["Send Messages"] = allowed.send_messages
    _require("post a board here", needed)
    channel = interaction.channel
    if isinstance(channel, discord.Thread) and channel.is_private():
        try:
            await channel.fetch_member(interaction.client.user.id)
        except (discord.Forbidden, discord.NotFound):
            raise Refused(
                "I can't post a board here: this thread is private, and I'm not in it. Mention "
                f"@{interaction.client.user.name} in it to add me, then try again."
            ) from None


def require_voice(channel: discord.VoiceChannel) -> None:
    allowed = channel.permissions_for(channel.guild.me)
    needed = {"View Channel": allowed.view_channel, "Connect": allowed.connect}
    # Without Connect, Discord withholds the rest, whether or not they are granted.
    if all(needed.values()):
        needed = {"Speak": allowed.speak, "Send Messages": allowed.send_messages}
    _require(f"play in {channel.name}", needed)
    if 0 < channel.user_limit <= len(channel.voice_states) and not allowed.move_members:
        raise Refused(f"I can't play in {channel.name}: it is full.")


def _require(action: str, needed: Mapping[str, bool]) -> None:
    if missing := [name for name, granted in needed.items() if not granted]:
        raise Refused(f"I can't {action}. Ask a moderator to give me {' and '.join(missing)}.")
