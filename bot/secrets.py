"""DMs that carry a seat's secret and keep it current. Play never depends on them."""

import logging
from typing import TYPE_CHECKING, Any

import discord

from bot.lane import Lane, is_outage
from games.seats import people_in

if TYPE_CHECKING:
    from bot.room import Room

log = logging.getLogger(__name__)

_OPENING_DMS_TOO_FAST = 40003


class SecretMail:
    def __init__(self, room: "Room") -> None:
        self._room = room
        self._sent: dict[int, object] = {}
        self._closed: set[int] = set()
        self.lane = Lane(self._catch_up)

    async def _catch_up(self) -> None:
        room = self._room
        for seat, person in people_in(room.match.seating).items():
            # Seats can change while an earlier DM is on its way.
            if person.id in self._closed or room.match.seating.get(seat) != person:
                continue
            view = room.match.view(seat)
            secret = room.cog.secret_version(view)
            version = (secret, room.board.id)
            if secret is None or self._sent.get(person.id) == version:
                continue
            try:
                await self._deliver(person.id, view)
            except discord.HTTPException as error:
                if is_outage(error):
                    raise
                log.info("Could not DM a player of match %d (code %d)", room.id, error.code)
                if error.code != _OPENING_DMS_TOO_FAST:
                    self._closed.add(person.id)
            else:
                self._sent[person.id] = version

    async def _deliver(self, person_id: int, view: Any) -> None:
        room = self._room
        if sent := room.messages.dms.get(person_id):
            page = await room.cog.secret(room, view, pictures=True)
            message = room.bot.get_partial_messageable(sent[0]).get_partial_message(sent[1])
            try:
                await message.edit(view=page.view, attachments=page.files)
            except discord.NotFound:
                pass
            else:
                return
        channel = await room.bot.create_dm(discord.Object(person_id))
        page = await room.cog.secret(room, view, pictures=True)
        posted = await channel.send(view=page.view, files=page.files)
        room.messages.dms[person_id] = (channel.id, posted.id)
        await room.save_messages()
