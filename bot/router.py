"""Takes presses and chat messages to their match, and answers whatever goes wrong."""

import logging
import re
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import discord
from discord import app_commands

from bot.controls import EXPIRED, Control, Press, whisper
from bot.text import plain
from games.core import Refused
from games.seats import seat_of

if TYPE_CHECKING:
    from bot.client import GameNight

log = logging.getLogger(__name__)

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_UNKNOWN_INTERACTION = 10062


async def route_press(bot: "GameNight", interaction: discord.Interaction[Any]) -> None:
    if interaction.type not in _PRESSES:
        return
    try:
        data: Any = interaction.data
        await _dispatch(bot, interaction, Control.parse(data["custom_id"]))
    except Exception as error:
        await answer_error(interaction, error)


async def route_message(bot: "GameNight", message: discord.Message) -> None:
    room, me = bot.hall.at(message.channel), bot.user
    if room is None or me is None:
        return
    is_ours = message.author.id == me.id and (message.mentions or message.components)
    if message.channel.id == room.channel.id and not is_ours:
        room.note_chat()
    if not (room.match.started and seat_of(room.match.seating, message.author.id)):
        return
    replied_to = message.reference and message.reference.resolved
    to_a_bot = isinstance(replied_to, discord.Message) and bot.webhooks.owns(replied_to.webhook_id)
    if not (to_a_bot or any(user.id == me.id for user in message.mentions)):
        return
    try:
        text = re.sub(rf"<@!?{me.id}>", "", message.content).strip()
        if not text:
            # Without the message content intent, Discord blanks a reply to a webhook.
            raise Refused(f"The bots hear you when you mention @{me.name} and add your message.")
        await room.cog.hear(room, message, text)
    except Refused as refusal:
        with suppress(discord.HTTPException):
            await message.reply(plain(str(refusal)), delete_after=15)


async def answer_error(interaction: discord.Interaction[Any], error: Exception) -> None:
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, discord.NotFound) and error.code == _UNKNOWN_INTERACTION:
        log.warning("A reply missed Discord's three-second limit")
        return
    if isinstance(error, Refused):
        reply = plain(str(error))
    else:
        log.error("An interaction failed", exc_info=error)
        reply = "Something went wrong on my side. Check the board, then try again."
    with suppress(discord.HTTPException):
        await whisper(interaction, reply)


async def _dispatch(
    bot: "GameNight", interaction: discord.Interaction[Any], control: Control
) -> None:
    if control.verb == "rematch":
        row = await bot.match_log.find(control.match_id, interaction.guild_id or 0)
        if row is None or row.channel_id != interaction.channel_id:
            raise Refused(EXPIRED)
        await bot.games[row.game].rematch(interaction, await bot.hall.replay(row))
        return
    room = bot.hall.get(control.match_id)
    if room is None or room.guild_id != interaction.guild_id or room.match.outcome:
        raise Refused("This match is over.")
    handler = room.cog.handlers.get(control.verb)
    if handler is None or interaction.channel_id not in (room.channel.id, room.chatter.thread_id):
        raise Refused(EXPIRED)
    await handler(Press(interaction, room, control.phase, control.argument))
