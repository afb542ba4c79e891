"""The `/codenames` commands."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import replace

import discord
from discord import app_commands, ui
from discord.app_commands import Choice

from bot.chatter import Line
from bot.client import GameNight
from bot.controls import Page, person_of
from bot.game_cog import Call, GameCog
from bot.lobby import Setting
from bot.room import Room
from cogs.codenames import board, ending, key, presses, wording
from games.codenames.actions import MAX_NUMBER, remark
from games.codenames.rules import CODENAMES
from games.codenames.setup import OPERATIVE, SPYMASTER, CodenamesOptions, Timer, deal
from games.codenames.view import CodenamesView
from games.core import Event, Refused
from games.packs import PACK_TITLES, load_pack
from games.seats import LOCAL, bots_in, seat_of
from games.wordforms import fold, preload
from players.local import LANGUAGES
from storage.seen_words import SeenWords

_NUMBERS = [*map(str, range(1, MAX_NUMBER + 1)), "0", "unlimited"]


class CodenamesCog(GameCog, group_name="codenames", group_description="Play Codenames"):
    game = CODENAMES
    settings = (
        Setting("pack", "Words", PACK_TITLES),
        Setting(
            "timer",
            "Timer",
            {
                Timer.OFF: "Off",
                Timer.ADVISORY: "Advisory: a nudge when time is up",
                Timer.ENFORCED: "Enforced: the turn ends when time is up",
            },
        ),
    )
    guide = (
        "Two teams race to find their agents among 25 words. Only the spymasters know "
        "which word is whose.\n"
        "### Spymaster\n"
        "The key comes by DM, or press **Key**. Press **Clue** and give one word and a number: "
        "OCEAN 2 means two of your words go with ocean. No form or part of a word on the board.\n"
        "### Operative\n"
        "Tap a word to point, and again to guess. Guess at least once and at most the number "
        "plus one, then **Pass**. A clue of 0 or unlimited has no cap.\n"
        "### Cards\n"
        "🟥 🔵 **Your agent:** keep guessing.\n"
        "😐 **A bystander**, or their agent: your turn ends.\n"
        "💀 **The assassin:** you lose.\n"
        "A team wins when all its agents are covered.\n"
        "### Play\n"
        "`/codenames start`, then **Start**. Bots fill the open seats, so you can play alone. "
        "Bots on your team advise and you decide. **Seats** lets you join late or take a break."
    )

    def __init__(self, bot: GameNight) -> None:
        super().__init__(bot, presses.HANDLERS)
        self._seen = SeenWords(bot.database)
        self._dealing = asyncio.Lock()

    @app_commands.command(name="start", description="Open a lobby for a match in this channel")
    async def start_command(self, interaction: discord.Interaction) -> None:
        await self.open_lobby(interaction, CodenamesOptions())

    @app_commands.command(name="board", description="Bring the board down to the bottom")
    async def board_command(self, interaction: discord.Interaction) -> None:
        await self.fetch_board(interaction)

    @app_commands.command(name="clue", description="Give a clue, as spymaster")
    @app_commands.describe(word="One word", number="How many of your words it points to")
    @app_commands.choices(number=[Choice(name=number, value=number) for number in _NUMBERS])
    async def clue_command(self, interaction: discord.Interaction, word: str, number: str) -> None:
        await presses.give_clue(self.press(interaction), word, number)

    @app_commands.command(name="guess", description="Guess a word, as operative")
    @app_commands.describe(word="A word on the board")
    async def guess_command(self, interaction: discord.Interaction, word: str) -> None:
        press = self.press(interaction)
        view = presses.own_view(press)
        await presses.guess(replace(press, phase=view.phase), view.find(word))

    @guess_command.autocomplete("word")
    async def _words(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        try:
            view: CodenamesView = self.press(interaction).room.match.view()
        except Refused:
            return []
        start = fold(typed.strip())
        found = [word for word in sorted(view.uncovered) if start in fold(word)]
        found.sort(key=lambda word: not fold(word).startswith(start))
        return [Choice(name=word.upper(), value=word) for word in found]

    @app_commands.command(name="key", description="See the key privately, as spymaster")
    async def key_command(self, interaction: discord.Interaction) -> None:
        await presses.show_key(self.press(interaction))

    @app_commands.command(name="stop", description="Stop this match, as its host or a moderator")
    async def stop_command(self, interaction: discord.Interaction) -> None:
        await self.stop_match(interaction)

    async def start(self, room: Room) -> None:
        options = _options(room)
        async with self._dealing:
            seen = await self._seen.of(room.guild_id, options.pack)
            setup = await asyncio.to_thread(deal, options, self.bot.rng, seen)
            await self.begin(room, setup)
            await self._seen.add(room.guild_id, options.pack, setup.key.keys())

    async def prepare(self, room: Room) -> None:
        await asyncio.to_thread(preload, load_pack(_options(room).pack).language)

    def obstacle(self, room: Room) -> str | None:
        match, options = room.match, _options(room)
        models = {bot.model for bot in bots_in(match.seating).values()}
        if any(place.is_short(match.seating) for place in match.places):
            models.add(options.model)
        if LOCAL in models and load_pack(options.pack).language not in LANGUAGES:
            return "The built-in AI can't play this language. Seat people or language models."
        return None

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

    def ending(self, room: Room, view: CodenamesView) -> Sequence[ui.LayoutView]:
        return ending.render(room, view)

    def epilogue(self, view: CodenamesView) -> Iterable[Line]:
        return ending.reasoning(view)

    def narrate(self, event: Event) -> Line | None:
        return wording.narrate(event)

    def secret_version(self, view: CodenamesView) -> object:
        is_spymaster = view.seat is not None and view.seat.role == SPYMASTER
        return (len(view.covered), view.outcome) if is_spymaster else None

    async def secret(self, room: Room, view: CodenamesView, *, pictures: bool) -> Page:
        return await key.render_key(room, view, pictures=pictures)


def _options(room: Room) -> CodenamesOptions:
    options = room.match.options
    assert isinstance(options, CodenamesOptions)
    return options
