"""`/results`: export, void and new seasons, for members with Manage Server."""

from typing import Any

import discord
from discord import ButtonStyle, app_commands
from discord.ext import commands

from bot.client import GameNight
from bot.controls import Control, panel, reply_privately, stored_id
from bot.layout import Page, action_row, screen
from bot.permissions import require_manager
from cogs.downloads import begin_download, send_download
from cogs.stats.matches import describe
from cogs.stats.query import all_boards
from cogs.stats.spreadsheet import results_csv
from games.core import Refused
from storage.leaderboard import FinishedMatch, find_match
from storage.personal_data import opted_out
from storage.results import moment, start_season, void
from storage.rewriting import rewriting
from translations import Text, tr


@app_commands.default_permissions(manage_guild=True)
class ResultsCog(commands.GroupCog, group_name="results", group_description="Manage match results"):
    """The `/results` commands, which need the Manage Server permission."""

    def __init__(self, bot: GameNight) -> None:
        self._bot = bot
        bot.panels |= {"void": self._void, "season": self._start_season, "keep": _keep}

    @app_commands.command(description="Download this server's results as CSV")
    async def export(self, interaction: discord.Interaction) -> None:
        guild_id = _managed_server(interaction)
        await begin_download(interaction)
        sheet = await results_csv(self._bot.database, guild_id)
        note = tr("One row for each player in each match.")
        await send_download(interaction, note, "results.csv", sheet)

    @app_commands.command(name="void", description="Strike a match from the record")
    @app_commands.describe(match="Its number in /matches or in the export")
    async def void_command(
        self, interaction: discord.Interaction, match: app_commands.Range[int, 1]
    ) -> None:
        played = await self._find(_managed_server(interaction), match)
        summary = describe(played, all_boards(self._bot), await opted_out(self._bot.database))
        question = tr(
            "### Void this match?\n{summary}\nRatings and cards will be as if it had never been "
            "played. This can't be undone.",
            summary=summary,
        )
        await _ask(interaction, question, panel("void", match), tr("Void it", context="button"))

    @app_commands.command(name="new-season", description="Start the leaderboards afresh")
    async def season_command(self, interaction: discord.Interaction) -> None:
        now = await moment(self._bot.database, _managed_server(interaction), self._bot.clock.now())
        season = now.season + 1
        question = tr(
            "### Start season {season}?\nIts leaderboards start empty. Earlier results stay under "
            "**All time** and in the export. This can't be undone.",
            season=season,
        )
        await _ask(
            interaction,
            question,
            panel("season", season),
            tr("Start season {season}", context="button", season=season),
        )

    async def _void(self, interaction: discord.Interaction[Any], argument: str) -> None:
        guild_id = _managed_server(interaction)
        match_id, board, *_ = await self._find(guild_id, stored_id(argument))
        await interaction.response.edit_message(view=screen(tr("Working the ratings out again…")))
        async with rewriting(self._bot.settings.data_dir):
            now = self._bot.clock.now()
            await void(self._bot.database, guild_id, match_id, all_boards(self._bot)[board], now)
        await interaction.edit_original_response(
            view=screen(tr("Match {number} is void.", number=match_id))
        )

    async def _start_season(self, interaction: discord.Interaction[Any], argument: str) -> None:
        guild_id, season = _managed_server(interaction), stored_id(argument)
        await interaction.response.defer()
        async with rewriting(self._bot.settings.data_dir):
            if not await start_season(self._bot.database, guild_id, season):
                raise Refused(Text("Season {season} has already started.", season=season))
        await interaction.edit_original_response(
            view=screen(tr("Season {season} has begun.", season=season))
        )

    async def _find(self, guild_id: int, match_id: int) -> FinishedMatch:
        if played := await find_match(self._bot.database, guild_id, match_id):
            return played
        raise Refused(
            Text(
                "This server has no result for match {number}. See /matches for numbers.",
                number=match_id,
            )
        )


def _managed_server(interaction: discord.Interaction[Any]) -> int:
    require_manager(interaction)
    return interaction.guild_id or 0


async def _ask(
    interaction: discord.Interaction[Any], question: str, yes: Control, label: str
) -> None:
    buttons = (
        yes.button(label, ButtonStyle.danger),
        panel("keep").button(tr("Cancel", context="button")),
    )
    await reply_privately(interaction, Page(screen(question, action_row(*buttons))))


async def _keep(interaction: discord.Interaction[Any], _: str) -> None:
    require_manager(interaction)
    await interaction.response.edit_message(view=screen(tr("Nothing was changed.")))
