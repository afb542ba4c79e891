"""The result, and a recap of every card."""

from itertools import groupby

from bot.layout import Page, screen
from bot.session.lobby import rematch_row
from bot.text import name, pages, team_name
from cogs.taboo import wording
from cogs.taboo.types import TabooContext
from games.core import ABANDONED, CONCEDED, STOPPED
from games.taboo.setup import Mode
from games.taboo.view import TabooView, side

PAGE_LIMIT = 3800
CARDS_PER_LINE = 20
GAP = "\u2002"
_CUT_SHORT = {STOPPED.reason: "## Match stopped", ABANDONED.reason: "## Match abandoned"}


def render(context: TabooContext, view: TabooView) -> list[Page]:
    assert view.outcome is not None
    lines = [_CUT_SHORT.get(view.outcome.reason) or _headline(view), wording.score_line(view)]
    if view.outcome.reason == "out of cards" and not view.practice:
        early = "" if view.outcome.counts else " before everyone had a turn, so this is not ranked"
        lines.append(f"-# The cards ran out{early}.")
    if view.outcome.reason == CONCEDED:
        lines.append("-# The other team conceded.")
    if view.plays:
        lines.append("### Cards")
    for (_, cluer), plays in groupby(view.plays, key=lambda play: (play.turn, play.cluer)):
        cards = [f"{wording.MARKS[play.result]}\u00a0{wording.target(play)}" for play in plays]
        for start in range(0, len(cards), CARDS_PER_LINE):
            lines.append(f"**{name(cluer)}:** {GAP.join(cards[start : start + CARDS_PER_LINE])}")
    *earlier, last = pages(lines, PAGE_LIMIT)
    colour = wording.colour(min(view.outcome.winners, default=""))
    label = "Play a match" if view.practice else "Rematch"
    return [
        *(Page(screen(page, colour=colour)) for page in earlier),
        Page(screen(last, rematch_row(context, label), colour=colour)),
    ]


def _headline(view: TabooView) -> str:
    assert view.outcome is not None
    winners = view.outcome.winners
    if view.practice:
        return "## That was the card"
    if not winners:
        return "## It's a draw"
    names = [name(who) for seat, who in sorted(view.seating.items()) if side(seat) in winners]
    if view.options.mode is Mode.TEAMS:
        return f"## {team_name(min(winners))} wins!\n🏆 {', '.join(names)}"
    return f"## 🏆 {' and '.join(names)} {'wins' if len(names) == 1 else 'win'}!"
