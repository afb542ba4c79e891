"""A server's settings and packs, held in memory for as long as something uses them."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

from games.core import Refused
from games.packs import PACK_TITLES
from storage.database import Database
from storage.packs import PackInfo, PackStore
from storage.server_settings import ServerSettings, load_settings, start_in_language
from translations import (
    ENGLISH,
    Text,
    listed,
    prepare,
    supported,
)

MIX = "+"
"""Joins the keys of packs that are played together."""


@dataclass
class Server:
    """One Discord server's settings and packs."""

    store: PackStore
    settings: ServerSettings = field(default_factory=ServerSettings)
    packs: Mapping[str, PackInfo] = field(default_factory=dict)
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Guards what the server's matches share: its channels, and its packs' unseen words."""
    readers: dict[int, str] = field(default_factory=dict)
    """The language of each person who has used the bot here lately."""

    @property
    def language(self) -> str:
        """The language of everything that is public."""
        return self.settings.language

    def language_for(self, person_id: int) -> str:
        return self.readers.get(person_id, self.language)

    def require_channel(self, channel: Any) -> None:
        allowed = self.settings.channels
        if allowed and not {channel.id, getattr(channel, "parent_id", None)} & {*allowed}:
            names = (f"#{c.name}" for c in map(channel.guild.get_channel, allowed) if c)
            if where := listed(names):
                raise Refused(
                    Text("On this server, games are played in {channels}.", channels=where)
                )
            raise Refused(Text("On this server, games are played in other channels."))

    def pack_titles(self, game: str) -> dict[str, str]:
        own = {key: pack.name for key, pack in self.packs.items() if pack.game == game}
        return PACK_TITLES | own

    def default_pack(self, game: str) -> str:
        chosen = self.settings.pack
        return chosen if chosen and chosen in self.pack_titles(game) else self.settings.language

    def language_of(self, game: str, mix: str) -> str:
        keys = mix.split(MIX)
        if not self.pack_titles(game).keys() >= {*keys}:
            raise Refused(
                Text("That pack is not on this server any more. Choose another in Settings.")
            )
        languages = {self.packs[key].language if key in self.packs else key for key in keys}
        if len(languages) > 1:
            raise Refused(Text("Packs in different languages can't be mixed."))
        return languages.pop()

    async def own_entries(self, mix: str) -> list[Any]:
        """The entries of those packs in a mix that are not built in."""
        own = [self.packs[key] for key in mix.split(MIX) if key in self.packs]
        return [entry for pack in own for entry in await self.store.entries(pack)]


class Servers:
    """Gives every user of a server the same `Server`."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._in_use: WeakValueDictionary[int, Server] = WeakValueDictionary()

    async def get(self, guild_id: int | None) -> Server:
        return self._in_use.get(guild_id or 0) or await self.reload(guild_id)

    async def adopt_locale(self, guild_id: int, locale: object) -> None:
        """Start a new server in the language that it has chosen on Discord."""
        language = supported(locale) or ENGLISH
        if language != ENGLISH and await start_in_language(self._database, guild_id, language):
            await self.reload(guild_id)

    async def reload(self, guild_id: int | None) -> Server:
        """Call this after a change, so that open lobbies and matches see it."""
        guild_id = guild_id or 0
        store = PackStore(self._database, guild_id)
        settings, packs = await load_settings(self._database, guild_id), await store.all()
        await prepare(settings.language)
        server = self._in_use.setdefault(guild_id, Server(store))
        server.settings, server.packs = settings, {pack.key: pack for pack in packs}
        return server
