"""Takes presses and chat messages to their match, and answers whatever goes wrong."""

import logging
import re
import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.controls import EXPIRED, Control, PanelHandler, person_of, reply_privately
from bot.delivery.destination import Denied
from bot.delivery.rate_limiter import Priority
from bot.languages import answer_in_readers_language
from bot.layout import screen
from bot.server import Servers
from bot.session.discord_game import ChatMessage
from bot.session.match_session import MatchSession
from bot.session.press import Handler, Press
from bot.session.registry import SessionRegistry
from bot.text import plain
from games.core import Refused
from games.seats import seat_of
from translations import Text, set_language, tr

log = logging.getLogger(__name__)

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_UNKNOWN_INTERACTION = 10062


class Router:
    """Finds the handler of each press by its verb, and the match of each message by its channel."""

    def __init__(self, registry: SessionRegistry, servers: Servers) -> None:
        self._registry = registry
        self._servers = servers
        self.handlers: dict[str, Mapping[str, Handler[Any, Any]]] = {}
        """By game and verb."""
        self.panels: dict[str, PanelHandler] = {"rematch": registry.rematch}
        """By verb, the handlers of controls that belong to no open match."""

    async def route_press(self, interaction: discord.Interaction[Any]) -> None:
        if interaction.type not in _PRESSES:
            return
        try:
            await answer_in_readers_language(interaction, self._servers)
            data: Any = interaction.data
            await self._dispatch(interaction, Control.parse(data["custom_id"]))
        except Exception as error:
            await self.answer_error(interaction, error)
        else:
            self.note_answered(interaction)

    async def route_message(self, message: discord.Message) -> None:
        session = self._registry.at(message.channel)
        if session is None or message.guild is None:
            return
        me = message.guild.me
        is_ours = message.author.id == me.id and (message.mentions or message.components)
        if message.channel.id == session.channel.id and not is_ours:
            session.note_chat()
        await self._hear(session, message, me)

    async def route_edit(self, message: discord.Message) -> None:
        """Treat an edit as a new message, or a clue could be edited to show the card's words."""
        session = self._registry.at(message.channel)
        # Discord also reports a link's preview as an edit, but gives it no time.
        if session and session.discord_game.overhears and message.guild and message.edited_at:
            await self._hear(session, message, message.guild.me)

    async def _hear(
        self, session: MatchSession, message: discord.Message, me: discord.Member
    ) -> None:
        if not (session.match.started and seat_of(session.match.seating, message.author.id)):
            return
        set_language(session.server.language)  # Any reply to a message is public.
        try:
            if heard := _read(session, message, me):
                await session.discord_game.hear(session, heard)
            elif message.channel.id == session.thread_id and not session.reads_chat:
                await session.note_hidden_talk(message.id)
        except Refused as refusal:
            if await session.destination.rate_limiter.acquire(Priority.GAME_TALK):
                try:
                    await message.reply(plain(str(refusal)), delete_after=15)
                except discord.HTTPException as error:
                    session.destination.note_failure(error, Denied.REPLY)

    def note_answered(self, interaction: discord.Interaction[Any]) -> None:
        """Keep the host's latest interaction, through which they can be told of a fault."""
        if interaction.guild_id and (session := self._registry.at(interaction.channel)):
            session.notices.note_answered(interaction)

    async def answer_error(self, interaction: discord.Interaction[Any], error: Exception) -> None:
        if isinstance(error, app_commands.CommandInvokeError):
            error = error.original
        if isinstance(error, discord.NotFound) and error.code == _UNKNOWN_INTERACTION:
            log.warning("A reply missed Discord's three-second limit")
            return
        if isinstance(error, Refused):
            reply = plain(str(error))
        elif isinstance(error, sqlite3.OperationalError):
            log.error("Could not write to the database: %s", error)
            reply = tr("I couldn't save that, so nothing has changed. Try again in a moment.")
        else:
            log.error("An interaction failed", exc_info=error)
            reply = tr("Something went wrong on my side. Check the board, then try again.")
        with suppress(discord.HTTPException):
            await reply_privately(interaction, reply)
            self.note_answered(interaction)

    async def _dispatch(self, interaction: discord.Interaction[Any], control: Control) -> None:
        if panel := self.panels.get(control.verb):
            return await panel(interaction, control.argument)
        session = self._registry.get(control.match_id)
        if session is None or session.match.outcome:
            return await _answer_after_the_end(interaction)
        # A match's controls work in its channel, its thread, and the DMs that it has sent.
        own_dm, _ = session.destination.posted.dms.get(interaction.user.id, (0, 0))
        handler = self.handlers[session.match.game.name].get(control.verb)
        channels = (session.channel.id, session.thread_id, own_dm)
        if handler is None or interaction.channel_id not in channels:
            raise Refused(EXPIRED)
        return await handler(Press(interaction, session, control.phase, control.argument))


async def _answer_after_the_end(interaction: discord.Interaction[Any]) -> None:
    """A private panel that was out of reach when its match ended loses its controls now."""
    message, over = interaction.message, Text("This match is over.")
    if not (message and message.flags.ephemeral):
        raise Refused(over)
    await interaction.response.edit_message(view=screen(over))


def _read(
    session: MatchSession, message: discord.Message, me: discord.Member
) -> ChatMessage | None:
    """What a player's message says to the game, if it is for the game at all."""
    # The mention picker offers the bot's own role beside the bot, and they look alike.
    own_roles = [role.id for role in message.role_mentions if role.managed and me.get_role(role.id)]
    replied_to = message.reference and message.reference.resolved
    is_addressed = bool(own_roles) or any(user.id == me.id for user in message.mentions)
    speaker = ""
    if isinstance(replied_to, discord.Message) and session.webhooks.owns(replied_to.webhook_id):
        speaker = replied_to.author.name
    overhears = session.discord_game.overhears or message.channel.id == session.thread_id
    if not (is_addressed or speaker or (overhears and message.content)):
        return None
    ours = "|".join(map(str, [me.id, *own_roles]))
    if text := re.sub(rf"<@[!&]?({ours})>", "", message.content).strip():
        return ChatMessage(person_of(message.author), text, is_addressed or bool(speaker), speaker)
    # Without the message content intent, Discord blanks all but a mention of the bot itself.
    if own_roles and not message.content:
        raise Refused(
            Text(
                "That mentioned my role, so Discord hid it from me. Pick the other @{bot}, "
                "the one with a picture.",
                bot=me.name,
            )
        )
    raise Refused(
        Text("The bots hear you when you mention @{bot} and add your message.", bot=me.name)
    )
