"""A page of a leaderboard, for people or for bots."""

from collections.abc import Sequence
from math import ceil

from bot.layout import COLOUR, Component, Page, action_row, screen, separator
from bot.text import plain
from cogs.members import PER_REQUEST
from cogs.stats import matches, wording
from cogs.stats.query import MYSELF, StatsRequest
from games.scoring import Leaderboard, RankingMethod
from storage.leaderboard import RankedRow
from storage.personal_data import is_opted_out
from storage.standings import SETTLED_AFTER
from translations import tr

PAGE_SIZE = 10
HOT_STREAK = 3
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


async def render(request: StatsRequest) -> Page:
    query, board = request.query, request.board
    if query.bots:
        bots = await request.ranked_players.bots()
        page, pages = _paging(query.page, len(bots))
        rows, own = bots[page * PAGE_SIZE :][:PAGE_SIZE], None
    else:
        size = await exclude_departed(request)
        page, pages = _paging(query.page, size)
        rows = await request.ranked_players.people(page * PAGE_SIZE, PAGE_SIZE)
        own = await _own_line(request, rows, size) if rows else None

    title = (
        tr("{game} bots", game=board.title)
        if query.bots
        else tr("{game} leaderboard", game=board.title)
    )
    where = " · " + tr("page {page} of {pages}", page=page + 1, pages=pages) if pages > 1 else ""
    items: list[Component | str] = [f"## {title}\n-# {request.scope}{where}"]
    items.append("\n".join(_line(request, row) for row in rows) or _empty(request))
    notes = [own] if own else []
    if any(wins := await request.ranked_players.people_versus_bots()):
        notes.append(
            tr("🧑 People **{people}** – **{bots}** Bots 🤖", people=wins[0], bots=wins[1])
        )
    if own:
        notes.append(f"-# {_explanation(board)}")
    if notes:
        items += [separator(), "\n".join(notes)]
    if pages > 1:
        back = query.but(page=page - 1).button(tr("Previous", context="button"), disabled=page == 0)
        forward = query.but(page=page + 1).button(
            tr("Next", context="button"), disabled=page + 1 == pages
        )
        items.append(action_row(back, forward))
    elsewhere: Component = action_row(
        query.but(player=MYSELF, bots=0).button(tr("My card", context="button")),
        query.but(bots=1 - query.bots).button(
            tr("People", context="button") if query.bots else tr("Bots", context="button")
        ),
        matches.OPEN.button(tr("Matches", context="button")),
    )
    return Page(screen(*items, colour=COLOUR, below=[*request.menus(), elsewhere]))


async def exclude_departed(request: StatsRequest) -> int:
    """Find who has left the server, on this page or near the top, and count those who remain."""
    while True:
        ranked_players = request.ranked_players
        size = await ranked_players.size()
        start = _paging(request.query.page, size)[0] * PAGE_SIZE
        people = await ranked_players.ids(start, PAGE_SIZE) + await ranked_players.ids(
            0, PER_REQUEST
        )
        if not await request.members.check(people):
            return size


def _paging(wanted: int, size: int) -> tuple[int, int]:
    pages = max(1, ceil(size / PAGE_SIZE))
    return max(0, min(wanted, pages - 1)), pages


def _line(request: StatsRequest, row: RankedRow) -> str:
    rank, entrant, standing = row
    who = (
        plain(wording.bot_name(entrant))
        if entrant.bot
        else request.members.label(entrant.person_id)
    )
    is_hot = standing.streak >= HOT_STREAK and request.board.ranking is RankingMethod.SKILL
    streak = f" · 🔥\u00a0{standing.streak}" if is_hot else ""
    place = _MEDALS.get(rank, f"**{rank}.**")
    return f"{place} {who} · {wording.record(request.board, standing)}{streak}"


async def _own_line(request: StatsRequest, shown: Sequence[RankedRow], size: int) -> str:
    viewer, ranked_players = request.query.viewer, request.ranked_players
    if await is_opted_out(request.bot.database, viewer):
        return tr("You have opted out of leaderboards. `/privacy` brings you back.")
    standing = await ranked_players.standing(viewer)
    if standing is None:
        return tr("You're not on this board yet. Finish a match to join it.")
    rank = await ranked_players.rank(standing.merit(request.board.ranking))
    line = tr("Your rank: **{rank}** of {size}", rank=rank, size=size)
    if any(row.entrant.person_id == viewer for row in shown):
        return line
    return f"{line} · {wording.record(request.board, standing)}"


def _empty(request: StatsRequest) -> str:
    if request.query.bots:
        return tr("No bot has finished a match on this board yet.")
    cog = next(cog for cog in request.bot.games.values() if request.board in cog.game.leaderboards)
    return tr(
        "Nobody has finished a match on this board yet. Try `/{command} start`.",
        command=cog.command,
    )


def _explanation(board: Leaderboard) -> str:
    if board.ranking is RankingMethod.SKILL:
        return tr("A rating is the skill that a record proves. Easy bots don't count towards it.")
    return wording.UNITS[board.unit].ranking.format(matches=SETTLED_AFTER)
