"""Every open match: opening, finding, resuming and closing them."""

import asyncio
import logging
import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any
from weakref import WeakValueDictionary

import discord
from discord.ext import tasks

from bot.controls import EXPIRED, person_of, reply_privately, stored_id
from bot.delivery.destination import Destination
from bot.delivery.host_notices import HostNotices
from bot.delivery.posted import PostedMessages
from bot.delivery.rate_limiter import RateLimiter
from bot.delivery.rest import Rest
from bot.delivery.webhooks import Webhooks
from bot.departures import Departures
from bot.layout import Page
from bot.permissions import require_posting
from bot.server import Servers
from bot.session.discord_game import AnyDiscordGame
from bot.session.earlier_endings import EARLIER_ENDING, last_ending
from bot.session.match_session import MatchSession
from bot.session.rematch import PartySeating, rematch_seating
from bot.settings import Settings
from games.core import Options, Refused
from games.seats import Person, Seating, seat_of
from matches.clock import Clock
from matches.match import Journal, Match
from matches.state import MatchState
from matches.thinking_lock import ThinkingLock
from players.roster import Roster
from storage.match_log import MatchLog, MatchRow
from translations import Text, tr

log = logging.getLogger(__name__)

HEARTBEAT = 10


class SessionRegistry:
    """This process's open matches, by id and by channel."""

    def __init__(
        self,
        client: discord.Client,
        settings: Settings,
        match_log: MatchLog,
        servers: Servers,
        roster: Roster,
        rng: Random,
        clock: Clock,
    ) -> None:
        self.games: dict[str, AnyDiscordGame] = {}
        self.party_seating: PartySeating | None = None
        self.rate_limiter = RateLimiter(settings.requests_per_second * settings.own_shards.share)
        self.webhooks = Webhooks(self.rate_limiter)
        self.departures = Departures(clock)
        self._client = client
        self._settings = settings
        self._match_log = match_log
        self._servers = servers
        self._roster = roster
        self._rng = rng
        self._clock = clock
        self._sessions: dict[int, MatchSession] = {}
        self._by_channel: dict[int, MatchSession] = {}
        self._awaiting_server: defaultdict[int, list[MatchSession]] = defaultdict(list)
        self._last_endings: dict[int, int] = {}
        """By channel, the message whose Rematch button the next match will take away."""
        self._thinking_lock = ThinkingLock()
        self._rematch_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @property
    def sessions(self) -> list[MatchSession]:
        return list(self._sessions.values())

    def get(self, match_id: int) -> MatchSession | None:
        return self._sessions.get(match_id)

    def at(self, channel: Any) -> MatchSession | None:
        """The unfinished match in a channel, or the one whose table talk this thread is."""
        session = self._by_channel.get(channel.id)
        if session is None:
            session = self._by_channel.get(getattr(channel, "parent_id", 0))
            if session and session.thread_id != channel.id:
                return None
        return session if session and not session.match.outcome else None

    async def open(
        self,
        game: AnyDiscordGame,
        interaction: discord.Interaction[Any],
        seating: Seating,
        options: Options,
        where: discord.VoiceChannel | None = None,
        host_id: int | None = None,
    ) -> None:
        """Answer an interaction with a new lobby, in its own channel unless `where` is another."""
        guild_id, channel = interaction.guild_id, where or interaction.channel
        assert guild_id is not None and channel is not None
        if is_here := channel.id == interaction.channel_id:
            await require_posting(interaction)
        session = await self._create(game, guild_id, channel, host_id or interaction.user.id)
        try:
            with session.lobby.awaiting_reply():
                await session.match.configure(**dict(options))
                await session.reseat(lambda _: seating)
                if len(seating) > 1:
                    await session.unseat_departed()
                if is_here:
                    await session.lobby.send_as_reply(interaction)
                else:
                    await reply_privately(
                        interaction,
                        tr("The lobby is in the chat of {channel}.", channel=f"<#{channel.id}>"),
                    )
        finally:
            session.notices.note_answered(interaction)
            session.redraw()
        await self._announce(session)

    async def rematch(self, interaction: discord.Interaction[Any], match_id: str) -> None:
        """A new lobby with a finished match's settings, and its seats moved on by one."""
        row = await self._match_log.find(stored_id(match_id), interaction.guild_id or 0)
        if row is None or row.channel_id != interaction.channel_id:
            raise Refused(EXPIRED)
        person = person_of(interaction.user)
        # Of two presses at once, the second must find the first one's lobby.
        async with self._rematch_locks.setdefault(row.id, asyncio.Lock()):
            session = self.at(interaction.channel)
            if session and not session.match.started and seat_of(session.match.seating, person.id):
                await session.accept_invitation(person)
                return await reply_privately(
                    interaction, tr("You're in: {link}", link=session.link)
                )
            if (pressed := interaction.message) and not (session or pressed.flags.ephemeral):
                self._last_endings[row.channel_id] = pressed.id
            last = await self.replay(row)
            seats = await self._rematch_seating(row, last, person, interaction.channel)
            return await self.open(self.games[row.game], interaction, seats, last.options)

    async def open_rematch(self, last: MatchSession, host: Person) -> None:
        """Open a rematch for a request that was not an interaction, such as a spoken one."""
        channel = last.destination.cached_channel or last.channel
        if (row := await self._match_log.find(last.id, last.guild_id)) is None:
            raise Refused(EXPIRED)
        seats = await self._rematch_seating(row, await self.replay(row), host, channel)
        session = await self._create(last.discord_game, last.guild_id, channel, host.id)
        with session.lobby.awaiting_reply():
            await session.match.configure(**dict(last.match.options))
            await session.reseat(lambda _: seats)
            await session.unseat_departed()
        session.redraw()
        await self._announce(session)

    async def replay(self, row: MatchRow) -> MatchState:
        game = self.games[row.game].game
        if row.rules_version != game.rules_version:
            raise ValueError(f"{row.game} rules {row.rules_version} are unknown to this release")
        return MatchState.replay(game, await self._match_log.lines(row.id))

    async def recap(self, row: MatchRow, state: MatchState, *, pictures: bool) -> Sequence[Page]:
        """A finished match's ending, drawn again from `state`."""
        session = await self._session(self.games[row.game], row, state)
        await session.discord_game.prepare(session)
        return await session.discord_game.ending(session, session.match.view(), pictures=pictures)

    async def load(self) -> None:
        """Replay the stored matches, so that their buttons work from the first event on."""
        for row in await self._match_log.open_matches():
            if not self._settings.own_shards.serve(row.guild_id):
                continue
            try:
                session = await self._admit(self.games[row.game], row, await self.replay(row))
            except sqlite3.Error:
                raise  # The database is at fault, not the match.
            except Exception:
                log.exception("Match %d cannot be resumed. Its log is kept.", row.id)
                await self._match_log.close(row.id)
            else:
                await session.discord_game.prepare(session)
                self._awaiting_server[row.guild_id].append(session)

    def resume(self, guild_id: int | None = None) -> None:
        """Start the clocks and bots of a server whose channels are now known, or of the rest."""
        if not self._save_clocks.is_running():
            self._save_clocks.start()
        for server in [guild_id] if guild_id else list(self._awaiting_server):
            for session in self._awaiting_server.pop(server, ()):
                session.resume()

    async def close(self, match_id: int) -> None:
        await self._match_log.close(match_id)
        if (session := self._sessions.pop(match_id, None)) is None:
            return
        if self._by_channel.get(session.channel.id) is session:
            del self._by_channel[session.channel.id]
        if ending := last_ending(session.destination):
            self._last_endings[session.channel.id] = ending
        outcome = session.match.outcome
        log.info("Match %d ended: %s", session.id, outcome and outcome.reason)
        self._client.dispatch("match_closed", session)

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

    async def _rematch_seating(
        self, row: MatchRow, last: MatchState, host: Person, channel: Any
    ) -> Seating:
        slots = last.game.slots(last.options)
        if self.party_seating and (seats := await self.party_seating(row.channel_id, slots, host)):
            return seats
        return rematch_seating(last, self._clock.now() - (row.ended_at or 0), host, channel)

    async def _create(
        self, game: AnyDiscordGame, guild_id: int, channel: Any, host_id: int
    ) -> MatchSession:
        server = await self._servers.get(guild_id)
        server.require_channel(channel)
        async with server.lock:
            if busy := self.at(channel):
                raise Refused(
                    Text(
                        "A {game} match is already on here. See it with "
                        "/{command} board, or play in another channel or a thread.",
                        game=busy.match.game.title,
                        command=busy.discord_game.command,
                    )
                )
            row = await self._match_log.create(
                game.game.name, game.game.rules_version, guild_id, channel.id, host_id
            )
            session = await self._admit(game, row, MatchState.replay(game.game))
            if ending := self._last_endings.pop(channel.id, None):
                session.destination.posted.ids[EARLIER_ENDING] = ending
            return session

    async def _announce(self, session: MatchSession) -> None:
        name = session.match.game.name
        log.info("Match %d opened: %s in server %d", session.id, name, session.guild_id)
        self._client.dispatch("session_open", session)
        await session.discord_game.prepare(session)

    async def _admit(self, game: AnyDiscordGame, row: MatchRow, state: MatchState) -> MatchSession:
        session = await self._session(game, row, state)
        self._sessions[row.id] = self._by_channel[row.channel_id] = session
        return session

    async def _session(
        self, game: AnyDiscordGame, row: MatchRow, state: MatchState
    ) -> MatchSession:
        match = Match(
            state,
            partial(self._roster.make_player, guild_id=row.guild_id, match_id=row.id),
            journal=Journal(self._match_log, row.id),
            clock=self._clock,
            pace=self._settings.bot_pace,
            elapsed=row.clock,
            thinking_lock=self._thinking_lock,
        )
        client, limiter = self._client, self.rate_limiter
        channel = client.get_partial_messageable(row.channel_id, guild_id=row.guild_id)
        posted = PostedMessages.load(row.messages, partial(self._match_log.save_messages, row.id))
        server = await self._servers.get(row.guild_id)
        language = partial(server.language_for, row.host_id)
        notices = HostNotices(Rest(client), limiter, posted, row.host_id, row.channel_id, language)
        return MatchSession(
            id=row.id,
            guild_id=row.guild_id,
            host_id=row.host_id,
            match=match,
            server=server,
            destination=Destination(client, channel, limiter, posted, notices.tell),
            settings=self._settings,
            rng=self._rng,
            clock=self._clock,
            departures=self.departures,
            discord_game=game,
            webhooks=self.webhooks,
            notices=notices,
            on_finished=partial(self.close, row.id),
        )

    @tasks.loop(seconds=HEARTBEAT)
    async def _save_clocks(self) -> None:
        """Note the time often, so that after a kill each timer resumes with what it had left."""
        if clocks := {
            session.id: session.match.elapsed
            for session in self.sessions
            if session.match.deadline or session.match.current_pause
        }:
            try:
                await self._match_log.heartbeat(clocks)
            except sqlite3.Error:
                log.exception("Could not save the match clocks")
