"""Codenames, drawn with Rich. Every card has a shape as well as a colour."""

from rich import box
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from cli.play.terminal import TEAM_STYLES, name
from games.codenames.events import ClueGiven, Guessed, Passed, Said
from games.codenames.setup import TEAMS, Card
from games.codenames.view import CodenamesView, Turn
from games.core import Event
from matches.table import FellBack

_SHAPES = {Card.RED: "■", Card.BLUE: "●", Card.BYSTANDER: "○", Card.ASSASSIN: "✖"}
_STYLES = {
    Card.RED: TEAM_STYLES["red"],
    Card.BLUE: TEAM_STYLES["blue"],
    Card.BYSTANDER: "tan",
    Card.ASSASSIN: "black on yellow",
}


def teams(view: CodenamesView) -> RenderableType:
    table = Table.grid(padding=(0, 2))
    for team in TEAMS:
        seats = sorted((seat for seat in view.seating if seat.team == team), reverse=True)
        spymaster, *operatives = (name(view.seating[seat], team) for seat in seats)
        table.add_row(
            _card(Card(team), team.title()),
            Text.assemble("spymaster ", spymaster),
            Text.assemble("guessing ", Text(", ").join(operatives)),
        )
    legend = Text("  ").join(_card(card, card.noun) for card in Card)
    return Group(table, legend)


def board(view: CodenamesView) -> RenderableType:
    grid = Table(box=box.ROUNDED, show_header=False, show_lines=True, padding=0, expand=True)
    grid.border_style = "grey42"
    for _ in range(5):
        grid.add_column(justify="center", ratio=1, overflow="fold")
    cells = [_cell(view, word) for word in view.words]
    for start in range(0, len(cells), 5):
        grid.add_row(*cells[start : start + 5])
    grid.caption = Text("    ").join(
        _card(Card(team), f"{team.title()}: {view.agents_left[team]} left") for team in TEAMS
    )
    grid.caption_style = "none"
    return grid


def narrate(event: Event) -> Text | None:
    match event:
        case ClueGiven(team=team, by=by, word=clue, number=number):
            label = Text(
                f" {Turn(team, clue, number).label} ", f"bold reverse {_STYLES[Card(team)]}"
            )
            return Text.assemble(f"{team.title()}'s clue, from ", name(by, team), ": ", label)
        case Said(team=team, by=by, message=message):
            return Text.assemble("  ", name(by, team), ": ", (_printable(message), "italic"))
        case Guessed(team=team, by=by, word=word, card=card):
            verdict = ("  ✓ ", "green") if card == team else ("  ✗ ", "yellow")
            guessed = (word.upper(), "bold")
            return Text.assemble(
                verdict, name(by, team), " guessed ", guessed, ": ", _card(card, card.noun)
            )
        case Passed(team=team, by=by):
            return Text.assemble("  ", name(by, team), " passed.")
        case FellBack(bot=bot, reason=reason):
            return Text(f"  The built-in AI is standing in for {bot.name}: {reason}.", "dim")
    return None


def ending(view: CodenamesView) -> RenderableType:
    assert view.outcome is not None
    recap = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for heading in ("Clue", "Guesses", "Meant for"):
        recap.add_column(heading)
    for index, turn in enumerate(view.turns):
        recap.add_row(
            _card(Card(turn.team), turn.label),
            Text("  ").join(_card(view.covered[word], word.upper()) for word in turn.guesses),
            Text(", ".join(view.intents[index].targets).upper()),
        )
    winner = next(iter(view.outcome.winners), "")
    return Panel(
        Group(Text(view.reason), *([Padding(recap, (1, 0, 0, 0))] if view.turns else [])),
        title=f"{winner.title()} wins!" if winner else "Match over",
        border_style=TEAM_STYLES.get(winner, "none"),
    )


def _cell(view: CodenamesView, word: str) -> Text:
    card = (view.key or view.covered).get(word)
    if card is None:
        return Text(word.upper(), "bold")
    if word in view.covered:
        return _card(card, f"({word})", "dim")
    return _card(card, word.upper(), "bold")


def _card(card: Card, label: str, emphasis: str = "") -> Text:
    return Text(f"{_SHAPES[card]} {label}", f"{emphasis} {_STYLES[card]}")


def _printable(text: str) -> str:
    """A model's words must not carry terminal escape codes."""
    return "".join(character if character.isprintable() else " " for character in text)
