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

from bot.controls import EXPIRED, Page, person_of, reply_privately, stored_id
from bot.permissions import require_posting
from bot.session import lobby
from bot.session.match_session import MatchSession
from games.core import Options, Refused
from games.seats import Seating
from matches.match import Journal, Match
from matches.seating import invite, rotate, with_host
from matches.state import MatchState
from matches.thinking_lock import ThinkingLock
from storage.match_log import MatchRow

if TYPE_CHECKING:
    from bot.client import GameNight
    from bot.session.game_cog import GameCog

log = logging.getLogger(__name__)

HEARTBEAT = 10


class SessionRegistry:
    def __init__(self, bot: "GameNight") -> None:
        self._bot = bot
        self._sessions: dict[int, MatchSession] = {}
        self._by_channel: dict[int, MatchSession] = {}
        self._asleep: defaultdict[int, list[MatchSession]] = defaultdict(list)
        self._thinking_lock = ThinkingLock()
        self._locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._rematch_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @property
    def sessions(self) -> list[MatchSession]:
        return list(self._sessions.values())

    def get(self, match_id: int) -> MatchSession | None:
        return self._sessions.get(match_id)

    def server_lock(self, guild_id: int) -> asyncio.Lock:
        """For what a server's matches share: its channels, and its packs' unseen words."""
        return self._locks[guild_id]

    def at(self, channel: Any) -> MatchSession | None:
        """The unfinished match in a channel, or the one whose table talk this thread is."""
        session = self._by_channel.get(channel.id)
        if session is None:
            session = self._by_channel.get(getattr(channel, "parent_id", 0))
            if session and session.talk.thread_id != channel.id:
                return None
        return session if session and not session.match.outcome else None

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
            require_posting(interaction)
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
            session = await self._admit(cog, row, MatchState.replay(cog.game))
        try:
            with session.lobby.held():
                await session.match.configure(**dict(options))
                await session.reseat(lambda _: seating)
                if is_here:
                    await session.lobby.send_as_reply(interaction)
                else:
                    await reply_privately(
                        interaction, f"The lobby is in the chat of <#{channel.id}>."
                    )
        finally:
            session.redraw()
        log.info("Match %d opened: %s in server %d", row.id, row.game, guild_id)
        self._bot.dispatch("session_open", session)
        await cog.prepare(session)

    async def rematch(self, interaction: discord.Interaction[Any], match_id: str) -> None:
        """A new lobby with a finished match's settings, and its seats moved on by one."""
        row = await self._bot.match_log.find(stored_id(match_id), interaction.guild_id or 0)
        if row is None or row.channel_id != interaction.channel_id:
            raise Refused(EXPIRED)
        person = person_of(interaction.user)
        # Of two presses at once, the second must find the first one's lobby.
        async with self._rematch_locks.setdefault(row.id, asyncio.Lock()):
            session = self.at(interaction.channel)
            if session and await lobby.accept(session, person):
                return await reply_privately(interaction, f"You're in: {session.link}")
            last = await self.replay(row)
            slots = last.game.slots(last.options)
            # Whoever has erased their data is in the log under a negative id.
            known = {seat: who for seat, who in last.seating.items() if getattr(who, "id", 0) >= 0}
            seats = with_host(invite(rotate(known, slots), person.id), person, slots)
            return await self.open(self._bot.games[row.game], interaction, seats, last.options)

    async def replay(self, row: MatchRow) -> MatchState:
        game = self._bot.games[row.game].game
        if row.rules_version != game.rules_version:
            raise ValueError(f"{row.game} rules {row.rules_version} are unknown to this release")
        return MatchState.replay(game, await self._bot.match_log.lines(row.id))

    async def recap(self, row: MatchRow, state: MatchState, *, pictures: bool) -> Sequence[Page]:
        """A finished match's ending, drawn again from `state`."""
        session = await self._session(self._bot.games[row.game], row, state)
        await session.cog.prepare(session)
        return await session.cog.ending(session, session.match.view(), pictures=pictures)

    async def load(self) -> None:
        """Replay the stored matches, so that their buttons work from the first event on."""
        for row in await self._bot.match_log.open_matches():
            if not self._bot.settings.own_shards.serve(row.guild_id):
                continue
            try:
                session = await self._admit(self._bot.games[row.game], row, await self.replay(row))
            except sqlite3.Error:
                raise  # The database is at fault, not the match.
            except Exception:
                log.exception("Match %d cannot be resumed. Its log is kept.", row.id)
                await self._bot.match_log.close(row.id)
            else:
                await session.cog.prepare(session)
                self._asleep[row.guild_id].append(session)

    def resume(self, guild_id: int | None = None) -> None:
        """Start the clocks and bots of a server whose channels are now known, or of the rest."""
        if not self._save_clocks.is_running():
            self._save_clocks.start()
        for server in [guild_id] if guild_id else list(self._asleep):
            for session in self._asleep.pop(server, ()):
                session.match.resume()
                session.redraw()

    async def close(self, session: MatchSession) -> None:
        await self._bot.match_log.close(session.id)
        self._sessions.pop(session.id, None)
        if self._by_channel.get(session.channel.id) is session:
            del self._by_channel[session.channel.id]
        outcome = session.match.outcome
        log.info("Match %d ended: %s", session.id, outcome and outcome.reason)
        self._bot.dispatch("match_closed")

    async def abandon(self, place_id: int) -> None:
        """End the matches of a channel or server that is gone."""
        for session in self.sessions:
            if place_id in (session.channel.id, session.guild_id):
                with suppress(Refused):
                    await session.match.stop(abandoned=True)

    async def suspend(self) -> None:
        await asyncio.gather(*(session.suspend() for session in self.sessions))
        if self._save_clocks.is_running():
            self._save_clocks.cancel()
            await self._save_clocks()

    async def _admit(self, cog: "GameCog", row: MatchRow, table: MatchState) -> MatchSession:
        session = await self._session(cog, row, table)
        self._sessions[row.id] = self._by_channel[row.channel_id] = session
        return session

    async def _session(self, cog: "GameCog", row: MatchRow, table: MatchState) -> MatchSession:
        bot = self._bot
        match = Match(
            table,
            partial(bot.roster.make_player, guild_id=row.guild_id, match_id=row.id),
            journal=Journal(bot.match_log, row.id),
            clock=bot.clock,
            pace=bot.settings.bot_pace,
            elapsed=row.clock,
            thinking_lock=self._thinking_lock,
        )
        return MatchSession(bot, cog, row, match, await bot.servers.get(row.guild_id))

    @tasks.loop(seconds=HEARTBEAT)
    async def _save_clocks(self) -> None:
        """Note the time often, so that after a kill each timer resumes with what it had left."""
        if clocks := {
            session.id: session.match.elapsed for session in self.sessions if session.match.deadline
        }:
            try:
                await self._bot.match_log.heartbeat(clocks)
            except sqlite3.Error:
                log.exception("Could not save the match clocks")
