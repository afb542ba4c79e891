"""The `/taboo` commands."""

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.client import GameNight
from bot.game_cog import GameCog
from cogs.taboo import presses
from cogs.taboo.card_maker import CardMaker
from cogs.taboo.discord_game import DiscordTaboo
from games.taboo.cards import Difficulty, categories
from games.taboo.setup import Mode, TabooOptions
from games.taboo.view import TabooView
from storage.seen_words import SeenWords

_MODES = {Mode.PARTY: "Party: everyone races to guess", Mode.TEAMS: "Teams: red against blue"}


class TabooCog(
    GameCog[TabooView, TabooOptions], group_name="taboo", group_description="Play Taboo"
):
    """Plays Taboo."""

    def __init__(self, bot: GameNight) -> None:
        super().__init__(bot, presses.HANDLERS, DiscordTaboo(SeenWords(bot.database)))
        self._card_maker = CardMaker(self)

    @app_commands.command(name="start", description="Open a lobby for a match in this channel")
    @app_commands.describe(
        mode="Party, unless you choose teams",
        voice="Play aloud, in the voice channel that you are in",
        deck="The cards to play with",
        category="Deal these cards first",
        difficulty="Deal these cards first",
        free_skips="In teams, a skip gives the other team no point",
        reasons="Bots say why they make each guess",
    )
    @app_commands.choices(
        mode=[Choice(name=name, value=mode.value) for mode, name in _MODES.items()],
        category=[Choice(name=name.title(), value=name) for name in categories()],
        difficulty=[Choice(name=level.title(), value=level.value) for level in Difficulty],
    )
    async def start_command(
        self,
        interaction: discord.Interaction,
        mode: str = Mode.PARTY.value,
        voice: bool = False,
        deck: str | None = None,
        category: str | None = None,
        difficulty: str | None = None,
        free_skips: bool = False,
        reasons: bool = False,
    ) -> None:
        chosen = {"mode": mode, "category": category, "difficulty": difficulty}
        if deck:
            chosen["pack"] = await self.named_pack(interaction, deck)
        options = {**chosen, "free_skips": free_skips, "reasons": reasons, "voice": voice}
        where = self.bot.voice.channel_of(interaction.user) if voice else None
        await self.open_lobby(interaction, TabooOptions.model_validate(options), where)

    @start_command.autocomplete("deck")
    async def _decks(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await self.offer_packs(interaction, typed)

    @app_commands.command(name="clue", description="Give a clue, on your turn")
    @app_commands.describe(text="A word or a sentence")
    async def clue_command(self, interaction: discord.Interaction, text: str) -> None:
        await presses.give_clue(presses.now(self.press(interaction)), text)

    @app_commands.command(name="guess", description="Guess the card")
    @app_commands.describe(word="One guess")
    async def guess_command(self, interaction: discord.Interaction, word: str) -> None:
        await presses.guess(presses.now(self.press(interaction)), word)

    @app_commands.command(name="skip", description="Skip your card")
    async def skip_command(self, interaction: discord.Interaction) -> None:
        await presses.skip(presses.now(self.press(interaction)))

    @app_commands.command(name="card", description="Make a card for any word, and try it out")
    @app_commands.describe(word="A word or a short phrase. Only you will see it.")
    async def card_command(self, interaction: discord.Interaction, word: str) -> None:
        await self._card_maker.make(interaction, word)

    @app_commands.command(name="board", description="Bring the board down to the bottom")
    async def board_command(self, interaction: discord.Interaction) -> None:
        await self.fetch_board(interaction)

    @app_commands.command(
        name="stop",
        description="Stop this match, as host or moderator. If you are behind, it may be a loss",
    )
    async def stop_command(self, interaction: discord.Interaction) -> None:
        await self.stop_match(interaction)
