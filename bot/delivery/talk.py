"""The bots' table talk and the running commentary, in a thread where one can be had."""

import asyncio
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from itertools import accumulate, takewhile
from typing import TYPE_CHECKING, Any, NamedTuple

import discord

from bot.delivery.rate_limiter import Priority
from bot.delivery.update_worker import REQUEST_ERRORS, UpdateWorker, is_outage
from bot.delivery.webhooks import avatar_url
from bot.text import name
from games.seats import Bot

if TYPE_CHECKING:
    from bot.session.match_session import MatchSession

MESSAGE_LIMIT = 2000
MERGE_BEYOND = 6
MAX_BACKLOG = 200
_ALREADY_HAS_THREAD = 160004


class TalkLine(NamedTuple):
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


class TalkSender:
    def __init__(self, session: "MatchSession") -> None:
        self._session = session
        self._backlog: deque[TalkLine] = deque(maxlen=MAX_BACKLOG)
        self._opening: asyncio.Task[None] | None = None
        self._use_webhook = True
        self.worker = UpdateWorker(self._catch_up)

    @property
    def thread_id(self) -> int | None:
        return self._session.messages.ids.get("thread")

    def post(self, lines: Iterable[TalkLine]) -> None:
        wants_thread = self.thread_id or self._needs_thread
        chatty = self._session.server.settings.chatty
        self._backlog.extend(
            line
            for line in lines
            if (wants_thread or not line.thread_only) and (chatty or not line.small_talk)
        )
        if self._backlog:
            self.worker.wake()

    async def open_thread(self, timeout: float | None = None) -> None:
        """Try once, when there first are bots to talk in it."""
        if self._opening is None and self._needs_thread and not self.thread_id:
            self._opening = asyncio.create_task(self._open_thread())
        if self._opening:
            await asyncio.wait([self._opening], timeout=timeout)

    def cancel(self) -> None:
        self.worker.cancel()
        if self._opening:
            self._opening.cancel()

    @property
    def _needs_thread(self) -> bool:
        return self._session.cog.needs_thread(self._session)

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
                    self.worker.wake()  # For the lines behind it.
                    raise  # Dropped: it would be refused again.
                self._backlog.extendleft(reversed(batch))
                if is_outage(error):
                    raise
                # The thread was deleted or locked: carry on in the channel.
                await self._session.remember("thread", None)

    async def _turn(self) -> bool:
        priority = Priority.TALK if self._session.cog.talks_in_thread else Priority.GAME_TALK
        return await self._session.bot.rate_limiter.acquire(priority)

    def _take_batch(self) -> list[TalkLine]:
        """One bot's message, a run of commentary, or a full message when we have fallen behind."""
        # Words that are part of the game cannot wait their turn.
        unhurried = (
            self._session.cog.talks_in_thread and not self._session.bot.rate_limiter.congested
        )
        if len(self._backlog) > (MERGE_BEYOND if unhurried else 1):
            size = len(self._backlog)
        else:
            size = len(list(takewhile(lambda line: not line.speaker, self._backlog)))
        ends = accumulate(len(line.signed) + 1 for line in self._backlog)
        fitting = sum(end <= MESSAGE_LIMIT for end in ends)
        return [self._backlog.popleft() for _ in range(min(size, fitting) or 1)]

    async def _send(self, batch: list[TalkLine]) -> None:
        lines = [line for line in batch if self.thread_id or not line.thread_only]
        if len(lines) == 1 and lines[0].speaker and await self._speak(lines[0].speaker, lines[0]):
            return
        target = self._session.bot.get_partial_messageable(
            self.thread_id or self._session.channel.id
        )
        if text := "\n".join(line.signed for line in lines):
            await target.send(text[:MESSAGE_LIMIT], suppress_embeds=True, silent=True)

    async def _speak(self, speaker: Bot, line: TalkLine) -> bool:
        """Post under the bot's own name and face, if a webhook can be had."""
        webhooks = self._session.bot.webhooks
        parent: Any = self._session.bot.get_channel(self._session.channel.id)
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
        session = self._session
        channel, anchor = session.bot.get_channel(session.channel.id), session.lobby.id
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
                    name=f"{session.match.game.title} table talk", auto_archive_duration=60
                )
            except discord.HTTPException as error:
                if error.code != _ALREADY_HAS_THREAD:
                    raise
            # A thread has the id of the message that it hangs from.
            await session.remember("thread", anchor)
            session.redraw()
