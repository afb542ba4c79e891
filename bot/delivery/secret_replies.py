"""Keeps a secret that was asked for up to date in its private reply, while Discord allows."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.controls import reply_privately
from bot.delivery.destination import Destination
from bot.delivery.pictures import PictureFallback
from bot.delivery.rest import TokenMessage
from bot.delivery.secrets import Secret, SecretLookup, Surface
from bot.delivery.update_worker import UpdateWorker, is_outage
from bot.layout import Page


class SecretReplies:
    """At most one private reply for each person. One that cannot be kept current says so."""

    def __init__(
        self, destination: Destination, secret_of: SecretLookup, expired: Callable[[int], Page]
    ) -> None:
        self._destination = destination
        self._rest = destination.rest
        self._replies = destination.posted.replies
        self._secret_of = secret_of
        self._expired = expired
        self._shown: dict[int, Secret] = {}
        self._pictures = PictureFallback()
        self._may_attach = True
        self.worker = UpdateWorker(self._catch_up)

    async def show(self, interaction: discord.Interaction[Any], secret: Secret) -> None:
        """Answer with the asker's secret, in place of any earlier answer."""
        person_id, reply = interaction.user.id, TokenMessage.original(interaction)
        self._may_attach = interaction.app_permissions.attach_files

        async def send(pictures: bool) -> None:
            await reply_privately(interaction, await _render(secret, reply, pictures))

        await self._pictures.send(send, allowed=self._may_attach)
        self._shown[person_id] = secret
        await self._replace(person_id, reply)
        self.worker.wake()

    def note_redrawn(self, interaction: discord.Interaction[Any], secret: Secret) -> None:
        """Record that a press on someone's reply was answered by drawing `secret` over it."""
        self._shown[interaction.user.id] = secret
        self._replies[interaction.user.id] = TokenMessage.original(interaction)
        self.worker.wake()

    async def _catch_up(self) -> None:
        for person_id, reply in list(self._replies.items()):
            try:
                await self._update(person_id, reply)
            except discord.HTTPException as error:
                if is_outage(error):
                    raise
                await self._withdraw(reply)
                self._forget(person_id, reply)
        expiries = (reply.seconds_left for reply in self._replies.values())
        self.worker.wake_in(min(expiries, default=None))

    async def _update(self, person_id: int, reply: TokenMessage) -> None:
        if reply.seconds_left <= 0:
            await self._rest.edit_with_token(reply, self._expired(person_id))
            self._forget(person_id, reply)
            return
        secret, shown = self._secret_of(person_id), self._shown.get(person_id)
        if secret is None or (shown and shown.version == secret.version):
            return
        is_buried = bool(shown and secret.follows and secret.follows != shown.follows)
        send = partial(self._send_again if is_buried else self._edit, person_id, reply, secret)
        await self._pictures.send(send, allowed=self._may_attach)
        # If they asked again in the meantime, there is no telling which of the two they now see.
        if self._shown.pop(person_id, None) is shown:
            self._shown[person_id] = secret

    async def _edit(self, _: int, reply: TokenMessage, secret: Secret, pictures: bool) -> None:
        await self._rest.edit_with_token(reply, await _render(secret, reply, pictures))

    async def _send_again(
        self, person_id: int, reply: TokenMessage, secret: Secret, pictures: bool
    ) -> None:
        page = await _render(secret, reply, pictures)
        await self._replace(person_id, await self._rest.follow_up(reply, page, private=True))

    async def _replace(self, person_id: int, reply: TokenMessage) -> None:
        earlier, self._replies[person_id] = self._replies.get(person_id), reply
        if earlier:
            await self._withdraw(earlier)
        await self._destination.posted.save()

    async def _withdraw(self, reply: TokenMessage) -> None:
        """Delete a reply that is no longer kept up to date, since it would mislead."""
        with suppress(discord.HTTPException):
            await self._rest.delete_with_token(reply)

    def _forget(self, person_id: int, reply: TokenMessage) -> None:
        # They may have asked again while the request was under way.
        if self._replies.get(person_id) == reply:
            del self._replies[person_id]


async def _render(secret: Secret, reply: TokenMessage, pictures: bool) -> Page:
    return await secret.render(Surface(pictures, until=reply.expires_at))
