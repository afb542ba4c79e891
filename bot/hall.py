"""Every open match: opening, finding, resuming and closing them."""

import asyncio
import logging
import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

import discord
from discord.ext import tasks

from bot import lobby
from bot.controls import EXPIRED, Page, person_of, stored_id, whisper
from bot.permissions import require_room_to_post
from bot.room import Room
from games.core import Options, Refused
from games.seats import Seating
from matches.match import Journal, Match
from matches.seating import invite, rotate, with_host
from matches.table import Table
from matches.turnstile import Turnstile
from storage.match_log import MatchRow

if TYPE_CHECKING:
    from bot.client import GameNight
    from bot.game_cog import GameCog

log = logging.getLogger(__name__)

HEARTBEAT = 10


class Hall:
    def __init__(self, bot: "GameNight") -> None:
        self._bot = bot
        self._rooms: dict[int, Room] = {}
        self._by_channel: dict[int, Room] = {}
        self._asleep: defaultdict[int, list[Room]] = defaultdict(list)
        self._turnstile = Turnstile()
        self._locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._rematch_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @property
    def rooms(self) -> list[Room]:
        return list(self._rooms.values())

    def get(self, match_id: int) -> Room | None:
        return self._rooms.get(match_id)

    def server_lock(self, guild_id: int) -> asyncio.Lock:
        """For what a server's matches share: its channels, and its packs' unseen words."""
        return self._locks[guild_id]

    def at(self, channel: Any) -> Room | None:
        """The unfinished match in a channel, or the one whose table talk this thread is."""
        room = self._by_channel.get(channel.id)
        if room is None:
            room = self._by_channel.get(getattr(channel, "parent_id", 0))
            if room and room.chatter.thread_id != channel.id:
                return None
        return room if room and not room.match.outcome else None

    async def open(
        self,
        cog: "GameCog",
        interaction: discord.Interaction[Any],
        seating: Seating,
        options: Options,
        where: discord.VoiceChannel | None = None,
    ) -> None:
        """Answer an interaction with a new lobby, in its own channel unless `where` is another."""
        guild_id, channel = interaction.guild_id, where or interaction.channel
        assert guild_id is not None and channel is not None
        if is_here := channel.id == interaction.channel_id:
            require_room_to_post(interaction)
        (await self._bot.servers.get(guild_id)).require_channel(channel)
        async with self.server_lock(guild_id):
            if busy := self.at(channel):
                raise Refused(
                    f"A {busy.match.game.title} match is already on here. See it with "
                    f"/{busy.cog.command} board, or play in another channel or a thread."
                )
            row = await self._bot.match_log.create(
                cog.game.name, cog.game.rules_version, guild_id, channel.id, interaction.user.id
            )
            room = await self._admit(cog, row, Table.replay(cog.game))
        try:
            with room.lobby.held():
                await room.match.configure(**dict(options))
                await room.reseat(lambda _: seating)
                if is_here:
                    await room.lobby.send_as_reply(interaction)
                else:
                    await whisper(interaction, f"The lobby is in the chat of <#{channel.id}>.")
        finally:
            room.redraw()
        log.info("Match %d opened: %s in server %d", row.id, row.game, guild_id)
        self._bot.dispatch("room_open", room)
        await cog.prepare(room)

    async def rematch(self, interaction: discord.Interaction[Any], match_id: str) -> None:
        """A new lobby with a finished match's settings, and its seats moved on by one."""
        row = await self._bot.match_log.find(stored_id(match_id), interaction.guild_id or 0)
        if row is None or row.channel_id != interaction.channel_id:
            raise Refused(EXPIRED)
        person = person_of(interaction.user)
        # Of two presses at once, the second must find the first one's lobby.
        async with self._rematch_locks.setdefault(row.id, asyncio.Lock()):
            room = self.at(interaction.channel)
            if room and await lobby.accept(room, person):
                return await whisper(interaction, f"You're in: {room.link}")
            last = await self.replay(row)
            places = last.game.places(last.options)
            # Whoever has erased their data is in the log under a negative id.
            known = {seat: who for seat, who in last.seating.items() if getattr(who, "id", 0) >= 0}
            seats = with_host(invite(rotate(known, places), person.id), person, places)
            return await self.open(self._bot.games[row.game], interaction, seats, last.options)

    async def replay(self, row: MatchRow) -> Table:
        game = self._bot.games[row.game].game
        if row.rules_version != game.rules_version:
            raise ValueError(f"{row.game} rules {row.rules_version} are unknown to this release")
        return Table.replay(game, await self._bot.match_log.lines(row.id))

    async def recap(self, row: MatchRow, *, pictures: bool) -> Sequence[Page]:
        """A finished match's ending, drawn again."""
        room = await self._room(self._bot.games[row.game], row, await self.replay(row))
        await room.cog.prepare(room)
        return await room.cog.ending(room, room.match.view(), pictures=pictures)

    async def load(self) -> None:
        """Replay the stored matches, so that their buttons work from the first event on."""
        for row in await self._bot.match_log.open_matches():
            if not self._bot.settings.own_shards.serve(row.guild_id):
                continue
            try:
                room = await self._admit(self._bot.games[row.game], row, await self.replay(row))
            except sqlite3.Error:
                raise  # The database is at fault, not the match.
            except Exception:
                log.exception("Match %d cannot be resumed. Its log is kept.", row.id)
                await self._bot.match_log.close(row.id)
            else:
                await room.cog.prepare(room)
                self._asleep[row.guild_id].append(room)

    def resume(self, guild_id: int | None = None) -> None:
        """Start the clocks and bots of a server whose channels are now known, or of the rest."""
        if not self._save_clocks.is_running():
            self._save_clocks.start()
        for server in [guild_id] if guild_id else list(self._asleep):
            for room in self._asleep.pop(server, ()):
                room.match.resume()
                room.redraw()

    async def close(self, room: Room) -> None:
        await self._bot.match_log.close(room.id)
        self._rooms.pop(room.id, None)
        if self._by_channel.get(room.channel.id) is room:
            del self._by_channel[room.channel.id]
        outcome = room.match.outcome
        log.info("Match %d ended: %s", room.id, outcome and outcome.reason)
        self._bot.dispatch("match_closed")

    async def abandon(self, place_id: int) -> None:
        """End the matches of a channel or server that is gone."""
        for room in self.rooms:
            if place_id in (room.channel.id, room.guild_id):
                with suppress(Refused):
                    await room.match.stop(abandoned=True)

    async def suspend(self) -> None:
        await asyncio.gather(*(room.suspend() for room in self.rooms))
        if self._save_clocks.is_running():
            self._save_clocks.cancel()
            await self._save_clocks()

    async def _admit(self, cog: "GameCog", row: MatchRow, table: Table) -> Room:
        room = await self._room(cog, row, table)
        self._rooms[row.id] = self._by_channel[row.channel_id] = room
        return room

    async def _room(self, cog: "GameCog", row: MatchRow, table: Table) -> Room:
        bot = self._bot
        match = Match(
            table,
            partial(bot.roster.hire, guild_id=row.guild_id, match_id=row.id),
            journal=Journal(bot.match_log, row.id),
            clock=bot.clock,
            pace=bot.settings.bot_pace,
            elapsed=row.clock,
            turnstile=self._turnstile,
        )
        return Room(bot, cog, row, match, await bot.servers.get(row.guild_id))

    @tasks.loop(seconds=HEARTBEAT)
    async def _save_clocks(self) -> None:
        """Note the time often, so that after a kill each timer resumes with what it had left."""
        if clocks := {room.id: room.match.elapsed for room in self.rooms if room.match.deadline}:
            try:
                await self._bot.match_log.heartbeat(clocks)
            except sqlite3.Error:
                log.exception("Could not save the match clocks")
