"""The `/redblue` commands."""

import discord
from discord import app_commands

from bot.client import GameNight
from bot.controls import EXPIRED
from bot.game_cog import GameCog
from cogs.redblue.discord_game import DiscordRedBlue
from cogs.redblue.types import RedBluePress
from games.core import Refused
from games.redblue.patterns import Colour
from games.redblue.rules import FINISH, Choose
from games.redblue.setup import RedBlueOptions
from games.redblue.view import RedBlueView
from translations import Text, tr


class RedBlueCog(
    GameCog[RedBlueView, RedBlueOptions], group_name="redblue", group_description="Play Red/Blue"
):
    """Plays Red/Blue."""

    def __init__(self, bot: GameNight) -> None:
        super().__init__(bot, {"choose": _choose, "finish": _finish}, DiscordRedBlue(bot.database))

    @app_commands.command(name="start", description="Open a lobby for a game in this channel")
    async def start_command(self, interaction: discord.Interaction) -> None:
        await self.open_lobby(interaction, RedBlueOptions())

    @app_commands.command(name="board", description="Bring the game down to the bottom")
    async def board_command(self, interaction: discord.Interaction) -> None:
        await self.fetch_board(interaction)

    @app_commands.command(
        name="stop", description="Stop this game, as host or moderator. Its score so far stands"
    )
    async def stop_command(self, interaction: discord.Interaction) -> None:
        await self.stop_match(interaction)


async def _choose(press: RedBluePress) -> None:
    if press.argument not in tuple(Colour):
        raise Refused(EXPIRED)
    if press.seat in press.view.ready:
        raise Refused(Text("Your choice is sealed. Now it's up to your partner."))
    await press.play(Choose(colour=Colour(press.argument)), tr("Your choice is sealed."))


async def _finish(press: RedBluePress) -> None:
    if press.seat in press.view.ready:
        raise Refused(tr("You have chosen for this round. Press Finish once it is over."))
    await press.play(FINISH, tr("You have asked to finish."))
