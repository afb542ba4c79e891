"""Finds out who has left a server. Without the members intent, Discord has to be asked."""

import asyncio
import logging
from collections import defaultdict, deque
from collections.abc import Collection

import discord

from matches.clock import Clock

log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 1
QUERIES_A_MINUTE = 30
"""Each shard may send 120 gateway messages a minute, and voice and the leaderboards need some."""


class Departures:
    """Asks over the gateway, which costs no request. When in doubt, people count as present."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._asked_at: defaultdict[int, deque[float]] = defaultdict(
            lambda: deque(maxlen=QUERIES_A_MINUTE)
        )

    async def among(self, guild: discord.Guild | None, people: Collection[int]) -> set[int]:
        """Those of up to 100 people who are no longer in the server."""
        if not (guild and people and self._take_query(guild.shard_id)):
            return set()
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                found = await guild.query_members(user_ids=[*people], limit=100, cache=False)
        except (TimeoutError, ConnectionError, discord.ConnectionClosed):
            log.warning("Discord did not say in time who is still in a server")
            return set()
        return set(people) - {member.id for member in found}

    def _take_query(self, shard_id: int) -> bool:
        asked_at, now = self._asked_at[shard_id], self._clock.now()
        if len(asked_at) == QUERIES_A_MINUTE and now - asked_at[0] < 60:
            return False
        asked_at.append(now)
        return True
