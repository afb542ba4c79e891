"""The screens that Codenames and Duet share."""

import asyncio
from collections.abc import Callable, Iterable, Sequence, Set
from contextlib import suppress
from random import Random
from typing import Any, ClassVar

import discord
from discord import ui

from bot.chatter import Line
from bot.client import GameNight
from bot.controls import Page, person_of
from bot.game_cog import Call, GameCog
from bot.lobby import Setting
from bot.room import Room
from bot.server import MIX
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

    async def start(self, room: Room) -> None:
        options, mix, language = room.match.options, room.pack, room.language
        built_in = load_pack(language).words if language in mix.split(MIX) else ()
        pack = Pack(language, (*built_in, *await room.server.own_entries(mix)))
        async with self.bot.hall.server_lock(room.guild_id):
            seen = await self._seen.of(room.guild_id, mix)
            setup = await asyncio.to_thread(type(self).deal, options, self.bot.rng, seen, pack)
            await self.begin(room, setup)
            await self._seen.add(room.guild_id, mix, setup.key.keys())

    async def prepare(self, room: Room) -> None:
        with suppress(Refused):  # A lobby's pack may be gone.
            language = room.match.view().language if room.match.started else room.language
            await asyncio.to_thread(preload, language)

    async def hear(self, room: Room, message: discord.Message, text: str) -> None:
        seat = seat_of(room.match.seating, message.author.id)
        view: CodenamesView = room.match.view(seat)
        if seat is None or seat.role != OPERATIVE or seat not in room.match.due:
            raise Refused("The bots listen to the operatives whose turn it is.")
        if not bots_in(view.seating).keys().isdisjoint(view.operatives):
            await room.match.submit(person_of(message.author), remark(text, echo=False))

    def board(self, room: Room, view: CodenamesView) -> ui.LayoutView:
        return board.render(room, view)

    def call(self, view: CodenamesView) -> Call:
        return board.call(view)

    async def ending(self, room: Room, view: CodenamesView, *, pictures: bool) -> Sequence[Page]:
        return [Page(page) for page in ending.render(room, view)]

    def epilogue(self, view: CodenamesView) -> Iterable[Line]:
        return ending.reasoning(view)

    def narrate(self, event: Event) -> Line | None:
        return wording.narrate(event)

    def secret_version(self, view: CodenamesView) -> object:
        is_spymaster = view.seat is not None and view.seat.role == SPYMASTER
        guesses = sum(len(turn.guesses) for turn in view.turns)
        return (guesses, len(view.covered), view.outcome) if is_spymaster else None

    async def secret(self, room: Room, view: CodenamesView, *, pictures: bool) -> Page:
        return await key.render_key(room, view, pictures=pictures)
