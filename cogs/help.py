"""`/help`: a game's rules on one screen."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import GameNight
from bot.controls import Page, screen, whisper
from bot.lobby import COLOUR


class HelpCog(commands.Cog):
    def __init__(self, bot: GameNight) -> None:
        self.bot = bot

    @app_commands.command(description="Learn how to play")
    async def help(self, interaction: discord.Interaction) -> None:
        cog = self.bot.games["codenames"]
        text = f"## {cog.game.title}\n{cog.guide}\n-# `/stats` shows the leaderboard."
        await whisper(interaction, Page(screen(text, colour=COLOUR)))
