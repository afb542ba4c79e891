"""One match as it appears in one channel."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import discord

from bot.controls import reply_privately
from bot.delivery.destination import Denied
from bot.delivery.host_notices import HostNotices
from bot.delivery.lapsing import LapsingMessages
from bot.delivery.live_message import LiveMessage
from bot.delivery.pictures import PictureFallback
from bot.delivery.pings import PingSender, TurnPing
from bot.delivery.rate_limiter import TALK_PATIENCE
from bot.delivery.stale_messages import StaleMessages
from bot.delivery.talk import TalkLine, TalkSender
from bot.delivery.update_worker import UpdateWorker
from bot.delivery.webhooks import Webhooks
from bot.departures import Departures
from bot.layout import Screen
from bot.session import lobby, paused_screens
from bot.session.context import MatchContext
from bot.session.discord_game import DiscordGame
from bot.session.earlier_endings import EARLIER_ENDING, retire_earlier_ending
from bot.session.match_notes import ending_notes, with_note
from bot.session.roster_text import narrate_shared
from bot.session.secret_sender import SecretSender
from games.core import Event, OptionsT_co, Refused, ViewT_co
from games.seats import LOCAL, Bot, Seating
from matches import seating
from matches.events import PauseChanged, Stuck
from translations import Text, in_language, set_language

BURIED_UNDER = 3
COMMENTARY_HEAD_START = 0.5
THREAD_HEAD_START = 2
DONE = Text("Done.")


@dataclass(eq=False, repr=False)
class MatchSession(MatchContext[ViewT_co, OptionsT_co]):
    """An open match and the senders that show it. They catch up in the background."""

    discord_game: DiscordGame[ViewT_co, OptionsT_co]
    webhooks: Webhooks
    notices: HostNotices
    departures: Departures
    on_finished: Callable[[], Awaitable[None]]
    """Called once the match is over and all of it has been posted."""

    def __post_init__(self) -> None:
        match, game, destination = self.match, self.discord_game, self.destination
        self._stale = StaleMessages(destination)
        self.lobby = self.live_message(
            "lobby",
            lambda: lobby.render(self, game),
            lambda: (
                match.seating,
                match.barred,
                match.options,
                match.started or match.outcome,
                self._redraws,
            ),
        )
        self.board = self.live_message(
            "board",
            self._render_board,
            lambda: (match.sequence, match.stuck(), self._redraws),
        )
        self.talk = TalkSender(
            destination,
            self.webhooks,
            thread_name=(lambda: game.thread_name(self)) if game.talks_in_thread else None,
            needs_thread=lambda: game.needs_thread(self),
            on_thread_opened=self.redraw,
        )
        self.secrets = SecretSender(self, game)
        self._pings = PingSender(destination, self._stale, self._ping)
        self.lapsing = LapsingMessages(
            destination,
            lambda: None if match.outcome else match.phase,
        )
        self._worker = UpdateWorker(
            self._catch_up, lambda error: destination.note_failure(error, Denied.POST)
        )
        self._stuck_worker = UpdateWorker(self._wait_for_stuck_bots)
        self._ending_worker = UpdateWorker(lambda: retire_earlier_ending(destination))
        self._countdown: tuple[float, asyncio.Task[None]] | None = None
        self._chat_since_board = 0
        self._must_repost = False
        self._owes_epilogue = "ending0" not in destination.posted.ids
        self._redraws = 0
        match.watch(self._on_change)

    def live_message(
        self, name: str, render: Callable[[], Screen], version: Callable[[], object]
    ) -> LiveMessage:
        def render_for_everyone() -> Screen:
            with in_language(self.server.language):
                return render()

        return LiveMessage(
            self.destination, self._stale, name, render_for_everyone, version, self.id
        )

    @asynccontextmanager
    async def answering(
        self, interaction: discord.Interaction[Any], confirmation: str | Text = DONE
    ) -> AsyncIterator[None]:
        """Make a change, then reply by redrawing the pressed message, or else in private."""
        pressed = interaction.message.id if interaction.message else 0
        live = next((live for live in (self.board, self.lobby) if live.id == pressed), None)
        if live is None:
            yield
            await reply_privately(interaction, confirmation)
            return
        try:
            with live.awaiting_reply():
                yield
                await live.edit_as_reply(interaction)
        finally:
            self._worker.wake()

    def new_bot(self, seats: Seating, team: str, model: str | None = None) -> Bot:
        """During play, a seat that the built-in AI could not play is left vacant."""
        bot = super().new_bot(seats, team, model)
        if self.match.started and bot.model == LOCAL:
            return bot.model_copy(update={"vacant": lobby.needs_people(self, self.discord_game)})
        return bot

    async def unseat_departed(self) -> None:
        """Unseat whoever has left the server."""
        guild = self.destination.client.get_guild(self.guild_id)
        holders = (
            who.covering if isinstance(who, Bot) else who for who in self.match.seating.values()
        )
        seated = {who.id for who in holders if who}
        for person_id in await self.departures.among(guild, seated):
            # A seat that cannot change hands now is freed at the next check.
            with suppress(Refused):
                await self.reseat(partial(seating.without, people=[person_id]))

    def redraw(self) -> None:
        """Draw a change that the match itself knows nothing of."""
        self._redraws += 1
        self._worker.wake()

    def bring_board_down(self) -> None:
        self._must_repost = True
        self.redraw()

    def note_chat(self) -> None:
        self._chat_since_board += 1

    async def note_hidden_talk(self, message_id: int) -> None:
        """A player has typed in the thread, and Discord has kept the text from the bot."""
        posted = self.destination.posted
        with in_language(self.server.language):
            advice = self.discord_game.how_to_talk(self)
        if advice and "hidden_talk" not in posted.ids:
            await posted.remember("hidden_talk", message_id)
            self.talk.post([TalkLine(advice, thread_only=True)])

    def resume(self) -> None:
        """Start the clock and the bots of a match that was replayed, and show it."""
        self.match.resume()
        self._follow_countdown()
        self.lapsing.wake()
        self.redraw()

    async def suspend(self) -> None:
        await self.match.suspend()
        self._worker.cancel()
        self._stop_senders()

    def _render_board(self) -> Screen:
        if pause := self.match.current_pause:
            return paused_screens.board(self, pause)
        return self.discord_game.board(self, self.match.view())

    def _ping(self) -> TurnPing:
        """Nobody is due in a pause, so its end calls the players back."""
        if self.match.current_pause:
            return TurnPing("paused")
        return self.discord_game.ping(self.match.view())

    def _stop_senders(self) -> None:
        self._stop_countdown()
        self.lapsing.worker.cancel()
        for sender in (self._stale.worker, self.notices.worker, self.secrets, self.talk):
            sender.cancel()

    def _on_change(self, events: Sequence[Event]) -> None:
        lines = (narrate_shared(event) or self.discord_game.narrate(event) for event in events)
        chatty = self.server.settings.chatty
        with in_language(self.server.language):
            self.talk.post(line for line in lines if line and (chatty or not line.small_talk))
        # The Resume button has to be in sight.
        self._must_repost |= PauseChanged() in events and self.match.current_pause is not None
        self._follow_countdown()
        self.lapsing.wake()
        self._worker.wake()
        if any(isinstance(event, Stuck) for event in events):
            self._stuck_worker.wake()

    async def _wait_for_stuck_bots(self) -> None:
        stuck, view = self.match.stuck(), self.match.view()
        for seat, bot in stuck.items():
            if seat in self.match.awaited and self.discord_game.is_lost_without(view, stuck.keys()):
                await self.match.pause_for(bot)

    def _follow_countdown(self) -> None:
        deadline = self.match.deadline
        if self._countdown and self._countdown[0] == deadline:
            return
        self._stop_countdown()
        if deadline and (warnings := self.discord_game.time_warnings(self.match.view())):
            self._countdown = deadline, asyncio.create_task(self._count_down(deadline, warnings))

    def _stop_countdown(self) -> None:
        if self._countdown:
            self._countdown[1].cancel()
        self._countdown = self.time_warning = None

    async def _count_down(self, deadline: float, warnings: Sequence[int]) -> None:
        """Redraw the countdown as text, since Discord's relative times stand still on phones."""
        for warning in warnings:
            if (wait := deadline - warning - self.clock.now()) > 0:
                await self.clock.sleep(wait)
                self.time_warning = warning
                self._must_repost |= self._is_buried and not self.discord_game.talks_in_thread
                self.redraw()

    @property
    def _is_buried(self) -> bool:
        return self._chat_since_board >= BURIED_UNDER

    async def _catch_up(self) -> None:
        set_language(self.server.language)
        if self.board.awaits_reply:
            return  # The reply goes first, and wakes this worker when it is done.
        over = self.match.outcome is not None
        try:
            await self._draw()
            if over and self.match.started:
                await self._post_ending()
        except (discord.Forbidden, discord.NotFound) as error:
            if not over:
                raise
            self.destination.note_failure(error, Denied.POST)
        if over and not (self.board.awaits_reply or self.lobby.awaits_reply):
            self._stale.worker.wake()  # An old board may have been left while requests queued.
            senders = (
                self.talk.worker,
                self.lapsing.worker,
                self._stale.worker,
                self.notices.worker,
            )
            for worker in (*self.secrets.workers, *senders):
                await worker.drained(TALK_PATIENCE)
            self._stop_senders()
            await self.on_finished()

    async def _draw(self) -> None:
        must_repost, self._must_repost = self._must_repost, False
        if not self.match.started:
            await (self.lobby.repost() if must_repost else self.lobby.refresh())
            return
        if self.board.id is None and not self.destination.rate_limiter.congested:
            # The first board links to the thread, if that comes soon enough to save an edit.
            await self.talk.open_thread(THREAD_HEAD_START)
        ping = self._ping()
        is_buried = ping != self._pings.last and self._is_buried
        if is_buried and not self.discord_game.talks_in_thread:
            # What has just happened reads best above the board that follows from it.
            await self.talk.worker.drained(COMMENTARY_HEAD_START)
        try:
            if must_repost or is_buried or self.board.id is None:
                await self.board.repost()
                self._chat_since_board = 0
            else:
                await self.board.refresh()
        finally:
            # Secrets link to the board, so they follow it, but they stay current without it.
            self.secrets.wake()
        if ping != self._pings.last and ping.people:
            await self.unseat_departed()
        if ping != self._pings.last and ping == self._ping():
            await self._pings.send(ping, self.board.exempt_token, self.match.unseen())
        await self.lobby.refresh()
        if EARLIER_ENDING in self.destination.posted.ids:
            self._ending_worker.wake()

    async def _post_ending(self) -> None:
        if self._owes_epilogue:
            self._owes_epilogue = False
            self.talk.post(self.discord_game.epilogue(self.match.view()))
        channel, pictures = self.destination.cached_channel, PictureFallback()
        may_attach = bool(channel and channel.permissions_for(channel.guild.me).attach_files)
        await pictures.send(self._post_ending_pages, allowed=may_attach)
        if pictures.refusal:
            self.destination.note_failure(pictures.refusal, Denied.PICTURE)

    async def _post_ending_pages(self, pictures: bool) -> None:
        destination = self.destination
        pages = await self.discord_game.ending(self, self.match.view(), pictures=pictures)
        if notes := "\n".join(ending_notes(self.match)):
            pages = with_note(pages, notes)
        for number, page in enumerate(pages):
            if (name := f"ending{number}") not in destination.posted.ids:
                await destination.rate_limiter.acquire()
                message_id = await destination.rest.send(
                    self.channel.id, page, nonce=f"e{self.id}-{number}"
                )
                await destination.posted.remember(name, message_id)
