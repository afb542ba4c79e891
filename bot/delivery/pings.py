"""An edit notifies nobody, so each turn gets a short message that replaces the last."""

from collections.abc import Callable, Hashable, Sequence, Set
from contextlib import suppress
from typing import NamedTuple

import discord

from bot.delivery.destination import Destination
from bot.delivery.rest import Ping, TokenMessage
from bot.delivery.stale_messages import StaleMessages


class TurnPing(NamedTuple):
    """Whom to ping, and with what. One that differs from the last is a new turn."""

    turn: Hashable
    people: Sequence[int] = ()
    text: str = ""


class PingSender:
    """Keeps at most one ping in the channel."""

    def __init__(
        self, destination: Destination, stale: StaleMessages, current: Callable[[], TurnPing]
    ) -> None:
        self._destination = destination
        self._stale = stale
        self._current = current
        self._followup: TokenMessage | None = None
        self.last: TurnPing | None = None

    async def send(
        self, ping: TurnPing, exempt_token: TokenMessage | None, quiet: Set[int]
    ) -> None:
        """Post the ping. With an `exempt_token` it is a follow-up, outside the rate limit."""
        destination, rest = self._destination, self._destination.rest
        if ping.people and not exempt_token:
            await destination.rate_limiter.acquire()
            if ping != self._current():
                return  # The turn changed while we waited.
        old, old_followup = destination.posted.ids.get("ping"), self._followup
        new = self._followup = None
        if old_followup is None or old_followup.seconds_left <= 0:
            old_followup = None
            self._stale.discard(old)
        if ping.people:
            message = Ping(ping.text, ping.people, quiet)
            if exempt_token:
                with suppress(discord.HTTPException):
                    self._followup = await rest.follow_up(exempt_token, message)
                    new = self._followup.followup_id
            new = new or await rest.send(destination.channel.id, message)
        self.last = ping
        if old or new:
            await destination.posted.remember("ping", new)
        if old_followup:
            try:
                await rest.delete_with_token(old_followup)
            except discord.HTTPException:
                self._stale.discard(old)
