"""A seat's secret, kept current by DM and in a private reply. Play never waits for either."""

import logging
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

import discord

from bot.controls import Page, reply_privately
from bot.delivery.rate_limiter import Priority
from bot.delivery.update_worker import UpdateWorker, is_outage
from games.seats import people_in

if TYPE_CHECKING:
    from bot.session.match_session import MatchSession

log = logging.getLogger(__name__)

_OPENING_DMS_TOO_FAST = 40003


class _Reply(NamedTuple):
    interaction: discord.Interaction[Any]
    board_id: int | None
    """The board that it was posted below."""
    followup: discord.WebhookMessage | None = None

    async def edit(self, page: Page) -> None:
        edit = self.followup.edit if self.followup else self.interaction.edit_original_response
        await edit(view=page.view, attachments=page.files)

    async def withdraw(self) -> None:
        """A reply that is no longer kept current would mislead."""
        delete = (
            self.followup.delete if self.followup else self.interaction.delete_original_response
        )
        if not self.interaction.is_expired():
            with suppress(discord.HTTPException):
                await delete()


class SecretSender:
    def __init__(self, session: "MatchSession") -> None:
        self._session = session
        self._shown: dict[tuple[int, str], object] = {}
        self._closed: set[int] = set()
        self._replies: dict[int, _Reply] = {}
        self.worker = UpdateWorker(self._catch_up)

    async def show(self, interaction: discord.Interaction[Any], view: Any) -> None:
        """Answer with the asker's secret, and update that answer for as long as Discord allows."""
        version = self._version(view)
        await reply_privately(interaction, await self._page_for(interaction, view))
        self._shown[interaction.user.id, "reply"] = version
        self.worker.wake()
        await self._keep(_Reply(interaction, self._session.board.id))

    async def _keep(self, reply: _Reply) -> None:
        earlier = self._replies.get(reply.interaction.user.id)
        self._replies[reply.interaction.user.id] = reply
        if earlier:
            await earlier.withdraw()

    async def _catch_up(self) -> None:
        match = self._session.match
        for route, send in (("reply", self._edit_reply), ("dm", self._send_dm)):
            for seat, person in people_in(match.seating).items():
                is_open = (
                    person.id in self._replies
                    if route == "reply"
                    else person.id not in self._closed
                )
                version = self._version(match.view(seat)) if is_open else None
                if version is None or self._shown.get((person.id, route)) == version:
                    continue
                if route == "dm":
                    is_first = person.id not in self._session.messages.dms
                    await self._session.bot.rate_limiter.acquire(
                        Priority.PLAY if is_first else Priority.UPDATE
                    )
                # Seats and secrets can change while we wait.
                view = match.view(seat)
                version = self._version(view) if match.seating.get(seat) == person else None
                if version and await send(person.id, view):
                    self._shown[person.id, route] = version

    def _version(self, view: Any) -> object:
        secret = self._session.cog.secret_version(view)
        return None if secret is None else (secret, self._session.board.id)

    async def _page_for(self, interaction: discord.Interaction[Any], view: Any) -> Page:
        pictures = interaction.app_permissions.attach_files
        return await self._session.cog.secret(self._session, view, pictures=pictures)

    async def _edit_reply(self, person_id: int, view: Any) -> bool:
        reply, session = self._replies.get(person_id), self._session
        if reply is None or reply.interaction.is_expired():
            return False
        page, board_id = await self._page_for(reply.interaction, view), session.board.id
        try:
            if reply.board_id != board_id and session.cog.secret_follows_board(view):
                followup = await reply.interaction.followup.send(
                    view=page.view, files=page.files, ephemeral=True, wait=True
                )
                await self._keep(_Reply(reply.interaction, board_id, followup))
            else:
                await reply.edit(page)
        except discord.HTTPException as error:
            if is_outage(error):
                raise
            self._replies.pop(person_id, None)
        return True

    async def _send_dm(self, person_id: int, view: Any) -> bool:
        try:
            await self._deliver(person_id, view)
        except discord.HTTPException as error:
            if is_outage(error):
                raise
            log.info("Could not DM a player of match %d (code %d)", self._session.id, error.code)
            if error.code != _OPENING_DMS_TOO_FAST:
                self._closed.add(person_id)
            return False
        return True

    async def _deliver(self, person_id: int, view: Any) -> None:
        session = self._session
        if sent := session.messages.dms.get(person_id):
            page = await session.cog.secret(session, view, pictures=True)
            message = session.bot.get_partial_messageable(sent[0]).get_partial_message(sent[1])
            try:
                await message.edit(view=page.view, attachments=page.files)
            except discord.NotFound:
                pass
            else:
                return
        channel = await session.bot.create_dm(discord.Object(person_id))
        await session.bot.rate_limiter.acquire()
        page = await session.cog.secret(session, view, pictures=True)
        posted = await channel.send(view=page.view, files=page.files)
        session.messages.dms[person_id] = (channel.id, posted.id)
        await session.save_messages()
