"""One night as it appears in one channel."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Sequence, Set
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

import discord

from bot.client import GameNight
from bot.controls import person_of, reply_privately
from bot.delivery.destination import Destination
from bot.delivery.live_message import LiveMessage
from bot.delivery.pictures import PictureFallback
from bot.delivery.posted import PostedMessages
from bot.delivery.stale_messages import StaleMessages
from bot.delivery.update_worker import UpdateWorker
from bot.layout import Screen
from bot.server import Server
from bot.session.match_session import MatchSession
from bot.session.rematch import people_in_call
from bot.voice import install
from cogs.night import awards, ending, next_game, scoring, screens
from cogs.night.plan import Plan, party_seating
from games.core import Refused
from games.seats import Person
from matches.state import LOBBY_LIFETIME
from storage.match_log import MatchRow
from storage.nights import Member, Night, NightStore, Presence
from storage.personal_data import opted_out
from translations import Text, in_language, set_language

log = logging.getLogger(__name__)

FORGOTTEN_AFTER = 2 * 60 * 60
_SHOW_SECONDS = 5
_MOST_LOOKED_UP = 100
OVER = Text("That game night is over. Open another with /night start.")


class NightSession:
    """An open night and its message, which catches up in the background.

    `night` is a copy of what is stored. It is read again around each change, so that a voided match
    or an erased person drops out of it.
    """

    def __init__(
        self, bot: GameNight, night: Night, server: Server, on_closed: Callable[[], object]
    ) -> None:
        self.night = night
        self.store = NightStore(bot.database)
        self._bot = bot
        self._server = server
        self._on_closed = on_closed
        self._lock = asyncio.Lock()
        self._posted = PostedMessages.load(
            night.messages, partial(self.store.save_messages, night.id)
        )
        channel = bot.get_partial_messageable(night.channel_id, guild_id=night.guild_id)
        limiter = bot.registry.rate_limiter
        self._destination = Destination(bot, channel, limiter, self._posted, lambda _: None)
        self._stale = StaleMessages(self._destination)
        self._version = 0
        self._hidden = frozenset[int]()
        self.message = LiveMessage(
            self._destination, self._stale, "night", self._render, lambda: self._version, night.id
        )
        self._worker = UpdateWorker(self._catch_up)
        self._timer: asyncio.Task[None] | None = None
        self._must_repost = False

    @property
    def match_session(self) -> MatchSession | None:
        """The lobby or match that is on in the night's channel."""
        return self._bot.registry.at(self._destination.channel)

    def newcomers_in_call(self) -> list[Person]:
        call = self._bot.get_channel(self.night.call_id or 0)
        members = call.members if isinstance(call, discord.VoiceChannel) else ()
        return [person_of(it) for it in members if not (it.bot or self.night.member(it.id))]

    def plan(self) -> Plan:
        night, games = self.night, self._bot.games
        aloud = night.call_id == night.channel_id and not install.fault()
        offered = next_game.choices(games, aloud=aloud)
        choice = next_game.next_choice(night, offered)
        options = next_game.options_for(choice, night, games, self._server)
        slots = choice.game.game.slots(options)
        return Plan(offered, choice, options, slots, party_seating(night, slots))

    @asynccontextmanager
    async def changing(self) -> AsyncIterator[Night]:
        """Hold the up-to-date night for a change, and draw it afterwards."""
        try:
            async with self._lock:
                await self._update()
                if self.night.ended_at:
                    raise Refused(OVER)
                yield self.night
                await self._reload()
        finally:
            self.wake()

    @asynccontextmanager
    async def answering(
        self, interaction: discord.Interaction[Any], confirmation: str
    ) -> AsyncIterator[Night]:
        """Make a change, then reply by redrawing the pressed message, or else in private."""
        is_pressed = interaction.message and interaction.message.id == self.message.id
        try:
            with self.message.awaiting_reply():
                async with self.changing() as night:
                    yield night
                if is_pressed and not self.night.ended_at:
                    await self.message.edit_as_reply(interaction)
                else:
                    await reply_privately(interaction, confirmation)
        finally:
            self.wake()

    async def save(self, members: Sequence[Member]) -> None:
        await self.store.save_members(self.night, members, self._bot.clock.now())

    async def end(self) -> None:
        """End now, or after the match that is being played."""
        if (session := self.match_session) and session.match.started:
            await self.store.end_after_match(self.night.id, ends=True)
        else:
            await self.store.end(self.night.id, self._bot.clock.now())

    async def drop_departed(self) -> Night:
        """Take whoever has left the server out of the party, so that they are not its host."""
        members = [it.person.id for it in self.night.members if it.presence is not Presence.LEFT]
        guild = self._bot.get_guild(self.night.guild_id)
        if gone := await self._bot.registry.departures.among(guild, members[:_MOST_LOOKED_UP]):
            await self._mark(gone, Presence.LEFT)
            await self._reload()
        return self.night

    async def note_call(self, person_id: int, *, is_in: bool) -> None:
        """Whoever leaves the party's call is away until they come back to it."""
        with suppress(Refused):
            async with self.changing() as night:
                member = night.member(person_id)
                if member and is_in and member.presence is Presence.AWAY:
                    await self._mark({person_id}, Presence.STAYING)
                elif member and member.is_present and not is_in:
                    await self._mark({person_id}, Presence.AWAY)

    async def abandon(self) -> None:
        """End a night whose channel or server is gone."""
        await self.store.end(self.night.id, self._bot.clock.now())
        self.wake()

    async def show(self) -> None:
        """Draw the night and wait for that, though not through an outage."""
        self.wake()
        await self._worker.drained(_SHOW_SECONDS)

    def bring_down(self) -> None:
        self._must_repost = True
        self.wake()

    def wake(self) -> None:
        self._worker.wake()

    def suspend(self) -> None:
        self._worker.cancel()
        self._stale.worker.cancel()
        if self._timer:
            self._timer.cancel()

    def _render(self) -> Screen:
        with in_language(self._server.language):
            if session := self.match_session:
                return screens.during_match(self.night, self._hidden, session)
            in_call = self.newcomers_in_call()
            return screens.between_matches(self.night, self._hidden, self.plan(), in_call)

    async def _reload(self) -> None:
        self._hidden = await opted_out(self._bot.database)
        self.night = await self.store.load(self.night.id)
        self._version += 1

    async def _update(self) -> None:
        """Score the matches that have ended, and end the night if its time has come."""
        await self._reload()
        night, now = self.night, self._bot.clock.now()
        if night.ended_at:
            return
        is_playing = self.match_session is not None
        place = night.guild_id, night.channel_id
        for row in await self._bot.match_log.ended_since(night.last_match_id, *place):
            await self._score(row)
            await self._reload()
        has_ended_one = night.last_match_id < self.night.last_match_id
        quiet_for = now - self.night.active_at
        is_last_over = night.ends_after_match and (has_ended_one or not is_playing)
        if is_last_over or (quiet_for >= FORGOTTEN_AFTER and not is_playing):
            await self.store.end(night.id, now)
        elif has_ended_one:
            await self.drop_departed()
        elif quiet_for >= LOBBY_LIFETIME:
            # A lobby would have expired by now, so an old press of Join proves nothing.
            await self._mark(self._present_ids, Presence.STAYING)
        else:
            return
        await self._reload()

    async def _mark(self, people: Set[int], presence: Presence) -> None:
        members = [it for it in self.night.members if it.person.id in people]
        await self.store.save_members(
            self.night, [it._replace(presence=presence) for it in members]
        )

    @property
    def _present_ids(self) -> set[int]:
        return {member.person.id for member in self.night.present}

    async def _score(self, row: MatchRow) -> None:
        party, at = self._present_ids, row.ended_at or 0
        in_call = people_in_call(self._bot.get_channel(self.night.call_id or 0))
        lines = await self._bot.match_log.lines(row.id)
        try:
            game = self._bot.games[row.game]
            report = await asyncio.to_thread(scoring.report, game, row.id, lines, party, in_call)
        except (LookupError, ValueError, Refused):
            log.warning("Match %d cannot be replayed, so its night goes on without it", row.id)
            report = None
        if report is None:
            await self.store.skip_match(self.night.id, row.id, at)
        else:
            await self.store.add_match(self.night, report, at)

    async def _catch_up(self) -> None:
        set_language(self._server.language)
        if self.message.awaits_reply:
            return  # The reply goes first, and wakes this worker when it is done.
        async with self._lock:
            await self._update()
        night = self.night
        if self._bot.registry.get(night.last_match_id):
            return  # The match's ending goes first, and its closing wakes this worker.
        if night.ended_at:
            await self._close()
            return
        self._set_timer()
        is_next_due = self._posted.ids.get("after_match", 0) != night.last_match_id
        if self.message.id and (self._must_repost or (is_next_due and not self.match_session)):
            await self.message.repost()
        else:
            await self.message.refresh()
        self._must_repost = False
        if is_next_due:
            await self._posted.remember("after_match", night.last_match_id)

    def _set_timer(self) -> None:
        async def wake_when_forgotten() -> None:
            left = self.night.active_at + FORGOTTEN_AFTER - self._bot.clock.now()
            await self._bot.clock.sleep(max(left, 1))
            self.wake()

        if self._timer:
            self._timer.cancel()
        self._timer = None if self.match_session else asyncio.create_task(wake_when_forgotten())

    async def _close(self) -> None:
        channel = self._destination.cached_channel
        may_attach = bool(channel and channel.permissions_for(channel.guild.me).attach_files)
        with suppress(discord.Forbidden, discord.NotFound):
            if "ending" not in self._posted.ids:
                await PictureFallback().send(self._post_ending, allowed=may_attach)
            if self.message.id:
                await self._destination.rate_limiter.acquire()
                await self._destination.rest.delete(self.night.channel_id, self.message.id)
        await self.store.close(self.night.id)
        self._on_closed()
        self.suspend()

    async def _post_ending(self, pictures: bool) -> None:
        night, guild = self.night, self._bot.get_guild(self.night.guild_id)
        feats, server = await self.store.feats(night.id), guild.name if guild else ""
        earned = awards.earned(self._bot.games.values(), feats, self._hidden)
        page = await ending.render(night, self._hidden, earned, server, pictures=pictures)
        await self._destination.rate_limiter.acquire()
        sent = await self._destination.rest.send(night.channel_id, page, nonce=f"night{night.id}")
        await self._posted.remember("ending", sent)
