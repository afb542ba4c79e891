"""A server's recent matches, and their recaps."""

import asyncio
from collections.abc import Mapping, Set
from typing import Any

import discord

from bot.client import GameNight
from bot.controls import chosen, panel, reply_privately, stored_id
from bot.layout import COLOUR, Page, Screen, action_row, screen
from bot.text import plain, shown_name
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
from translations import Text, tr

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
            return screen(
                tr("No match has been finished here in the last {days} days.", days=DAYS_KEPT)
            )
        lines = [describe(match, boards, hidden) for match in shown]
        choices = {
            str(match.match_id): wording.captioned(
                _title(match, boards), _outcome(match, boards, hidden)
            )
            for match in shown
        }
        controls = [panel("recap").menu(tr("Open a recap…", context="menu"), choices)]
        if page or len(found) > PAGE_SIZE:
            newer = panel(OPEN.verb, page - 1).button(
                tr("Newer", context="button"), disabled=not page
            )
            older = panel(OPEN.verb, page + 1).button(
                tr("Older", context="button"), disabled=len(found) <= PAGE_SIZE
            )
            controls.append(action_row(newer, older))
        return screen("\n".join(["## " + tr("Recent matches"), *lines]), *controls, colour=COLOUR)

    async def _recap(self, interaction: discord.Interaction[Any], _: str) -> None:
        match_id = stored_id(chosen(interaction))
        row = await self._bot.match_log.find(match_id, interaction.guild_id or 0)
        if row is None or self._is_playing(row):
            raise Refused(
                Text("That recap is gone: they are kept for {days} days.", days=DAYS_KEPT)
            )
        if not await self._may_see(interaction, row):
            raise Refused(Text("That match was played in a channel that you can't see."))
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
    return tr("No. {number} · {game}", number=match.match_id, game=boards[match.board].title)


def _outcome(match: FinishedMatch, boards: Mapping[str, Leaderboard], hidden: Set[int]) -> str:
    board = boards[match.board]
    people_first = sorted(match.results, key=lambda result: bool(result.entrant.bot))

    def names(*sides: bool) -> str:
        stored = (wording.recorded_name(r, hidden) for r in people_first if r.won in sides)
        who = [_brief(shown_name(name)) for name in stored]
        shown, more = ", ".join(who[:NAMES_SHOWN]), len(who) - NAMES_SHOWN
        if more <= 0:
            return shown
        return tr("{names} and {count} more", "{names} and {count} more", names=shown, count=more)

    if board.ranking is not RankingMethod.SKILL:
        scores = [result.score for result in match.results if result.score != board.forfeit]
        score = wording.UNITS[board.unit].amount.format(
            count=next(iter(scores), board.forfeit) or 0
        )
        return wording.captioned(names(True, False), score)
    winners, losers = names(True), names(False)
    if not (winners and losers):
        return tr("A draw: {names}", names=winners or losers)
    return tr(
        "{winners} beat {losers}",
        "{winners} beat {losers}",
        winners=winners,
        losers=losers,
        count=sum(result.won for result in match.results),
    )
