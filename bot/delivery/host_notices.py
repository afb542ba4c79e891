"""Tells a match's host, once and in private, what Discord has refused and how to mend it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import discord

from bot.delivery.destination import Denied
from bot.delivery.posted import PostedMessages
from bot.delivery.rate_limiter import RateLimiter
from bot.delivery.rest import Rest, TokenMessage
from bot.delivery.update_worker import UpdateWorker
from bot.layout import Page, screen
from translations import Text, set_language

_FIXES = {
    Denied.POST: Text(
        "Discord won't let me post in {channel}, so I can't show the match. Ask a moderator to "
        "give me **View Channel** and **Send Messages** there. In a thread I need **Send Messages "
        "in Threads**, it must be unlocked, and I must be in it. Then use the game's `board` "
        "command to carry on, or its `stop` command."
    ),
    Denied.REPLY: Text(
        "Discord won't let me reply to messages in {channel}, so I can't say why one didn't "
        "count. Ask a moderator to give me **Read Message History** there."
    ),
    Denied.PICTURE: Text(
        "Discord won't let me post pictures in {channel}, so I'm using text. Ask a moderator to "
        "give me **Attach Files** there."
    ),
    Denied.THREAD: Text(
        "Discord won't let me use a thread in {channel}, so the bots talk in the channel. Ask a "
        "moderator to give me **Create Public Threads** and **Send Messages in Threads** there."
    ),
    Denied.WEBHOOK: Text(
        "Discord won't let me use a webhook in {channel}, so the bots have no faces. Ask a "
        "moderator to give me **Manage Webhooks** there."
    ),
    Denied.DM: Text(
        "Discord won't let me DM one of the players in {channel}. They can press **Key** or "
        "**Card** on the board instead, or allow DMs in this server's **Privacy Settings**."
    ),
}
_TAKE_FOLLOWUPS = (
    discord.InteractionResponseType.channel_message,
    discord.InteractionResponseType.message_update,
)


class HostNotices:
    """Sends a host's notices.

    They go under the host's last press, or else by DM, or else under their next press.
    """

    def __init__(
        self,
        rest: Rest,
        rate_limiter: RateLimiter,
        posted: PostedMessages,
        host_id: int,
        channel_id: int,
        hosts_language: Callable[[], str],
    ) -> None:
        self._rest = rest
        self._rate_limiter = rate_limiter
        self._posted = posted
        self._host_id = host_id
        self._channel_id = channel_id
        self._hosts_language = hosts_language
        self._untold: list[Denied] = []
        self._last_press: TokenMessage | None = None
        self._dms_are_closed = False
        self.worker = UpdateWorker(self._catch_up)

    def tell(self, denied: Denied) -> None:
        if denied not in (*self._posted.notices, *self._untold):
            self._untold.append(denied)
            self.worker.wake()

    def note_answered(self, interaction: discord.Interaction[Any]) -> None:
        if interaction.user.id == self._host_id and interaction.response.type in _TAKE_FOLLOWUPS:
            self._last_press = TokenMessage.original(interaction)
            if self._untold:
                self.worker.wake()

    async def _catch_up(self) -> None:
        set_language(self._hosts_language())
        while self._untold:
            fix = _FIXES[self._untold[0]].format(channel=f"<#{self._channel_id}>")
            if not await self._send(Page(screen(f"⚠️ {fix}"))):
                return
            self._posted.notices.add(self._untold.pop(0))
            await self._posted.save()

    async def _send(self, page: Page) -> bool:
        with suppress(discord.Forbidden, discord.NotFound):
            if self._last_press and self._last_press.seconds_left > 0:
                await self._rest.follow_up(self._last_press, page, private=True)
                return True
        if self._dms_are_closed:
            return False
        try:
            await self._rate_limiter.acquire()
            await self._rest.send(await self._rest.open_dm(self._host_id), page)
        except discord.Forbidden:
            self._dms_are_closed = True
        return not self._dms_are_closed
