"""A server's recent matches, and their recaps."""

import asyncio
from collections.abc import Mapping, Set
from typing import Any

import discord

from bot.client import GameNight
from bot.controls import chosen, panel, reply_privately, stored_id
from bot.layout import COLOUR, Page, Screen, action_row, screen
from bot.text import plain
from cogs.stats import wording
from cogs.stats.query import all_boards
from games.core import Refused
from games.scoring import Leaderboard, RankingMethod
from matches.redaction import with_names_hidden
from matches.state import MatchState
from storage.leaderboard import FinishedMatch, recent_matches
from storage.match_log import MatchRow
from storage.personal_data import attended, opted_out, opted_out_attendees
from storage.retention import DAYS_KEPT, KEPT_FOR

OPEN = panel("matches")
PAGE_SIZE = 10
NAMES_SHOWN = 3
NAME_LENGTH = 20
"""Short enough for a page to fit in a message when every character needs escaping."""


class RecentMatches:
    """Lists a server's finished matches, and opens the recap of one."""

    def __init__(self, bot: GameNight) -> None:
        self._bot = bot
        bot.panels |= {OPEN.verb: self.show, "recap": self._recap}

    async def show(self, interaction: discord.Interaction[Any], page: str = "") -> None:
        """Send a new private list, or with `page` turn the pressed list to that page."""
        view = await self._render(interaction.guild_id or 0, stored_id(page or "0"))
        if page:
            await interaction.response.edit_message(view=view)
        else:
            await reply_privately(interaction, Page(view))

    async def _render(self, guild_id: int, page: int) -> Screen:
        database, boards = self._bot.database, all_boards(self._bot)
        since = self._bot.clock.now() - KEPT_FOR
        found = await recent_matches(database, guild_id, since, page * PAGE_SIZE, PAGE_SIZE + 1)
        shown, hidden = found[:PAGE_SIZE], await opted_out(database)
        if not shown:
            return screen(f"No match has been finished here in the last {DAYS_KEPT} days.")
        lines = [describe(match, boards, hidden) for match in shown]
        choices = {
            str(match.match_id): f"{_title(match, boards)}: {_outcome(match, boards, hidden)}"
            for match in shown
        }
        controls = [panel("recap").menu("Open a recap…", choices)]
        if page or len(found) > PAGE_SIZE:
            newer = panel(OPEN.verb, page - 1).button("Newer", disabled=not page)
            older = panel(OPEN.verb, page + 1).button("Older", disabled=len(found) <= PAGE_SIZE)
            controls.append(action_row(newer, older))
        return screen("\n".join(["## Recent matches", *lines]), *controls, colour=COLOUR)

    async def _recap(self, interaction: discord.Interaction[Any], _: str) -> None:
        match_id = stored_id(chosen(interaction))
        row = await self._bot.match_log.find(match_id, interaction.guild_id or 0)
        if row is None or self._is_playing(row):
            raise Refused(f"That recap is gone: they are kept for {DAYS_KEPT} days.")
        if not await self._may_see(interaction, row):
            raise Refused("That match was played in a channel that you can't see.")
        await interaction.response.defer(ephemeral=True, thinking=True)
        pictures = interaction.app_permissions.attach_files
        hidden = await opted_out_attendees(self._bot.database, row.id)
        # Rematch works only where the match was played, and its lobby would name everyone.
        offers_rematch = row.channel_id == interaction.channel_id and not hidden
        state = await self._replay(row, hidden)
        for page in await self._bot.registry.recap(row, state, pictures=pictures):
            view = page.view if offers_rematch else page.view.without_rows()
            await reply_privately(interaction, page._replace(view=view))

    async def _replay(self, row: MatchRow, hidden: Set[int]) -> MatchState:
        state = await self._bot.registry.replay(row)
        if not hidden:
            return state
        game, lines = state.game, list(await self._bot.match_log.lines(row.id))
        return await asyncio.to_thread(
            lambda: MatchState.replay(game, with_names_hidden(game, lines, hidden))
        )

    def _is_playing(self, row: MatchRow) -> bool:
        session = self._bot.registry.get(row.id)
        return session is not None and session.match.outcome is None

    async def _may_see(self, interaction: discord.Interaction[Any], row: MatchRow) -> bool:
        member = interaction.user
        assert isinstance(member, discord.Member)
        if row.channel_id == interaction.channel_id or interaction.permissions.manage_guild:
            return True
        channel = member.guild.get_channel_or_thread(row.channel_id)
        is_private = channel is None or channel.type is discord.ChannelType.private_thread
        if channel and not is_private and channel.permissions_for(member).view_channel:
            return True
        return await attended(self._bot.database, member.id, row.id)


def describe(match: FinishedMatch, boards: Mapping[str, Leaderboard], hidden: Set[int]) -> str:
    outcome = plain(_outcome(match, boards, hidden))
    return f"**{outcome}**\n-# {_title(match, boards)} · <t:{int(match.ended_at)}:R>"


def _brief(name: str) -> str:
    return name if len(name) <= NAME_LENGTH else f"{name[: NAME_LENGTH - 1]}…"


def _title(match: FinishedMatch, boards: Mapping[str, Leaderboard]) -> str:
    return f"No. {match.match_id} · {boards[match.board].title}"


def _outcome(match: FinishedMatch, boards: Mapping[str, Leaderboard], hidden: Set[int]) -> str:
    board = boards[match.board]
    people_first = sorted(match.results, key=lambda result: bool(result.entrant.bot))

    def names(*sides: bool) -> str:
        who = [_brief(wording.recorded_name(r, hidden)) for r in people_first if r.won in sides]
        more = len(who) - NAMES_SHOWN
        return ", ".join(who[:NAMES_SHOWN]) + (f" and {more} more" if more > 0 else "")

    if board.ranking is not RankingMethod.SKILL:
        scores = [result.score for result in match.results if result.score != board.forfeit]
        return f"{names(True, False)}: {next(iter(scores), board.forfeit)} {board.unit}"
    winners, losers = names(True), names(False)
    return f"{winners} beat {losers}" if winners and losers else f"A draw: {winners or losers}"
