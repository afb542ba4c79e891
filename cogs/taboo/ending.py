"""The result, and a recap of every card."""

from itertools import groupby

from bot.layout import Page, screen
from bot.session.lobby import rematch_row
from bot.text import name, pages, team_name
from cogs.taboo import wording
from cogs.taboo.types import TabooContext
from games.core import ABANDONED, CONCEDED, STOPPED
from games.taboo.setup import Mode
from games.taboo.turns import OUT_OF_CARDS
from games.taboo.view import TabooView, side
from translations import Text, listed, tr

PAGE_LIMIT = 3800
CARDS_PER_LINE = 20
GAP = "\u2002"
_CUT_SHORT = {STOPPED.reason: Text("Match stopped"), ABANDONED.reason: Text("Match abandoned")}


def render(context: TabooContext, view: TabooView) -> list[Page]:
    assert view.outcome is not None
    headline = _CUT_SHORT.get(view.outcome.reason) or _headline(view)
    lines = [f"## {headline}", wording.score_line(view)]
    if view.outcome.reason == OUT_OF_CARDS and not view.practice:
        note = (
            tr("The cards ran out.")
            if view.outcome.counts
            else tr("The cards ran out before everyone had a turn, so this is not ranked.")
        )
        lines.append(f"-# {note}")
    if view.outcome.reason == CONCEDED:
        lines.append("-# " + tr("The other team conceded."))
    if view.plays:
        lines.append("### " + tr("Cards", context="heading"))
    for (_, cluer), plays in groupby(view.plays, key=lambda play: (play.turn, play.cluer)):
        cards = [f"{wording.MARKS[play.result]}\u00a0{wording.target(play)}" for play in plays]
        for start in range(0, len(cards), CARDS_PER_LINE):
            lines.append(f"**{name(cluer)}:** {GAP.join(cards[start : start + CARDS_PER_LINE])}")
    *earlier, last = pages(lines, PAGE_LIMIT)
    colour = wording.colour(min(view.outcome.winners, default=""))
    label = (
        tr("Play a match", context="button") if view.practice else tr("Rematch", context="button")
    )
    return [
        *(Page(screen(page, colour=colour)) for page in earlier),
        Page(screen(last, rematch_row(context, label), colour=colour)),
    ]


def _headline(view: TabooView) -> str:
    assert view.outcome is not None
    winners = view.outcome.winners
    if view.practice:
        return tr("That was the card")
    if not winners:
        return tr("It's a draw")
    names = [name(who) for seat, who in sorted(view.seating.items()) if side(seat) in winners]
    if view.options.mode is Mode.TEAMS:
        return tr("{team} wins!", team=team_name(min(winners))) + f"\n🏆 {', '.join(names)}"
    return "🏆 " + tr("{names} wins!", "{names} win!", names=listed(names), count=len(names))
