"""Takes presses and chat messages to their match, and answers whatever goes wrong."""

import logging
import re
import sqlite3
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import discord
from discord import app_commands

from bot.controls import EXPIRED, Control, Press, reply_privately
from bot.delivery.rate_limiter import Priority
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
    session, me = bot.registry.at(message.channel), bot.user
    if session is None or me is None:
        return
    is_ours = message.author.id == me.id and (message.mentions or message.components)
    if message.channel.id == session.channel.id and not is_ours:
        session.note_chat()
    if not (session.match.started and seat_of(session.match.seating, message.author.id)):
        return
    replied_to = message.reference and message.reference.resolved
    to_a_bot = isinstance(replied_to, discord.Message) and bot.webhooks.owns(replied_to.webhook_id)
    overheard = session.cog.overhears and message.content
    if not (overheard or to_a_bot or any(user.id == me.id for user in message.mentions)):
        return
    try:
        text = re.sub(rf"<@!?{me.id}>", "", message.content).strip()
        if not text:
            # Without the message content intent, Discord blanks a reply to a webhook.
            raise Refused(f"The bots hear you when you mention @{me.name} and add your message.")
        await session.cog.hear(session, message, text)
    except Refused as refusal:
        if await bot.rate_limiter.acquire(Priority.GAME_TALK):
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
    elif isinstance(error, sqlite3.OperationalError):
        log.error("Could not write to the database: %s", error)
        reply = "I couldn't save that, so nothing has changed. Try again in a moment."
    else:
        log.error("An interaction failed", exc_info=error)
        reply = "Something went wrong on my side. Check the board, then try again."
    with suppress(discord.HTTPException):
        await reply_privately(interaction, reply)


async def _dispatch(
    bot: "GameNight", interaction: discord.Interaction[Any], control: Control
) -> None:
    if panel := bot.panels.get(control.verb):
        return await panel(interaction, control.argument)
    session = bot.registry.get(control.match_id)
    if session is None or session.match.outcome:
        raise Refused("This match is over.")
    # A match's controls work in its channel, its thread, and the DMs that it has sent.
    own_dm, _ = session.messages.dms.get(interaction.user.id, (0, 0))
    handler = session.cog.handlers.get(control.verb)
    places = (session.channel.id, session.talk.thread_id, own_dm)
    if handler is None or interaction.channel_id not in places:
        raise Refused(EXPIRED)
    return await handler(Press(interaction, session, control.phase, control.argument))
