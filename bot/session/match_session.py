"""One match as it appears in one channel."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any

import discord
from pydantic import BaseModel

from bot.controls import Control, Press, reply_privately
from bot.delivery.live_message import LiveMessage
from bot.delivery.pings import Pings
from bot.delivery.rate_limiter import PATIENCE, Priority
from bot.delivery.secrets import SecretSender
from bot.delivery.talk import TalkSender
from bot.delivery.update_worker import UpdateWorker
from bot.server import Server
from bot.session.roster_text import narrate_seating
from games.core import Action, Event, Refused
from games.seats import LOCAL, Bot, Seating, seat_of
from matches import seating
from matches.match import Match
from players.base import new_bot
from storage.match_log import MatchRow

if TYPE_CHECKING:
    from bot.client import GameNight
    from bot.session.game_cog import GameCog

BURIED_UNDER = 3
COMMENTARY_HEAD_START = 0.5
THREAD_HEAD_START = 2


class Messages(BaseModel):
    """What has been posted, so that a restart edits it and posts nothing twice."""

    ids: dict[str, int] = {}
    dms: dict[int, tuple[int, int]] = {}


class MatchSession:
    def __init__(
        self,
        bot: "GameNight",
        cog: "GameCog",
        row: MatchRow,
        match: Match[Any, Any],
        server: Server,
    ) -> None:
        self.bot = bot
        self.server = server
        self.cog = cog
        self.match = match
        self.id = row.id
        self.guild_id = row.guild_id
        self.host_id = row.host_id
        self.channel = bot.get_partial_messageable(row.channel_id, guild_id=row.guild_id)
        self.messages = Messages.model_validate_json(row.messages or "{}")
        self.lobby = LiveMessage(
            self,
            "lobby",
            lambda: cog.lobby(self),
            lambda: (match.seating, match.options, match.started or match.outcome, self._redraws),
        )
        self.board = LiveMessage(
            self,
            "board",
            lambda: cog.board(self, match.view()),
            lambda: (match.sequence, self._redraws),
        )
        self.talk = TalkSender(self)
        self.secrets = SecretSender(self)
        self._worker = UpdateWorker(self._catch_up)
        self._sweeper = UpdateWorker(self._sweep)
        self._stale_messages: list[int] = []
        self._pings = Pings(self)
        self._chat_since_board = 0
        self._fetch = False
        self._redraws = 0
        match.watch(self._on_change)

    @property
    def link(self) -> str:
        return self.channel.get_partial_message(self.board.id or self.lobby.id or 0).jump_url

    @property
    def pack(self) -> str:
        """The mix of packs that a game of words is set to deal from."""
        return str(dict(self.match.options)["pack"])

    @property
    def language(self) -> str:
        return self.server.language_of(self.cog.pack_kind or "", self.pack)

    @property
    def can_attach(self) -> bool:
        channel: Any = self.bot.get_channel(self.channel.id)
        return channel is not None and channel.permissions_for(channel.guild.me).attach_files

    def control(self, verb: str, argument: object = "") -> Control:
        return Control(self.id, self.match.phase, verb, str(argument))

    def new_bot(self, seats: Seating, team: str, model: str | None = None) -> Bot:
        model = model or self.match.options.model
        is_barred = model in self.server.settings.barred_models
        return new_bot(seats, self.bot.rng, LOCAL if is_barred else model, team)

    def is_in_charge(self, interaction: discord.Interaction[Any]) -> bool:
        """The host, or a moderator of this channel."""
        return interaction.user.id == self.host_id or interaction.permissions.manage_messages

    def require_player(self, interaction: discord.Interaction[Any]) -> None:
        if not (seat_of(self.match.seating, interaction.user.id) or self.is_in_charge(interaction)):
            raise Refused("Take a seat first.")

    async def reseat(self, change: seating.Change) -> None:
        """Change seats. Once play has begun, a bot takes any place that this empties."""

        def with_gaps_filled(seats: Seating) -> Seating:
            slots = self.match.slots if self.match.started else ()
            return seating.fill(change(seats), slots, self.new_bot)

        await self.match.reseat(with_gaps_filled)

    async def play(self, press: Press, action: Action, confirmation: str) -> None:
        async with self.answering(press.interaction, confirmation):
            await self.match.submit(press.person, action, press.phase)

    @asynccontextmanager
    async def answering(
        self, interaction: discord.Interaction[Any], confirmation: str = "Done."
    ) -> AsyncIterator[None]:
        """Make a change, then reply by redrawing the pressed message, or else in private."""
        pressed = interaction.message.id if interaction.message else 0
        live = next((live for live in (self.board, self.lobby) if live.id == pressed), None)
        if live is None:
            yield
            await reply_privately(interaction, confirmation)
            return
        try:
            with live.held():
                yield
                await live.edit_as_reply(interaction)
        finally:
            self._worker.wake()

    def redraw(self) -> None:
        """For a change that the match itself knows nothing of."""
        self._redraws += 1
        self._worker.wake()

    def fetch_board(self) -> None:
        self._fetch = True
        self.redraw()

    def discard(self, message_id: int | None) -> None:
        """Delete a message that has been replaced, when nothing more urgent is waiting."""
        if message_id:
            self._stale_messages.append(message_id)
            self._sweeper.wake()

    def note_chat(self) -> None:
        self._chat_since_board += 1

    async def remember(self, name: str, message_id: int | None) -> None:
        if message_id is None:
            self.messages.ids.pop(name, None)
        else:
            self.messages.ids[name] = message_id
        await self.save_messages()

    async def save_messages(self) -> None:
        await self.bot.match_log.save_messages(self.id, self.messages.model_dump_json())

    async def suspend(self) -> None:
        await self.match.suspend()
        for sender in (self._worker, self._sweeper, self.secrets.worker, self.talk):
            sender.cancel()

    def _on_change(self, events: Sequence[Event]) -> None:
        self.talk.post(
            line for event in events if (line := narrate_seating(event) or self.cog.narrate(event))
        )
        self._worker.wake()

    async def _catch_up(self) -> None:
        if self.board.awaits_reply:
            return  # The reply goes first, and pokes this lane when it is done.
        over = self.match.outcome is not None
        try:
            await self._draw()
            if over and self.match.started:
                await self._post_ending()
        except (discord.Forbidden, discord.NotFound):
            if not over:
                raise
        if over and not (self.board.awaits_reply or self.lobby.awaits_reply):
            for worker in (self.secrets.worker, self.talk.worker, self._sweeper):
                await worker.drained(PATIENCE)
                worker.cancel()
            self.talk.cancel()
            await self.bot.registry.close(self)

    async def _draw(self) -> None:
        fetch, self._fetch = self._fetch, False
        if not self.match.started:
            await (self.lobby.repost() if fetch else self.lobby.refresh())
            return
        if self.board.id is None and not self.bot.rate_limiter.congested:
            # The first board links to the thread, if that comes soon enough to save an edit.
            await self.talk.open_thread(THREAD_HEAD_START)
        call = self.cog.call(self.match.view())
        buried = call != self._pings.last and self._chat_since_board >= BURIED_UNDER
        if buried and not self.cog.talks_in_thread:
            # What has just happened reads best above the board that follows from it.
            await self.talk.worker.drained(COMMENTARY_HEAD_START)
        if fetch or buried or self.board.id is None:
            await self.board.repost()
            self._chat_since_board = 0
        else:
            await self.board.refresh()
        self.secrets.worker.wake()
        if call != self._pings.last:
            await self._pings.send(call)
        await self.lobby.refresh()

    async def _sweep(self) -> None:
        while self._stale_messages and await self.bot.rate_limiter.acquire(Priority.GAME_TALK):
            with suppress(discord.NotFound):
                await self.channel.get_partial_message(self._stale_messages[0]).delete()
            del self._stale_messages[0]

    async def _post_ending(self) -> None:
        view = self.match.view()
        if "ending0" not in self.messages.ids:
            self.talk.post(self.cog.epilogue(view))
        for number, page in enumerate(await self.cog.ending(self, view, pictures=self.can_attach)):
            if (name := f"ending{number}") not in self.messages.ids:
                await self.bot.rate_limiter.acquire()
                nonce = f"e{self.id}-{number}"
                message = await self.channel.send(view=page.view, files=page.files, nonce=nonce)
                await self.remember(name, message.id)
