"""A channel message that always ends up showing the newest state."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

import discord

from bot.delivery.destination import Destination
from bot.delivery.rest import TokenMessage
from bot.delivery.stale_messages import StaleMessages
from bot.layout import Page, Screen

_UNKNOWN_MESSAGE, _TOO_MANY_EDITS, _THREAD_ARCHIVED = 10008, 30046, 50083


class _Drawing(NamedTuple):
    version: object
    digest: int


class LiveMessage:
    """One named message, such as a board, which is edited in place or posted again lower down."""

    def __init__(
        self,
        destination: Destination,
        stale: StaleMessages,
        name: str,
        render: Callable[[], Screen],
        version: Callable[[], object],
        first_nonce: int,
    ) -> None:
        """`version` is cheap, and changes whenever `render` might draw something else.

        `first_nonce` tells this message from earlier ones of its name in the channel.
        """
        self._destination = destination
        self._rest = destination.rest
        self._stale = stale
        self._name = name
        self._render = render
        self._version = version
        self._first_nonce = first_nonce
        self._shown: _Drawing | None = None
        self._replies_due = 0
        self._edits_under_way = 0
        self._edits_overlapped = False
        self._last_press: tuple[TokenMessage, int | None] | None = None

    @property
    def id(self) -> int | None:
        return self._destination.posted.ids.get(self._name)

    @property
    def awaits_reply(self) -> bool:
        return self._replies_due > 0

    @property
    def exempt_token(self) -> TokenMessage | None:
        """A recent press's token, which can edit this message outside the rate limit.

        It is None unless requests are queueing.
        """
        if self._last_press is None or not self._destination.rate_limiter.congested:
            return None
        original, message_id = self._last_press
        return original if message_id == self.id and original.seconds_left > 0 else None

    @property
    def _is_up_to_date(self) -> bool:
        return self.awaits_reply or bool(self._shown and self._shown.version == self._version())

    @contextmanager
    def awaiting_reply(self) -> Iterator[None]:
        """Leave the next edit to an interaction's reply, which costs no rate limit."""
        self._replies_due += 1
        try:
            yield
        finally:
            self._replies_due -= 1

    async def send_as_reply(self, interaction: discord.Interaction[Any]) -> None:
        view, version = self._render(), self._version()
        reply = await interaction.response.send_message(view=view)
        self._shown = _Drawing(version, view.digest())
        await self._destination.posted.remember(self._name, reply.message_id)

    async def edit_as_reply(self, interaction: discord.Interaction[Any]) -> None:
        """Reply to a press by redrawing the message that it was on.

        If that message has been replaced since, its replacement still needs an edit.
        """
        pressed = interaction.message.id if interaction.message else None
        await self._edit(pressed, partial(self._rest.edit_pressed, interaction), self._render())
        self._last_press = TokenMessage.original(interaction), pressed

    async def refresh(self) -> None:
        if self._is_up_to_date:
            return
        if self.id is None:
            await self.repost()
            return
        view, version = self._render(), self._version()
        if self._shown and self._shown.digest == view.digest():
            self._shown = self._shown._replace(version=version)
            return
        if original := self.exempt_token:
            try:
                await self._edit(self.id, partial(self._rest.edit_with_token, original), view)
                return
            except discord.HTTPException:
                self._last_press = None
        await self._destination.rate_limiter.acquire()
        if self._is_up_to_date:
            return
        if version != self._version():
            view = self._render()
        edit = partial(self._rest.edit, self._destination.channel.id, self.id)
        try:
            await self._edit(self.id, edit, view)
        except discord.HTTPException as error:
            if error.code not in (_UNKNOWN_MESSAGE, _TOO_MANY_EDITS, _THREAD_ARCHIVED):
                raise
            await self.repost()

    async def repost(self) -> None:
        """Move to the bottom of the channel."""
        await self._destination.rate_limiter.acquire()
        old, view, version = self.id, self._render(), self._version()
        # The nonce stops a second copy if we were killed before the first one's id was saved.
        nonce = f"{self._name[0]}{old or self._first_nonce}"
        new = await self._rest.send(self._destination.channel.id, Page(view), nonce)
        self._shown = _Drawing(version, view.digest())
        await self._destination.posted.remember(self._name, new)
        self._stale.discard(old)

    async def _edit(
        self, target: int | None, edit: Callable[[Page], Awaitable[None]], view: Screen
    ) -> None:
        """Edit the message `target` to show `view`, which must have just been rendered."""
        version, self._shown = self._version(), None
        self._edits_overlapped = self._edits_under_way > 0
        self._edits_under_way += 1
        try:
            await edit(Page(view))
        finally:
            self._edits_under_way -= 1
        # Overlapping edits can land in either order, so they are followed by one more.
        is_sure = not self._edits_overlapped and target == self.id
        self._shown = _Drawing(version, view.digest()) if is_sure else None
