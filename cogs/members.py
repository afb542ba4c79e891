"""Who is still in a server, and under what name, without the members intent."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import discord

from bot.text import plain
from matches.clock import Clock

log = logging.getLogger(__name__)

PER_REQUEST = 100
PATIENCE = 1.5
"""Seconds to wait for Discord, of the three that a reply may take."""
_PRESENT_FOR, _DEPARTED_FOR = 30, 60 * 60


class _Sighting(NamedTuple):
    name: str | None
    until: float


class Members:
    """Kept in memory only. Someone whom Discord does not vouch for in time is taken to be there."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._seen: defaultdict[int, dict[int, _Sighting]] = defaultdict(dict)

    def call_roll(self, guild: discord.Guild | None, *present: discord.abc.User) -> "Roll":
        """For one reply. Those `present` need no asking after."""
        assert guild is not None
        now, seen = self._clock.now(), self._seen[guild.id]
        for person_id in [person_id for person_id, last in seen.items() if last.until <= now]:
            del seen[person_id]
        roll = Roll(guild, seen, now)
        for member in present:
            roll.note(member.id, member.display_name)
        return roll


class Roll:
    def __init__(self, guild: discord.Guild, seen: dict[int, _Sighting], now: float) -> None:
        self._guild = guild
        self._seen = seen
        self._now = now
        self._deadline = asyncio.get_running_loop().time() + PATIENCE

    @property
    def departed(self) -> frozenset[int]:
        return frozenset(who for who, sighting in self._seen.items() if sighting.name is None)

    def name(self, person_id: int) -> str | None:
        sighting = self._seen.get(person_id)
        return sighting.name if sighting else None

    def label(self, person_id: int) -> str:
        """A name where possible: a phone shows a mention of a stranger as "unknown user"."""
        name = self.name(person_id)
        return plain(name) if name else f"<@{person_id}>"

    def note(self, person_id: int, name: str | None) -> None:
        lasts = _DEPARTED_FOR if name is None else _PRESENT_FOR
        self._seen[person_id] = _Sighting(name, self._now + lasts)

    async def check(self, people: Iterable[int]) -> bool:
        """Ask Discord about those not seen lately. True if any of them turn out to have left."""
        unknown = [person_id for person_id in dict.fromkeys(people) if person_id not in self._seen]
        someone_left = False
        for batch in discord.utils.as_chunks(unknown, PER_REQUEST):
            try:
                async with asyncio.timeout_at(self._deadline):
                    found = await self._guild.query_members(
                        user_ids=batch, limit=PER_REQUEST, cache=False
                    )
            except (TimeoutError, ConnectionError, discord.ConnectionClosed):
                log.warning("Discord did not say in time who is still in a server")
                break
            names = {member.id: member.display_name for member in found}
            for person_id in batch:
                self.note(person_id, names.get(person_id))
            someone_left |= len(names) < len(batch)
        return someone_left
