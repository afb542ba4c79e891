"""Handing someone a file in private."""

import asyncio
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import discord

from bot.controls import reply_privately
from games.core import Refused
from translations import Text

UPLOAD_LIMIT = 10_000_000


async def begin_download(interaction: discord.Interaction[Any]) -> None:
    if not interaction.app_permissions.attach_files:
        raise Refused(Text("I need the Attach Files permission here. Try another channel."))
    await interaction.response.defer(ephemeral=True, thinking=True)


async def send_download(
    interaction: discord.Interaction[Any], note: str, name: str, content: bytes
) -> None:
    """Send a file in private, zipped if it is too big for Discord."""
    if len(content) > UPLOAD_LIMIT:
        name, content = f"{name}.zip", await asyncio.to_thread(_zipped, name, content)
    if len(content) > UPLOAD_LIMIT:
        raise Refused(
            Text("That is too much for one Discord upload. Ask whoever runs this bot for it.")
        )
    await reply_privately(interaction, note, discord.File(BytesIO(content), name))


def _zipped(name: str, content: bytes) -> bytes:
    archive = BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as zip_file:
        zip_file.writestr(name, content)
    return archive.getvalue()
