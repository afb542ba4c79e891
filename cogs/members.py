"""Finds out who is still in a server, and under what name, without the members intent."""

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
TIMEOUT_SECONDS = 1.5
"""Seconds to wait for Discord, of the three that a reply may take."""
_PRESENT_FOR, _DEPARTED_FOR = 30, 60 * 60


class _CachedMember(NamedTuple):
    name: str | None
    until: float


class MemberCache:
    """Remembers, in memory and briefly, which people Discord said are in each server."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._cache: defaultdict[int, dict[int, _CachedMember]] = defaultdict(dict)

    def lookup(self, guild: discord.Guild | None, *present: discord.abc.User) -> "MemberLookup":
        """Begin a lookup for one reply. The `present` members are known without asking Discord."""
        assert guild is not None
        now, cache = self._clock.now(), self._cache[guild.id]
        for person_id in [person_id for person_id, last in cache.items() if last.until <= now]:
            del cache[person_id]
        lookup = MemberLookup(guild, cache, now)
        for member in present:
            lookup.note(member.id, member.display_name)
        return lookup


class MemberLookup:
    """Asks Discord about one server's members. Anyone not reported in time counts as present."""

    def __init__(self, guild: discord.Guild, cache: dict[int, _CachedMember], now: float) -> None:
        self._guild = guild
        self._cache = cache
        self._now = now
        self._deadline = asyncio.get_running_loop().time() + TIMEOUT_SECONDS

    @property
    def departed(self) -> frozenset[int]:
        return frozenset(who for who, cached in self._cache.items() if cached.name is None)

    def name(self, person_id: int) -> str | None:
        cached = self._cache.get(person_id)
        return cached.name if cached else None

    def label(self, person_id: int) -> str:
        """The person's name if known, since a phone shows a stranger's mention as unknown."""
        name = self.name(person_id)
        return plain(name) if name else f"<@{person_id}>"

    def note(self, person_id: int, name: str | None) -> None:
        lasts = _DEPARTED_FOR if name is None else _PRESENT_FOR
        self._cache[person_id] = _CachedMember(name, self._now + lasts)

    async def check(self, people: Iterable[int]) -> bool:
        """Ask Discord about people who are not cached, and return whether any have left."""
        unknown = [person_id for person_id in dict.fromkeys(people) if person_id not in self._cache]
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
