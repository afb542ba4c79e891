"""The result, and a recap of every clue."""

from collections.abc import Iterator

from bot.controls import Screen, screen
from bot.delivery.talk import TalkLine
from bot.session.lobby import rematch_row
from bot.text import name, pages, plain, team_mark, team_name
from cogs.codenames import wording
from cogs.codenames.types import CodenamesContext
from games.codenames.setup import Card
from games.codenames.view import CodenamesView
from games.duet.view import DuetView

PAGE_LIMIT = 3800


def render(context: CodenamesContext, view: CodenamesView) -> list[Screen]:
    assert view.outcome is not None
    winners = view.outcome.winners
    lines = [f"## {view.headline}", plain(view.reason)]
    if team := [name(who) for seat, who in sorted(view.seating.items()) if seat.team in winners]:
        lines.append(f"🏆 {', '.join(team)}")
    if isinstance(view, DuetView):
        lines += _duet_keys(view)
    lines += recap(view)
    *earlier, last = pages(lines, PAGE_LIMIT)
    colour = wording.colour(max(winners, default=None))
    return [
        *(screen(page, colour=colour) for page in earlier),
        screen(last, rematch_row(context), colour=colour),
    ]


def recap(view: CodenamesView) -> Iterator[str]:
    if view.turns:
        yield "### Recap"
    for index, turn in enumerate(view.turns):
        meant = view.intents[index].targets
        aim = f"\n-# Meant for {wording.words(meant)}" if meant else ""
        yield wording.turn_line(view, turn) + aim


def reasoning(view: CodenamesView) -> Iterator[TalkLine]:
    """What each AI spymaster was thinking, which was secret until now."""
    for index, turn in enumerate(view.turns):
        if why := view.intents[index].reasoning:
            text = f"{team_mark(turn.team)} **Why {plain(turn.label)}?** {plain(why)}"
            yield TalkLine(text, thread_only=True)


def _duet_keys(view: DuetView) -> Iterator[str]:
    for side, key in view.keys.items():
        yield f"### {team_name(side)}'s key"
        for card in (Card.AGENT, Card.ASSASSIN):
            found = [word for word in key if key[word] is card and view.covered.get(word) is card]
            words = [f"~~{wording.word(word)}~~" for word in found]
            words += [wording.word(w) for w in key if key[w] is card and w not in found]
            yield f"{wording.MARKS[card]} {', '.join(words)}"
