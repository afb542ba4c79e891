"""A channel message that always ends up showing the newest state."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import discord
from discord import ui

if TYPE_CHECKING:
    from bot.session.match_session import MatchSession

TOKEN_LIFE = 14 * 60
_UNKNOWN_MESSAGE, _TOO_MANY_EDITS, _THREAD_ARCHIVED = 10008, 30046, 50083


class _Drawing(NamedTuple):
    version: object
    digest: int


class LiveMessage:
    def __init__(
        self,
        session: "MatchSession",
        name: str,
        render: Callable[[], ui.LayoutView],
        version: Callable[[], object],
    ) -> None:
        """`version` is cheap, and changes whenever `render` might draw something else."""
        self._session = session
        self._name = name
        self._render = render
        self._version = version
        self._shown: _Drawing | None = None
        self._answering = 0
        self._edits = 0
        self._raced = False
        self._last_press: tuple[discord.Webhook, int | None, float] | None = None

    @property
    def id(self) -> int | None:
        return self._session.messages.ids.get(self._name)

    @property
    def awaits_reply(self) -> bool:
        return self._answering > 0

    @property
    def shortcut(self) -> discord.Webhook | None:
        """When requests are queueing: a recent press's webhook, which is exempt from the limit."""
        if self._last_press is None or not self._session.bot.rate_limiter.congested:
            return None
        webhook, message_id, at = self._last_press
        is_fresh = self._session.bot.clock.now() - at < TOKEN_LIFE
        return webhook if is_fresh and message_id == self.id else None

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
        view, version = self._render(), self._version()
        reply = await interaction.response.send_message(view=view)
        self._shown = _Drawing(version, _digest(view))
        await self._session.remember(self._name, reply.message_id)

    async def edit_as_reply(self, interaction: discord.Interaction[Any]) -> None:
        pressed = self.id
        await self._edit(interaction.response.edit_message, self._render())
        self._last_press = interaction.followup, pressed, self._session.bot.clock.now()

    async def refresh(self) -> None:
        if self._is_settled:
            return
        if self.id is None:
            await self.repost()
            return
        view, version = self._render(), self._version()
        if self._shown and self._shown.digest == _digest(view):
            self._shown = self._shown._replace(version=version)
            return
        if shortcut := self.shortcut:
            try:
                await self._edit(partial(shortcut.edit_message, self.id), view)
                return
            except discord.HTTPException:
                self._last_press = None
        await self._session.bot.rate_limiter.acquire()
        if self._is_settled:
            return
        if version != self._version():
            view = self._render()
        try:
            await self._edit(self._session.channel.get_partial_message(self.id).edit, view)
        except discord.HTTPException as error:
            if error.code not in (_UNKNOWN_MESSAGE, _TOO_MANY_EDITS, _THREAD_ARCHIVED):
                raise
            await self.repost()

    async def repost(self) -> None:
        """Move to the bottom of the channel."""
        await self._session.bot.rate_limiter.acquire()
        old, view, version = self.id, self._render(), self._version()
        # The nonce stops a second copy if we were killed before the first one's id was saved.
        nonce = f"{self._name[0]}{old or self._session.id}"
        message = await self._session.channel.send(view=view, nonce=nonce)
        self._shown = _Drawing(version, _digest(view))
        await self._session.remember(self._name, message.id)
        self._session.discard(old)

    async def _edit(self, edit: Callable[..., Awaitable[object]], view: ui.LayoutView) -> None:
        """`view` has just been rendered."""
        target, version, self._shown = self.id, self._version(), None
        self._raced = self._edits > 0
        self._edits += 1
        try:
            await edit(view=view)
        finally:
            self._edits -= 1
        # Overlapping edits can land in either order, so they are followed by one more.
        is_sure = not self._raced and target == self.id
        self._shown = _Drawing(version, _digest(view)) if is_sure else None


def _digest(view: ui.LayoutView) -> int:
    return hash(repr(view.to_components()))  # type: ignore[no-untyped-call]
