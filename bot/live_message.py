"""A channel message that always ends up showing the newest state."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, NamedTuple

import discord
from discord import ui

if TYPE_CHECKING:
    from bot.room import Room

TOKEN_LIFE = 14 * 60
_UNKNOWN_MESSAGE, _TOO_MANY_EDITS, _THREAD_ARCHIVED = 10008, 30046, 50083


class _Drawing(NamedTuple):
    version: object
    digest: int


class LiveMessage:
    def __init__(
        self,
        room: "Room",
        name: str,
        render: Callable[[], ui.LayoutView],
        version: Callable[[], object],
    ) -> None:
        """`version` is cheap, and changes whenever `render` might draw something else."""
        self._room = room
        self._name = name
        self._render = render
        self._version = version
        self._shown: _Drawing | None = None
        self._answering = 0
        self._edits = 0
        self._raced = False
        self._last_press: tuple[discord.Interaction[Any], int | None, float] | None = None

    @property
    def id(self) -> int | None:
        return self._room.messages.ids.get(self._name)

    @property
    def awaits_reply(self) -> bool:
        return self._answering > 0

    @property
    def shortcut(self) -> discord.Interaction[Any] | None:
        """When requests are queueing: a recent press, whose token is exempt from the limit."""
        if self._last_press is None or not self._room.bot.traffic.congested:
            return None
        interaction, message_id, at = self._last_press
        is_fresh = self._room.bot.clock.now() - at < TOKEN_LIFE
        return interaction if is_fresh and message_id == self.id else None

    @property
    def _is_settled(self) -> bool:
        return self.awaits_reply or bool(self._shown and self._shown.version == self._version())

    @contextmanager
    def held(self) -> Iterator[None]:
        """Leave the next edit to an interaction's reply, which costs no rate limit."""
        self._answering += 1
        try:
            yield
        finally:
            self._answering -= 1

    async def send_as_reply(self, interaction: discord.Interaction[Any]) -> None:
        view, drawing = self._draw()
        reply = await interaction.response.send_message(view=view)
        self._shown = drawing
        await self._room.remember(self._name, reply.message_id)

    async def edit_as_reply(self, interaction: discord.Interaction[Any]) -> None:
        pressed = self.id
        await self._edit(interaction.response.edit_message, *self._draw())
        self._last_press = interaction, pressed, self._room.bot.clock.now()

    async def refresh(self) -> None:
        if self._is_settled:
            return
        if self.id is None:
            await self.repost()
            return
        view, drawing = self._draw()
        if self._shown and self._shown.digest == drawing.digest:
            self._shown = drawing
            return
        if shortcut := self.shortcut:
            with suppress(discord.HTTPException):
                await self._edit(shortcut.edit_original_response, view, drawing)
                return
        await self._room.bot.traffic.turn()
        if self._is_settled:
            return
        if drawing.version != self._version():
            view, drawing = self._draw()
        try:
            await self._edit(self._room.channel.get_partial_message(self.id).edit, view, drawing)
        except discord.HTTPException as error:
            if error.code not in (_UNKNOWN_MESSAGE, _TOO_MANY_EDITS, _THREAD_ARCHIVED):
                raise
            await self.repost()

    async def repost(self) -> None:
        """Move to the bottom of the channel."""
        await self._room.bot.traffic.turn()
        old, (view, drawing) = self.id, self._draw()
        # The nonce stops a second copy if we were killed before the first one's id was saved.
        nonce = f"{self._name[0]}{old or self._room.id}"
        message = await self._room.channel.send(view=view, nonce=nonce)
        self._shown = drawing
        await self._room.remember(self._name, message.id)
        self._room.discard(old)

    def _draw(self) -> tuple[ui.LayoutView, _Drawing]:
        view = self._render()
        payload = view.to_components()  # type: ignore[no-untyped-call]
        return view, _Drawing(self._version(), hash(repr(payload)))

    async def _edit(
        self, edit: Callable[..., Awaitable[object]], view: ui.LayoutView, drawing: _Drawing
    ) -> None:
        target, self._shown = self.id, None
        self._raced = self._edits > 0
        self._edits += 1
        try:
            await edit(view=view)
        finally:
            self._edits -= 1
        # Overlapping edits can land in either order, so they are followed by one more.
        self._shown = None if self._raced or target != self.id else drawing
