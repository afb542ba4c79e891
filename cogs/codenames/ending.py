"""The result, and a recap of every clue."""

from collections.abc import Iterator

from bot.delivery.talk import TalkLine
from bot.layout import Screen, screen
from bot.session.lobby import rematch_row
from bot.text import name, pages, plain, team_mark
from cogs.codenames import wording
from cogs.codenames.presenter import Presenter
from cogs.codenames.types import CodenamesContext
from games.codenames.actions import GiveClue
from games.codenames.view import CodenamesView
from translations import tr

PAGE_LIMIT = 3800


def render(context: CodenamesContext, presenter: Presenter) -> list[Screen]:
    view = presenter.view
    assert view.outcome is not None
    winners = view.outcome.winners
    lines = [f"## {view.headline}", plain(view.reason)]
    if team := [name(who) for seat, who in sorted(view.seating.items()) if seat.team in winners]:
        lines.append(f"🏆 {', '.join(team)}")
    lines += presenter.revealed()
    lines += recap(view)
    *earlier, last = pages(lines, PAGE_LIMIT)
    colour = wording.colour(max(winners, default=None))
    return [
        *(screen(page, colour=colour) for page in earlier),
        screen(last, rematch_row(context), colour=colour),
    ]


def recap(view: CodenamesView) -> Iterator[str]:
    if view.turns:
        yield "### " + tr("Recap")
    for index, turn in enumerate(view.turns):
        yield wording.turn_line(view, turn) + _aim(view.intents[index])


def _aim(clue: GiveClue) -> str:
    meant = plain(clue.why) or wording.words(clue.targets)
    return "\n-# " + tr("Meant for {words}", words=meant) if meant else ""


def reasoning(view: CodenamesView) -> Iterator[TalkLine]:
    """What each AI spymaster was thinking, which was secret until now."""
    for index, turn in enumerate(view.turns):
        if why := view.intents[index].reasoning:
            question = tr("Why {clue}?", clue=plain(turn.label))
            text = f"{team_mark(turn.team)} **{question}** {plain(why)}"
            yield TalkLine(text, thread_only=True)
