"""An edit notifies nobody, so each turn gets a short message that replaces the last."""

from contextlib import suppress
from typing import TYPE_CHECKING

import discord

if TYPE_CHECKING:
    from bot.session.game_cog import TurnPing
    from bot.session.match_session import MatchSession


class Pings:
    def __init__(self, session: "MatchSession") -> None:
        self._session = session
        self._followup: discord.WebhookMessage | None = None
        self.last: TurnPing | None = None

    async def send(self, call: "TurnPing") -> None:
        session, shortcut = self._session, self._session.board.shortcut
        if call.people and not shortcut:
            await session.bot.rate_limiter.acquire()
            if call != session.cog.call(session.match.view()):
                return  # They have moved in the meantime.
        old, old_followup = session.messages.ids.get("ping"), self._followup
        new = self._followup = None
        if call.people:
            text = " ".join([*(f"<@{person_id}>" for person_id in call.people), call.text])
            mentions = discord.AllowedMentions(users=[*map(discord.Object, call.people)])
            if shortcut:
                with suppress(discord.HTTPException):
                    self._followup = await shortcut.send(text, allowed_mentions=mentions, wait=True)
            new = (self._followup or await session.channel.send(text, allowed_mentions=mentions)).id
        self.last = call
        if old or new:
            await session.remember("ping", new)
        if old_followup:
            with suppress(discord.HTTPException):
                await old_followup.delete()
                return
        session.discard(old)
