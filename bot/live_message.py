"""A channel message that always ends up showing the newest state."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

import discord
from discord import ui

if TYPE_CHECKING:
    from bot.room import Room

_UNKNOWN = object()
_UNKNOWN_MESSAGE, _TOO_MANY_EDITS, _THREAD_ARCHIVED = 10008, 30046, 50083


class LiveMessage:
    def __init__(
        self,
        room: "Room",
        name: str,
        render: Callable[[], ui.LayoutView],
        version: Callable[[], object],
    ) -> None:
        """`version` changes whenever `render` would draw something else."""
        self._room = room
        self._name = name
        self._render = render
        self._version = version
        self._shown: object = _UNKNOWN
        self._answering = 0
        self._edits = 0
        self._raced = False

    @property
    def id(self) -> int | None:
        return self._room.messages.ids.get(self._name)

    @property
    def awaits_reply(self) -> bool:
        return self._answering > 0

    @contextmanager
    def held(self) -> Iterator[None]:
        """Leave the next edit to an interaction's reply, which costs no rate limit."""
        self._answering += 1
        try:
            yield
        finally:
            self._answering -= 1

    async def send_as_reply(self, interaction: discord.Interaction[Any]) -> None:
        version = self._version()
        reply = await interaction.response.send_message(view=self._render())
        self._shown = version
        await self._room.remember(self._name, reply.message_id)

    async def edit_as_reply(self, interaction: discord.Interaction[Any]) -> None:
        await self._edit(interaction.response.edit_message)

    async def refresh(self) -> None:
        if self.awaits_reply:
            return
        if self.id is None:
            await self.repost()
        elif self._shown != self._version():
            try:
                await self._edit(self._room.channel.get_partial_message(self.id).edit)
            except discord.HTTPException as error:
                if error.code not in (_UNKNOWN_MESSAGE, _TOO_MANY_EDITS, _THREAD_ARCHIVED):
                    raise
                await self.repost()

    async def repost(self) -> None:
        """Move to the bottom of the channel."""
        old, version = self.id, self._version()
        # The nonce stops a second copy if we were killed before the first one's id was saved.
        nonce = f"{self._name[0]}{old or self._room.id}"
        message = await self._room.channel.send(view=self._render(), nonce=nonce)
        self._shown = version
        await self._room.remember(self._name, message.id)
        if old:
            with suppress(discord.NotFound):
                await self._room.channel.get_partial_message(old).delete()

    async def _edit(self, edit: Callable[..., Awaitable[object]]) -> None:
        version, target = self._version(), self.id
        self._raced = self._edits > 0
        self._edits += 1
        try:
            await edit(view=self._render())
        finally:
            self._edits -= 1
        # Overlapping edits can land in either order, so they are followed by one more.
        self._shown = _UNKNOWN if self._raced or target != self.id else version
