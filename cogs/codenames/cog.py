"""The `/codenames` commands."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.client import GameNight
from bot.game_cog import GameCog
from cogs.codenames import presses
from cogs.codenames.daily import Daily
from cogs.codenames.discord_game import DiscordCodenames
from cogs.codenames.duet import DiscordDuet
from games.codenames.actions import MAX_NUMBER
from games.codenames.setup import CodenamesOptions
from games.codenames.view import CodenamesView
from games.core import Refused
from games.wordforms import fold
from storage.seen_words import SeenWords
from translations import Text

_MODES = {
    "teams": "Teams: red against blue",
    "duet": "Duet: two partners, working together",
    "solo": "Solo: one team, in as few turns as it can",
    "daily": "Daily: today's board, in private, one try",
}
_NUMBERS = [*map(str, range(1, MAX_NUMBER + 1)), "0", "unlimited"]


class CodenamesCog(
    GameCog[CodenamesView, CodenamesOptions],
    group_name="codenames",
    group_description="Play Codenames",
):
    """Plays Codenames in all its modes."""

    def __init__(self, bot: GameNight) -> None:
        seen = SeenWords(bot.database)
        self._duet = DiscordDuet(seen)
        super().__init__(bot, presses.HANDLERS, DiscordCodenames(seen), self._duet)
        self._daily = Daily(bot)

    @app_commands.command(name="start", description="Open a lobby for a match in this channel")
    @app_commands.describe(mode="Teams, unless you choose another", pack="The words to play with")
    @app_commands.choices(mode=[Choice(name=name, value=mode) for mode, name in _MODES.items()])
    async def start_command(
        self, interaction: discord.Interaction, mode: str = "teams", pack: str | None = None
    ) -> None:
        if mode == "daily" and pack:
            raise Refused(Text("The daily board is the same for everyone, so it takes no pack."))
        if mode == "daily":
            return await self._daily.open(interaction)
        chosen = {"mode": mode}
        if pack:
            chosen["pack"] = await self.named_pack(interaction, pack)
        variant = self._duet if mode == "duet" else self.discord_game
        options = variant.game.options_type.model_validate(chosen)
        return await self.open_lobby(interaction, options, variant=variant)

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
        view = press.view
        await presses.guess(replace(press, phase=view.phase), view.find(word))

    @guess_command.autocomplete("word")
    async def _words(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        try:
            view = self.press(interaction).session.match.view()
        except Refused:
            return []
        start = fold(typed.strip())
        found = [word for word in sorted(view.uncovered) if start in fold(word)]
        found.sort(key=lambda word: not fold(word).startswith(start))
        return [Choice(name=word.upper(), value=word) for word in found]

    @app_commands.command(name="key", description="See the key privately, as spymaster")
    async def key_command(self, interaction: discord.Interaction) -> None:
        await presses.show_key(self.press(interaction))

    @app_commands.command(
        name="stop",
        description="Stop this match, as host or moderator. If you are behind, it may be a loss",
    )
    async def stop_command(self, interaction: discord.Interaction) -> None:
        await self.stop_match(interaction)
