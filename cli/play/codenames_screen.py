"""Codenames, drawn with Rich. Every card has a shape as well as a colour."""

from rich import box
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from cli.play.terminal import TEAM_STYLES, name, narrate_seating
from games.codenames.events import ClueGiven, Guessed, Passed, Said
from games.codenames.setup import BLUE, MOON, RED, SUN, TEAM_CARDS, TEAMS, Card
from games.codenames.view import CodenamesView, Turn
from games.core import Event
from games.duet.setup import AGENTS
from games.duet.view import DuetView

_TEAM_SHAPES = {RED: "■", BLUE: "●", SUN: "☼", MOON: "☾"}
_STYLES = {
    **{team: (shape, TEAM_STYLES[team]) for team, shape in _TEAM_SHAPES.items()},
    Card.AGENT: ("◆", "green3"),
    Card.BYSTANDER: ("○", "tan"),
    Card.ASSASSIN: ("✖", "black on yellow"),
}


def teams(view: CodenamesView) -> RenderableType:
    table = Table.grid(padding=(0, 2))
    for team in dict.fromkeys(seat.team for seat in view.seating):
        seats = sorted((seat for seat in view.seating if seat.team == team), reverse=True)
        spymaster, *operatives = (name(view.seating[seat], team) for seat in seats)
        table.add_row(
            _card(team, team.title()),
            Text.assemble("spymaster ", spymaster),
            Text.assemble("guessing ", Text(", ").join(operatives)) if operatives else "",
        )
    cards = (Card.AGENT, *TEAM_CARDS[2:]) if isinstance(view, DuetView) else TEAM_CARDS
    return Group(table, Text("  ").join(_card(card, card.noun) for card in cards))


def board(view: CodenamesView) -> RenderableType:
    grid = Table(box=box.ROUNDED, show_header=False, show_lines=True, padding=0, expand=True)
    grid.border_style = "grey42"
    for _ in range(5):
        grid.add_column(justify="center", ratio=1, overflow="fold")
    cells = [_cell(view, word) for word in view.words]
    for start in range(0, len(cells), 5):
        grid.add_row(*cells[start : start + 5])
    grid.caption = _score(view)
    grid.caption_style = "none"
    return grid


def narrate(event: Event) -> Text | None:
    match event:
        case ClueGiven(team=team, by=by, word=clue, number=number):
            label = Text(f" {Turn(team, clue, number).label} ", f"bold reverse {TEAM_STYLES[team]}")
            return Text.assemble(f"{team.title()}'s clue, from ", name(by, team), ": ", label)
        case Said(team=team, by=by, message=message):
            return Text.assemble("  ", name(by, team), ": ", (message, "italic"))
        case Guessed(team=team, by=by, word=word, card=card):
            verdict = ("  ✓ ", "green") if card.is_hit_for(team) else ("  ✗ ", "yellow")
            guessed = (word.upper(), "bold")
            return Text.assemble(
                verdict, name(by, team), " guessed ", guessed, ": ", _card(card, card.noun)
            )
        case Passed(team=team, by=by):
            return Text.assemble("  ", name(by, team), " passed.")
    return narrate_seating(event)


def ending(view: CodenamesView) -> RenderableType:
    assert view.outcome is not None
    recap = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for heading in ("Clue", "Guesses", "Meant for"):
        recap.add_column(heading)
    for index, turn in enumerate(view.turns):
        recap.add_row(
            _card(turn.team, turn.label),
            Text("  ").join(_card(view.card_of(turn, word), word.upper()) for word in turn.guesses),
            Text(", ".join(view.intents[index].targets).upper()),
        )
    winner = max(view.outcome.winners, default="")
    return Panel(
        Group(Text(view.reason), *([Padding(recap, (1, 0, 0, 0))] if view.turns else [])),
        title=view.headline,
        border_style=TEAM_STYLES.get(winner, "none"),
    )


def _score(view: CodenamesView) -> Text:
    if isinstance(view, DuetView):
        side = f"{view.seat.team.title()}'s key. " if view.seat else ""
        return Text(f"{side}Found {view.found} of {AGENTS}. Turns left: {view.turns_left}.")
    return Text("    ").join(
        _card(team, f"{team.title()}: {view.agents_left[team]} left") for team in TEAMS
    )


def _cell(view: CodenamesView, word: str) -> Text:
    if word in view.covered:
        return _card(view.covered[word], f"({word})", "dim")
    cell = _card(view.key[word], word.upper(), "bold") if view.key else Text(word.upper(), "bold")
    if isinstance(view, DuetView):
        for side in (side for side, missed in view.misses.items() if word in missed):
            cell.append_text(Text.assemble("\n", _card(side, "bystander", "dim")))
    return cell


def _card(kind: str, label: str, emphasis: str = "") -> Text:
    """A label in the style of a card or a team."""
    shape, style = _STYLES[kind]
    return Text(f"{shape}\u00a0{label}", f"{emphasis} {style}")
