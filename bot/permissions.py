"""Checks on what a member, or the bot itself, may do."""

from typing import Any

import discord

from games.core import Refused
from translations import Text, listed

PERMISSION_NAMES = {
    "view_channel": Text("View Channel", context="Discord permission"),
    "send_messages": Text("Send Messages", context="Discord permission"),
    "send_messages_in_threads": Text("Send Messages in Threads", context="Discord permission"),
    "connect": Text("Connect", context="Discord permission"),
    "speak": Text("Speak", context="Discord permission"),
}


def require_manager(interaction: discord.Interaction[Any]) -> None:
    """Refuse anyone without Manage Server.

    A command's default permissions can be overridden, and its controls have none.
    """
    if not interaction.permissions.manage_guild:
        raise Refused(Text("That needs the Manage Server permission."))


async def require_posting(interaction: discord.Interaction[Any]) -> None:
    """Refuse a channel where the bot cannot post, though it can answer commands there."""
    if interaction.client.get_guild(interaction.guild_id or 0) is None:
        raise Refused(
            Text(
                "I can't post a board here: my commands were added to this server, but I wasn't. "
                "Ask an admin to run /checkup, which has the link that adds me."
            )
        )
    channel = interaction.channel
    sending = "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
    if missing := _missing(interaction.app_permissions, "view_channel", sending):
        raise Refused(
            Text(
                "I can't post a board here. Ask a moderator to give me {permissions}.",
                permissions=missing,
            )
        )
    if isinstance(channel, discord.Thread) and channel.is_private():
        try:
            await channel.fetch_member(interaction.client.user.id)
        except (discord.Forbidden, discord.NotFound):
            raise Refused(
                Text(
                    "I can't post a board here: this thread is private, and I'm not in it. "
                    "Mention @{bot} in it to add me, then try again.",
                    bot=interaction.client.user.name,
                )
            ) from None


def require_voice(channel: discord.VoiceChannel) -> None:
    allowed = channel.permissions_for(channel.guild.me)
    # Without Connect, Discord withholds the rest, whether or not they are granted.
    missing = _missing(allowed, "view_channel", "connect")
    if missing := missing or _missing(allowed, "speak", "send_messages"):
        raise Refused(
            Text(
                "I can't play in {channel}. Ask a moderator to give me {permissions}.",
                channel=channel.name,
                permissions=missing,
            )
        )
    if 0 < channel.user_limit <= len(channel.voice_states) and not allowed.move_members:
        raise Refused(Text("I can't play in {channel}: it is full.", channel=channel.name))


def _missing(allowed: discord.Permissions, *needed: str) -> str:
    return listed(PERMISSION_NAMES[each] for each in needed if not getattr(allowed, each))
