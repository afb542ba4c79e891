"""The bots' table talk and the running commentary, in a thread where one can be had."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable
from itertools import accumulate, takewhile
from typing import NamedTuple

import discord

from bot.delivery.destination import Denied, Destination
from bot.delivery.rate_limiter import Priority
from bot.delivery.update_worker import REQUEST_ERRORS, UpdateWorker, is_outage
from bot.delivery.webhooks import Webhooks, avatar_url
from bot.text import name
from games.seats import Bot

MESSAGE_LIMIT = 2000
THREAD_NAME_LIMIT = 100
MERGE_BEYOND = 6
MAX_BACKLOG = 200
_ALREADY_HAS_THREAD = 160004


class TalkLine(NamedTuple):
    """One thing that a bot says, or one line of commentary."""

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
    """Posts lines in order, and merges or drops them when it falls behind."""

    def __init__(
        self,
        destination: Destination,
        webhooks: Webhooks,
        *,
        thread_name: Callable[[], str] | None,
        needs_thread: Callable[[], bool],
        on_thread_opened: Callable[[], None],
    ) -> None:
        """Without a `thread_name` the lines are part of the game, so they are sent sooner."""
        self._destination = destination
        self._webhooks = webhooks
        self._thread_name = thread_name
        self._needs_thread = needs_thread
        self._on_thread_opened = on_thread_opened
        self._backlog: deque[TalkLine] = deque(maxlen=MAX_BACKLOG)
        self._opening: asyncio.Task[None] | None = None
        self._use_webhook = True
        self.worker = UpdateWorker(
            self._catch_up, lambda error: destination.note_failure(error, Denied.POST)
        )

    @property
    def thread_id(self) -> int | None:
        return self._destination.posted.ids.get("thread")

    def post(self, lines: Iterable[TalkLine]) -> None:
        self._backlog.extend(
            line for line in lines if not line.thread_only or self.thread_id or self._needs_thread()
        )
        if self._backlog:
            self.worker.wake()

    async def open_thread(self, timeout: float | None = None) -> None:
        """Open the thread. This is tried once, as soon as there are bots to talk in it."""
        if self._opening is None and not self.thread_id and self._needs_thread():
            self._opening = asyncio.create_task(self._open_thread())
        if self._opening and not self._opening.done():
            await asyncio.wait([self._opening], timeout=timeout)

    def cancel(self) -> None:
        self.worker.cancel()
        if self._opening:
            self._opening.cancel()

    async def _catch_up(self) -> None:
        await self.open_thread()
        if not self.thread_id:
            self._backlog = deque((ln for ln in self._backlog if not ln.thread_only), MAX_BACKLOG)
        while self._backlog:
            if not await self._acquire():
                self._backlog.clear()
                return
            batch = self._take_batch()
            try:
                await self._send(batch)
            except REQUEST_ERRORS as error:
                if not (is_outage(error) or self.thread_id):
                    # This batch would be refused again, but the lines behind it may not be.
                    self.worker.wake()
                    raise
                self._backlog.extendleft(reversed(batch))
                if is_outage(error):
                    raise
                # The thread was deleted or locked, so the talk carries on in the channel.
                self._destination.note_failure(error, Denied.THREAD)
                await self._destination.posted.remember("thread", None)

    async def _acquire(self) -> bool:
        priority = Priority.TALK if self._thread_name else Priority.GAME_TALK
        return await self._destination.rate_limiter.acquire(priority)

    def _take_batch(self) -> list[TalkLine]:
        """Take the next lines to post together.

        They are one bot's message, a run of commentary, or as many as fit when the sender has
        fallen behind.
        """
        unhurried = self._thread_name and not self._destination.rate_limiter.congested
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
        target_id = self.thread_id or self._destination.channel.id
        target = self._destination.client.get_partial_messageable(target_id)
        if text := "\n".join(line.signed for line in lines):
            await target.send(text[:MESSAGE_LIMIT], suppress_embeds=True, silent=True)

    async def _speak(self, speaker: Bot, line: TalkLine) -> bool:
        """Post under the bot's own name and face, if a webhook can be had."""
        channel = self._destination.cached_channel
        parent = channel.parent if isinstance(channel, discord.Thread) else channel
        thread_id = channel.id if isinstance(channel, discord.Thread) else self.thread_id
        if parent is None or not self._use_webhook:
            return False
        try:
            webhook = await self._webhooks.of(parent)
            if webhook is None:
                return False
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
                self._webhooks.forget(parent.id)
                self._use_webhook = False
                self._destination.note_failure(error, Denied.WEBHOOK)
            return False
        return True

    async def _open_thread(self) -> None:
        channel, posted = self._destination.cached_channel, self._destination.posted
        anchor = posted.ids.get("lobby")
        if not (isinstance(channel, discord.TextChannel) and anchor and self._thread_name):
            return
        allowed = channel.permissions_for(channel.guild.me)
        if not (allowed.create_public_threads and allowed.send_messages_in_threads):
            return
        if not await self._acquire():
            return
        try:
            await channel.get_partial_message(anchor).create_thread(
                name=self._thread_name()[:THREAD_NAME_LIMIT], auto_archive_duration=60
            )
        except REQUEST_ERRORS as error:
            if getattr(error, "code", None) != _ALREADY_HAS_THREAD:
                self._destination.note_failure(error, Denied.THREAD)
                return
        # A thread has the id of the message that it hangs from.
        await posted.remember("thread", anchor)
        self._on_thread_opened()
