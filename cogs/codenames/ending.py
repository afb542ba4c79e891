"""The result, and a recap of every clue."""

from collections.abc import Iterator

from discord import ButtonStyle, ui

from bot.chatter import Line
from bot.controls import screen
from bot.room import Room
from bot.text import name, pages, plain, team_mark, team_name
from cogs.codenames import wording
from games.codenames.setup import Card
from games.codenames.view import CodenamesView

PAGE_LIMIT = 3800


def render(room: Room, view: CodenamesView) -> list[ui.LayoutView]:
    assert view.outcome is not None
    winner = next(iter(view.outcome.winners), None)
    lines = [f"## {team_name(winner)} wins!" if winner else "## Match over", plain(view.reason)]
    if winner:
        team = [name(who) for seat, who in sorted(view.seating.items()) if seat.team == winner]
        lines.append(f"🏆 {', '.join(team)}")
    if view.turns:
        lines.append("### Recap")
    for index, turn in enumerate(view.turns):
        meant = view.intents[index].targets
        aim = f"\n-# Meant for {wording.words(meant)}" if meant else ""
        lines.append(wording.turn_line(view, turn) + aim)
    *earlier, last = pages(lines, PAGE_LIMIT)
    colour = wording.COLOURS[Card(winner)] if winner else None
    rematch = room.control("rematch", room.id).button("Rematch", ButtonStyle.success, emoji="🔁")
    return [
        *(screen(page, colour=colour) for page in earlier),
        screen(last, ui.ActionRow(rematch), colour=colour),
    ]


def reasoning(view: CodenamesView) -> Iterator[Line]:
    """What each AI spymaster was thinking, which was secret until now."""
    for index, turn in enumerate(view.turns):
        if why := view.intents[index].reasoning:
            text = f"{team_mark(turn.team)} **Why {plain(turn.label)}?** {plain(why)}"
            yield Line(text, thread_only=True)
