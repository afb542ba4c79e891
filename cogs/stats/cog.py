"""The `/stats` and `/matches` commands."""

from collections.abc import Mapping
from contextlib import nullcontext
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot import choices
from bot.client import GameNight
from bot.controls import EXPIRED, chosen, reply_privately
from bot.languages import for_everyone
from bot.layout import Page
from cogs.members import MemberCache, MemberLookup
from cogs.stats import card, daily, leaderboard
from cogs.stats.matches import RecentMatches
from cogs.stats.query import (
    DAILY,
    DAILY_TITLE,
    MYSELF,
    PERIODS,
    VERB,
    StatsQuery,
    StatsRequest,
    all_boards,
)
from games.core import Refused
from games.seat_names import role_noun, role_title
from storage.daily import DailyStore
from storage.leaderboard import latest_board
from storage.personal_data import is_opted_out
from storage.results import moment
from storage.scorecard import ALL_ROLES, Period
from translations import ENGLISH, Text, in_language

_NO_SUCH_GAME = Text("I don't know that game. Pick one of: {choices}.")
_NO_SUCH_ROLE = Text("I don't know that role. Pick one of: {choices}.")


class StatsCog(commands.Cog):
    """Shows leaderboards, player cards and recent matches."""

    def __init__(self, bot: GameNight) -> None:
        self.bot = bot
        self._member_cache = MemberCache(bot.clock)
        self._matches = RecentMatches(bot)
        bot.panels[VERB] = self._browse

    @app_commands.command(description="See this server's leaderboard, or a player's card")
    @app_commands.describe(
        game="The game played last, unless you pick one",
        player="Show this player's card",
        role="Rank one role alone",
        period="This season, unless you pick one",
    )
    @app_commands.choices(
        period=[Choice(name=label.message, value=period.value) for period, label in PERIODS.items()]
    )
    async def stats(
        self,
        interaction: discord.Interaction,
        game: str | None = None,
        player: discord.User | None = None,
        role: str | None = None,
        period: str = Period.SEASON.value,
    ) -> None:
        members = self._member_cache.lookup(interaction.guild, interaction.user)
        if isinstance(player, discord.Member):
            members.note(player.id, player.display_name)
        person_id = player.id if player and not player.bot else None
        role = _meant(role, self._roles, _NO_SUCH_ROLE) if role else ALL_ROLES
        query = StatsQuery(
            viewer=interaction.user.id,
            board=await self._board(interaction.guild_id or 0, game, role, person_id),
            role=role,
            period=Period(period),
            player=person_id or 0,
            bots=int(bool(player and player.bot)),
        )
        private = await self._is_private(query)
        with nullcontext() if private else for_everyone(interaction):
            page = await self._render(interaction, query, members, private)
        await interaction.response.send_message(view=page.view, files=page.files, ephemeral=private)

    @stats.autocomplete("game")
    async def _offer_games(self, _: discord.Interaction, typed: str) -> list[Choice[str]]:
        return choices.offer(typed, _worded(self._games))

    @stats.autocomplete("role")
    async def _offer_roles(self, _: discord.Interaction, typed: str) -> list[Choice[str]]:
        return choices.offer(typed, _worded(self._roles))

    @app_commands.command(description="Look back at recent matches")
    async def matches(self, interaction: discord.Interaction) -> None:
        await self._matches.show(interaction)

    @property
    def _games(self) -> dict[str, Text]:
        titles = {key: board.title for key, board in all_boards(self.bot).items()}
        return titles | {DAILY: DAILY_TITLE}

    @property
    def _roles(self) -> dict[str, Text]:
        boards = all_boards(self.bot).values()
        return {role: role_title(role) for board in boards for role in board.roles}

    async def _board(self, guild_id: int, game: str | None, role: str, player: int | None) -> str:
        database, fitting = self.bot.database, self._boards_with(role)
        if game is None:
            if latest := await latest_board(database, guild_id, fitting, player):
                return latest
            plays_daily = DAILY in fitting and await DailyStore(database).has_tries(guild_id)
            return DAILY if plays_daily else fitting[0]
        key = _meant(game, self._games, _NO_SUCH_GAME)
        if key not in fitting:
            raise Refused(
                Text("{game} has no {role} board.", game=self._games[key], role=role_noun(role))
            )
        return key

    def _boards_with(self, role: str) -> list[str]:
        if role == ALL_ROLES:
            return list(self._games)
        return [key for key, board in all_boards(self.bot).items() if role in board.roles]

    async def _browse(self, interaction: discord.Interaction[Any], argument: str) -> None:
        """The caller's presses change the message. Anyone else gets a private copy."""
        query = StatsQuery.decode(chosen(interaction) or argument)
        if query.board not in self._boards_with(query.role):
            raise Refused(EXPIRED)
        presser, is_own = interaction.user.id, interaction.user.id == query.viewer
        if query.player == MYSELF:
            query = query.but(player=presser)
        members = self._member_cache.lookup(interaction.guild, interaction.user)
        query = query.but(viewer=presser, page=query.page)
        private = await self._is_private(query)
        is_public = not (interaction.message and interaction.message.flags.ephemeral)
        is_copy = is_public and (private or not is_own)
        with for_everyone(interaction) if is_public and not is_copy else nullcontext():
            page = await self._render(interaction, query, members, private)
        if is_copy:
            await reply_privately(interaction, page)
        else:
            await interaction.response.edit_message(view=page.view, attachments=page.files)

    async def _is_private(self, query: StatsQuery) -> bool:
        """Whether it asks for the card of someone who has opted out, which only they may see."""
        return bool(query.player) and await is_opted_out(self.bot.database, query.player)

    async def _render(
        self,
        interaction: discord.Interaction[Any],
        query: StatsQuery,
        members: MemberLookup,
        hidden: bool,
    ) -> Page:
        database, guild_id = self.bot.database, interaction.guild_id or 0
        now = await moment(database, guild_id, self.bot.clock.now())
        request = StatsRequest(self.bot, guild_id, query, now, members)
        if not query.player:
            render = daily.render if query.board == DAILY else leaderboard.render
            return await render(request)
        if hidden and query.player != query.viewer:
            raise Refused(Text("That player keeps their stats private."))
        await members.check([query.player])
        if query.player in members.departed:
            raise Refused(Text("That player is not in this server."))
        if query.board == DAILY:
            return await daily.render(request)
        pictures = interaction.app_permissions.attach_files
        return await card.render(request, listed=not hidden, pictures=pictures)


def _worded(labels: Mapping[str, Text]) -> dict[str, str]:
    return {key: str(label) for key, label in labels.items()}


def _meant(typed: str, labels: Mapping[str, Text], refusal: Text) -> str:
    """The manual's English names work in every language."""
    with in_language(ENGLISH):
        english = _worded(labels)
    if key := choices.meant(typed, _worded(labels)) or choices.meant(typed, english):
        return key
    raise Refused(refusal.given(choices="; ".join(map(str, labels.values()))))
