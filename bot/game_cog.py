"""The commands that all games share."""

from collections.abc import Mapping
from typing import Any, Generic, cast

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot import choices
from bot.client import GameNight
from bot.controls import person_of, reply_privately
from bot.server import MIX
from bot.session import conceding, lobby_presses, match_menu, pausing, removing, stopping
from bot.session.discord_game import DiscordGame
from bot.session.match_session import MatchSession
from bot.session.press import Handler, Press
from games.core import OptionsT, Refused, ViewT
from matches import seating
from translations import Text, tr

_SHARED_HANDLERS = {
    **lobby_presses.HANDLERS,
    **pausing.HANDLERS,
    **conceding.HANDLERS,
    **match_menu.HANDLERS,
    **removing.HANDLERS,
    **stopping.HANDLERS,
}


class GameCog(commands.GroupCog, Generic[ViewT, OptionsT]):
    """A game's slash command. It parses, submits, and leaves the drawing to its `DiscordGame`."""

    def __init__(
        self,
        bot: GameNight,
        handlers: Mapping[str, Handler[ViewT, OptionsT]],
        discord_game: DiscordGame[ViewT, OptionsT],
        *variants: DiscordGame[ViewT, OptionsT],
    ) -> None:
        """`variants` are other games that are played with the same commands and handlers."""
        self.bot = bot
        self.discord_game = discord_game
        for each in (discord_game, *variants):
            bot.games[each.game.name] = each
            bot.router.handlers[each.game.name] = {**_SHARED_HANDLERS, **handlers}

    @app_commands.command(name="menu", description="Join, leave, ask for more time, and more")
    async def menu_command(self, interaction: discord.Interaction) -> None:
        await match_menu.open_menu(self.press(interaction))

    @app_commands.command(name="pause", description="Take a break. The clock and the bots stop")
    async def pause_command(self, interaction: discord.Interaction) -> None:
        await pausing.pause(self.press(interaction))

    @app_commands.command(name="resume", description="End the break and play on")
    async def resume_command(self, interaction: discord.Interaction) -> None:
        await pausing.resume(self.press(interaction))

    @app_commands.command(name="concede", description="Give up this match, if your team agrees")
    async def concede_command(self, interaction: discord.Interaction) -> None:
        await conceding.concede(self.press(interaction))

    @app_commands.command(name="remove", description="Remove a player, as host or moderator")
    @app_commands.describe(player="They stay out of this match until you let them back in")
    async def remove_command(self, interaction: discord.Interaction, player: discord.User) -> None:
        await removing.remove(self.press(interaction), player.id)

    async def open_lobby(
        self,
        interaction: discord.Interaction[Any],
        options: OptionsT,
        where: discord.VoiceChannel | None = None,
        variant: DiscordGame[ViewT, OptionsT] | None = None,
    ) -> None:
        """Open a lobby. The server's settings fill in what `options` leaves at its default."""
        game = variant or self.discord_game
        options = game.with_defaults(options, await self.bot.servers.get(interaction.guild_id))
        seats = seating.with_host({}, person_of(interaction.user), game.game.slots(options))
        await self.bot.registry.open(game, interaction, seats, options, where)

    async def offer_packs(
        self, interaction: discord.Interaction[Any], typed: str
    ) -> list[Choice[str]]:
        return choices.offer(typed, await self._pack_titles(interaction))

    async def named_pack(self, interaction: discord.Interaction[Any], typed: str) -> str:
        """One pack, or a mix such as "English + Ours"."""
        titles = await self._pack_titles(interaction)
        names = [typed] if choices.meant(typed, titles) else typed.split(MIX)
        return MIX.join(sorted({choices.pack_key(name, titles) for name in names}))

    async def fetch_board(self, interaction: discord.Interaction[Any]) -> None:
        session = self.press(interaction).session
        await reply_privately(
            interaction, tr("Bringing it down in {channel}.", channel=f"<#{session.channel.id}>")
        )
        session.bring_board_down()

    async def stop_match(self, interaction: discord.Interaction[Any]) -> None:
        await stopping.stop(self.press(interaction))

    def press(self, interaction: discord.Interaction[Any]) -> Press[ViewT, OptionsT]:
        """A command as a `Press` on this game's match in the channel where it was typed."""
        session = self.bot.registry.at(interaction.channel)
        title, command = self.discord_game.game.title, self.discord_game.command
        if session is None or session.discord_game.command != command:
            raise Refused(
                Text(
                    "There is no {game} match here. Open one with /{command} start.",
                    game=title,
                    command=command,
                )
            )
        return Press(interaction, cast(MatchSession[ViewT, OptionsT], session))

    async def _pack_titles(self, interaction: discord.Interaction[Any]) -> dict[str, str]:
        server = await self.bot.servers.get(interaction.guild_id)
        return server.pack_titles(self.discord_game.pack_kind)
