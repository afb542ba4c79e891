"""`/help`: each game's rules on one screen."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import GameNight
from bot.controls import EXPIRED, panel, reply_privately
from bot.layout import COLOUR, Page, Screen, action_row, screen
from games.core import Refused
from translations import Text

_ALSO = Text(
    "`/night start` runs a whole evening: join once, play any games, and crown a champion. "
    "`/stats` shows leaderboards, `/matches` recaps, and `/privacy` your data."
)


class HelpCog(commands.Cog):
    """Shows each game's guide."""

    def __init__(self, bot: GameNight) -> None:
        self.bot = bot
        bot.panels["help"] = self._turn_page

    @app_commands.command(description="Learn how to play")
    async def help(self, interaction: discord.Interaction) -> None:
        session = self.bot.registry.at(interaction.channel)
        game = session.match.game.name if session else next(iter(self.bot.games))
        await reply_privately(interaction, Page(self._render(game)))

    async def _turn_page(self, interaction: discord.Interaction, game: str) -> None:
        if game not in self.bot.games:
            raise Refused(EXPIRED)
        await interaction.response.edit_message(view=self._render(game))

    def _render(self, game: str) -> Screen:
        shown = self.bot.games[game]
        others = [
            panel("help", name).button(other.game.title)
            for name, other in self.bot.games.items()
            if name != game
        ]
        return screen(
            f"## {shown.game.title}\n{shown.guide}\n-# {_ALSO}",
            colour=COLOUR,
            below=[action_row(*others)] if others else [],
        )
