"""`/stats`: this server's leaderboard."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import GameNight
from bot.controls import screen
from bot.lobby import COLOUR
from storage.leaderboard import Standing, standings

TOP = 10
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


class StatsCog(commands.Cog):
    def __init__(self, bot: GameNight) -> None:
        self.bot = bot

    @app_commands.command(description="See this server's leaderboard")
    async def stats(self, interaction: discord.Interaction) -> None:
        boards = []
        for name, cog in self.bot.games.items():
            if rows := await standings(self.bot.database, interaction.guild_id or 0, name):
                lines = [
                    _line(rank, row)
                    for rank, row in enumerate(rows, start=1)
                    if rank <= TOP or row.person_id == interaction.user.id
                ]
                boards.append("\n".join([f"## {cog.game.title} leaderboard", *lines]))
        if boards:
            boards.append("-# A rating is the win rate that a record proves, so more games help.")
        else:
            boards.append("Nobody has finished a match here yet. Try `/codenames start`.")
        await interaction.response.send_message(view=screen(*boards, colour=COLOUR))


def _line(rank: int, row: Standing) -> str:
    place = _MEDALS.get(rank, f"**{rank}.**")
    return f"{place} <@{row.person_id}> · **{row.rating}** · won {row.won} of {row.played}"
