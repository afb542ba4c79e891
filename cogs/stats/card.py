"""A player's card: a picture, and the same facts as text."""

import asyncio
from dataclasses import replace

from bot.layout import COLOUR, Component, Page, action_row, picture, screen, separator
from bot.text import plain
from cogs.stats import wording
from cogs.stats.card_picture import PlayerCard, draw_card
from cogs.stats.leaderboard import exclude_departed
from cogs.stats.query import StatsRequest, all_boards
from games.scoring import RankingMethod
from storage.night_standings import nights_won
from storage.scorecard import ALL_ROLES
from storage.standings import Standing
from translations import decimal, tr

PARTNERS_CHECKED = 20


async def render(request: StatsRequest, *, listed: bool, pictures: bool) -> Page:
    """Draw the card. A player who is not `listed` on leaderboards is shown with no rank."""
    query, board = request.query, request.board
    heading = f"### {request.members.label(query.player)}\n-# {board.title} · {request.scope}"
    items: list[Component | str] = []
    files = []
    won = await nights_won(request.bot.database, request.guild_id, query.player)
    nights = [(tr("Nights won"), str(won))] if won else []
    if standing := await request.ranked_players.standing(query.player):
        card = await _gather(request, standing, nights, listed=listed)
        if pictures:
            png = await asyncio.to_thread(draw_card, card)
            about = tr("A player's card. The same figures are listed below.")
            gallery, file = picture(png, "card.png", about)
            items.append(gallery)
            files.append(file)
        items.append(f"{heading}\n{_as_text(card)}")
    else:
        note = tr("No finished matches on this board yet.")
        items.append(f"{heading}\n{note}\n{_figures(nights)}".strip())
    if others := await _other_boards(request):
        items += [separator(), "\n".join(others)]
    back: Component = action_row(query.but(player=0).button(tr("Leaderboard", context="button")))
    return Page(screen(*items, colour=COLOUR, below=[*request.menus(), back]), files)


async def _gather(
    request: StatsRequest, standing: Standing, nights: list[tuple[str, str]], *, listed: bool
) -> PlayerCard:
    board, player = request.board, request.query.player
    size = await exclude_departed(request)
    ranked_players = request.ranked_players
    rank = await ranked_players.rank(standing.merit(board.ranking))
    rated = board.ranking is RankingMethod.SKILL
    figures = [] if rated else [(tr("Best score"), str(standing.best_score))]
    # Some cooperative games have a score and no such thing as a win.
    if rated or standing.won:
        figures += [
            (
                tr("Won", context="label of a number of matches"),
                tr("{won} of {played}", won=standing.won, played=standing.played),
            ),
            (tr("Streak", context="label of a number of matches"), str(standing.streak)),
            (tr("Best streak"), str(standing.best_streak)),
        ]
    else:
        figures.append((tr("Played", context="label of a number of matches"), str(standing.played)))
    highlight, unit = await ranked_players.highlight(player), wording.UNITS[board.unit]
    notes = {
        tr("Best partner"): await _best_partner(request),
        str(board.highlight): highlight and board.highlight_text(highlight),
    }
    return PlayerCard(
        name=request.members.name(player) or "",
        subtitle=f"{board.title} · {request.scope}",
        headline=(tr("Rating"), str(standing.skill.rating))
        if rated
        else (str(unit.average), decimal(standing.average, 1)),
        rank=tr("Rank {rank} of {size}", rank=rank, size=size) if listed else tr("Not listed"),
        trail_label=tr("Rating") if rated else str(unit.title),
        trail=standing.trail,
        figures=[*figures, *wording.measures(board, standing), *nights],
        notes=[(label, text) for label, text in notes.items() if text],
    )


async def _best_partner(request: StatsRequest) -> str | None:
    partners = (await request.ranked_players.partners(request.query.player))[:PARTNERS_CHECKED]
    await request.members.check(mate.person_id for mate, _, _ in partners if mate.person_id)
    for mate, played, won in partners:
        if name := wording.bot_name(mate) if mate.bot else request.members.name(mate.person_id):
            return tr("{name}, won {won} of {played}", name=name, won=won, played=played)
    return None


def _as_text(card: PlayerCard) -> str:
    label, value = card.headline
    lines = [f"{label} **{value}** · {card.rank}", _figures(card.figures)]
    lines += [wording.captioned(label, f"**{plain(text)}**") for label, text in card.notes]
    if len(trail := card.trail) > 1:
        lines.append(
            "-# "
            + tr(
                "{figure} over {count} match: from {first} to {last}, low {low}, high {high}",
                "{figure} over {count} matches: from {first} to {last}, low {low}, high {high}",
                figure=card.trail_label,
                count=len(trail),
                first=trail[0],
                last=trail[-1],
                low=min(trail),
                high=max(trail),
            )
        )
    return "\n".join(lines)


def _figures(figures: list[tuple[str, str]]) -> str:
    """Join figures with no-break spaces inside each, so that none is split over two lines."""
    return ", ".join(f"{label} **{value}**".replace(" ", "\u00a0") for label, value in figures)


async def _other_boards(request: StatsRequest) -> list[str]:
    lines = []
    for key, board in all_boards(request.bot).items():
        ranked_players = replace(request.ranked_players, board=key, role=ALL_ROLES)
        if board != request.board and (
            standing := await ranked_players.standing(request.query.player)
        ):
            lines.append(wording.captioned(board.title, wording.record(board, standing)))
            if figures := _figures(list(wording.measures(board, standing))):
                lines.append(f"-# {figures}")
    return lines
