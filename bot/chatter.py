"""The bots' table talk and the running commentary, in a thread where one can be had."""

import asyncio
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from itertools import accumulate, takewhile
from typing import TYPE_CHECKING, Any, NamedTuple

import discord

from bot.lane import REQUEST_ERRORS, Lane, is_outage
from bot.text import name
from bot.traffic import Need
from bot.webhooks import avatar_url
from games.seats import Bot

if TYPE_CHECKING:
    from bot.room import Room

MESSAGE_LIMIT = 2000
MERGE_BEYOND = 6
MAX_BACKLOG = 200
_ALREADY_HAS_THREAD = 160004


class Line(NamedTuple):
    text: str
    """Markdown, with other people's words already escaped."""
    speaker: Bot | None = None
    thread_only: bool = False
    """Commentary on what the board shows anyway: left out when there is no thread."""
    small_talk: bool = False
    """Left out on a server that has asked for quiet bots."""

    @property
    def signed(self) -> str:
        return f"**{name(self.speaker)}:** {self.text}" if self.speaker else self.text


class Chatter:
    def __init__(self, room: "Room") -> None:
        self._room = room
        self._backlog: deque[Line] = deque(maxlen=MAX_BACKLOG)
        self._opening: asyncio.Task[None] | None = None
        self._use_webhook = True
        self.lane = Lane(self._catch_up)

    @property
    def thread_id(self) -> int | None:
        return self._room.messages.ids.get("thread")

    def post(self, lines: Iterable[Line]) -> None:
        wants_thread = self.thread_id or self._needs_thread
        chatty = self._room.server.settings.chatty
        self._backlog.extend(
            line
            for line in lines
            if (wants_thread or not line.thread_only) and (chatty or not line.small_talk)
        )
        if self._backlog:
            self.lane.poke()

    async def open_thread(self, timeout: float | None = None) -> None:
        """Try once, when there first are bots to talk in it."""
        if self._opening is None and self._needs_thread and not self.thread_id:
            self._opening = asyncio.create_task(self._open_thread())
        if self._opening:
            await asyncio.wait([self._opening], timeout=timeout)

    def cancel(self) -> None:
        self.lane.cancel()
        if self._opening:
            self._opening.cancel()

    @property
    def _needs_thread(self) -> bool:
        return self._room.cog.needs_thread(self._room)

    async def _catch_up(self) -> None:
        await self.open_thread()
        if not self.thread_id:
            self._backlog = deque((ln for ln in self._backlog if not ln.thread_only), MAX_BACKLOG)
        while self._backlog:
            if not await self._turn():
                self._backlog.clear()
                return
            batch = self._take_batch()
            try:
                await self._send(batch)
            except REQUEST_ERRORS as error:
                if not (is_outage(error) or self.thread_id):
                    self.lane.poke()  # For the lines behind it.
                    raise  # Dropped: it would be refused again.
                self._backlog.extendleft(reversed(batch))
                if is_outage(error):
                    raise
                # The thread was deleted or locked: carry on in the channel.
                await self._room.remember("thread", None)

    async def _turn(self) -> bool:
        need = Need.TALK if self._room.cog.talks_in_thread else Need.GAME_TALK
        return await self._room.bot.traffic.turn(need)

    def _take_batch(self) -> list[Line]:
        """One bot's message, a run of commentary, or a full message when we have fallen behind."""
        # Words that are part of the game cannot wait their turn.
        unhurried = self._room.cog.talks_in_thread and not self._room.bot.traffic.congested
        if len(self._backlog) > (MERGE_BEYOND if unhurried else 1):
            size = len(self._backlog)
        else:
            size = len(list(takewhile(lambda line: not line.speaker, self._backlog)))
        ends = accumulate(len(line.signed) + 1 for line in self._backlog)
        fitting = sum(end <= MESSAGE_LIMIT for end in ends)
        return [self._backlog.popleft() for _ in range(min(size, fitting) or 1)]

    async def _send(self, batch: list[Line]) -> None:
        lines = [line for line in batch if self.thread_id or not line.thread_only]
        if len(lines) == 1 and lines[0].speaker and await self._speak(lines[0].speaker, lines[0]):
            return
        target = self._room.bot.get_partial_messageable(self.thread_id or self._room.channel.id)
        if text := "\n".join(line.signed for line in lines):
            await target.send(text[:MESSAGE_LIMIT], suppress_embeds=True, silent=True)

    async def _speak(self, speaker: Bot, line: Line) -> bool:
        """Post under the bot's own name and face, if a webhook can be had."""
        webhooks = self._room.bot.webhooks
        parent: Any = self._room.bot.get_channel(self._room.channel.id)
        thread_id = self.thread_id
        if isinstance(parent, discord.Thread):
            parent, thread_id = parent.parent, parent.id
        webhook = await webhooks.of(parent) if self._use_webhook else None
        if webhook is None:
            return False
        try:
            await webhook.send(
                line.text[:MESSAGE_LIMIT],
                username=speaker.name,
                avatar_url=avatar_url(speaker.name),
                thread=discord.Object(thread_id) if thread_id else discord.utils.MISSING,
                allowed_mentions=discord.AllowedMentions.none(),
                suppress_embeds=True,
                silent=True,
                wait=True,
            )
        except discord.HTTPException as error:
            if not is_outage(error):
                webhooks.forget(parent.id)
                self._use_webhook = False
            return False
        return True

    async def _open_thread(self) -> None:
        room = self._room
        channel, anchor = room.bot.get_channel(room.channel.id), room.lobby.id
        if not isinstance(channel, discord.TextChannel) or anchor is None:
            return
        allowed = channel.permissions_for(channel.guild.me)
        if not (allowed.create_public_threads and allowed.send_messages_in_threads):
            return
        if not await self._turn():
            return
        with suppress(*REQUEST_ERRORS):
            try:
                await channel.get_partial_message(anchor).create_thread(
                    name=f"{room.match.game.title} table talk", auto_archive_duration=60
                )
            except discord.HTTPException as error:
                if error.code != _ALREADY_HAS_THREAD:
                    raise
            # A thread has the id of the message that it hangs from.
            await room.remember("thread", anchor)
            room.redraw()
