"""The screens that Codenames and Duet share."""

import asyncio
from collections.abc import Callable, Iterable, Sequence, Set
from contextlib import suppress
from random import Random
from typing import Any, ClassVar

import discord
from discord import ui

from bot.client import GameNight
from bot.controls import Page, person_of
from bot.delivery.talk import TalkLine
from bot.server import MIX
from bot.session.game_cog import GameCog, TurnPing
from bot.session.lobby import Setting
from bot.session.match_session import MatchSession
from cogs.codenames import board, ending, key, presses, wording
from games.codenames.actions import remark
from games.codenames.setup import OPERATIVE, SPYMASTER, Setup, Timer
from games.codenames.view import CodenamesView
from games.core import Event, Refused
from games.packs import Pack, load_pack
from games.seats import bots_in, seat_of
from games.wordforms import preload
from storage.seen_words import SeenWords

TIMERS: dict[str, str] = {
    Timer.OFF: "Off",
    Timer.ADVISORY: "Advisory: a nudge when time is up",
    Timer.ENFORCED: "Enforced: the turn ends when time is up",
}


class BoardCog(GameCog):
    settings: ClassVar[Sequence[Setting]] = (Setting("timer", "Timer", TIMERS),)
    pack_kind = "codenames"
    deal: ClassVar[Callable[[Any, Random, Set[str], Pack], Setup]]

    def __init__(self, bot: GameNight) -> None:
        super().__init__(bot, presses.HANDLERS)
        self._seen = SeenWords(bot.database)

    @property
    def command(self) -> str:
        return "codenames"

    async def start(self, session: MatchSession) -> None:
        options, mix, language = session.match.options, session.pack, session.language
        built_in = load_pack(language).words if language in mix.split(MIX) else ()
        pack = Pack(language, (*built_in, *await session.server.own_entries(mix)))
        async with self.bot.registry.server_lock(session.guild_id):
            seen = await self._seen.of(session.guild_id, mix)
            setup = await asyncio.to_thread(type(self).deal, options, self.bot.rng, seen, pack)
            await self.begin(session, setup)
            await self._seen.add(session.guild_id, mix, setup.key.keys())

    async def prepare(self, session: MatchSession) -> None:
        with suppress(Refused):  # A lobby's pack may be gone.
            language = session.match.view().language if session.match.started else session.language
            await asyncio.to_thread(preload, language)

    async def hear(self, session: MatchSession, message: discord.Message, text: str) -> None:
        seat = seat_of(session.match.seating, message.author.id)
        view: CodenamesView = session.match.view(seat)
        if seat is None or seat.role != OPERATIVE or seat not in session.match.due:
            raise Refused("The bots listen to the operatives whose turn it is.")
        if not bots_in(view.seating).keys().isdisjoint(view.operatives):
            await session.match.submit(person_of(message.author), remark(text, echo=False))

    def board(self, session: MatchSession, view: CodenamesView) -> ui.LayoutView:
        return board.render(session, view)

    def call(self, view: CodenamesView) -> TurnPing:
        return board.call(view)

    async def ending(
        self, session: MatchSession, view: CodenamesView, *, pictures: bool
    ) -> Sequence[Page]:
        return [Page(page) for page in ending.render(session, view)]

    def epilogue(self, view: CodenamesView) -> Iterable[TalkLine]:
        return ending.reasoning(view)

    def narrate(self, event: Event) -> TalkLine | None:
        return wording.narrate(event)

    def secret_version(self, view: CodenamesView) -> object:
        is_spymaster = view.seat is not None and view.seat.role == SPYMASTER
        guesses = sum(len(turn.guesses) for turn in view.turns)
        return (guesses, len(view.covered), view.outcome) if is_spymaster else None

    async def secret(self, session: MatchSession, view: CodenamesView, *, pictures: bool) -> Page:
        return await key.render_key(session, view, pictures=pictures)
