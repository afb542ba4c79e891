"""The `/codenames` commands."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.client import GameNight
from cogs.codenames import presses
from cogs.codenames.daily import Daily
from cogs.codenames.table import BoardCog
from games.codenames.actions import MAX_NUMBER
from games.codenames.rules import CODENAMES
from games.codenames.setup import deal
from games.codenames.view import CodenamesView
from games.core import Refused
from games.duet.rules import DUET
from games.wordforms import fold

_MODES = {
    "teams": "Teams: red against blue",
    "duet": "Duet: two partners against the clock",
    "solo": "Solo: one team, in as few turns as it can",
    "daily": "Daily: today's board, in private, one try",
}
_NUMBERS = [*map(str, range(1, MAX_NUMBER + 1)), "0", "unlimited"]


class CodenamesCog(BoardCog, group_name="codenames", group_description="Play Codenames"):
    game = CODENAMES
    deal = deal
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
        "Bots on your team advise and you decide. Its `mode` offers Duet, solo and a daily board."
    )

    def __init__(self, bot: GameNight) -> None:
        super().__init__(bot)
        self._daily = Daily(bot)

    @app_commands.command(name="start", description="Open a lobby for a match in this channel")
    @app_commands.describe(mode="Teams, unless you choose another", pack="The words to play with")
    @app_commands.choices(mode=[Choice(name=name, value=mode) for mode, name in _MODES.items()])
    async def start_command(
        self, interaction: discord.Interaction, mode: str = "teams", pack: str | None = None
    ) -> None:
        if mode == "daily" and pack:
            raise Refused("The daily board is the same for everyone, so it takes no pack.")
        if mode == "daily":
            return await self._daily.open(interaction)
        chosen = {"mode": mode}
        if pack:
            chosen["pack"] = await self.named_pack(interaction, pack)
        cog = self.bot.games[DUET.name] if mode == "duet" else self
        return await cog.open_lobby(interaction, cog.game.options_type.model_validate(chosen))

    @start_command.autocomplete("pack")
    async def _packs(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await self.offer_packs(interaction, typed)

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
            view: CodenamesView = self.press(interaction).session.match.view()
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
