"""An edit notifies nobody, so each turn gets a short message that replaces the last."""

from contextlib import suppress
from typing import TYPE_CHECKING

import discord

if TYPE_CHECKING:
    from bot.game_cog import Call
    from bot.room import Room


class Pings:
    def __init__(self, room: "Room") -> None:
        self._room = room
        self._followup: discord.WebhookMessage | None = None
        self.last: Call | None = None

    async def send(self, call: "Call") -> None:
        room, shortcut = self._room, self._room.board.shortcut
        if call.people and not shortcut:
            await room.bot.traffic.turn()
            if call != room.cog.call(room.match.view()):
                return  # They have moved in the meantime.
        old, old_followup = room.messages.ids.get("ping"), self._followup
        new = self._followup = None
        if call.people:
            text = " ".join([*(f"<@{person_id}>" for person_id in call.people), call.text])
            mentions = discord.AllowedMentions(users=[*map(discord.Object, call.people)])
            if shortcut:
                with suppress(discord.HTTPException):
                    self._followup = await shortcut.send(text, allowed_mentions=mentions, wait=True)
            new = (self._followup or await room.channel.send(text, allowed_mentions=mentions)).id
        self.last = call
        if old or new:
            await room.remember("ping", new)
        if old_followup:
            with suppress(discord.HTTPException):
                await old_followup.delete()
                return
        room.discard(old)
