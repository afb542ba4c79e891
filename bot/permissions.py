"""Checks on what a member, or the bot itself, may do."""

from typing import Any

import discord

from games.core import Refused


def require_manager(interaction: discord.Interaction[Any]) -> None:
    """A command's default permissions can be overridden, and its controls have none."""
    if not interaction.permissions.manage_guild:
        raise Refused("That needs the Manage Server permission.")


def require_room_to_post(interaction: discord.Interaction[Any]) -> None:
    allowed = interaction.app_permissions
    needed = {"View Channel": allowed.view_channel}
    if isinstance(interaction.channel, discord.Thread):
        needed["Send Messages in Threads"] = allowed.send_messages_in_threads
    else:
        needed["Send Messages"] = allowed.send_messages
    if missing := [name for name, granted in needed.items() if not granted]:
        raise Refused(
            f"I can't post a board here. Ask a moderator to give me {' and '.join(missing)}."
        )
