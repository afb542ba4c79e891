"""Codenames, drawn with Rich. Every card has a shape as well as a colour."""

from collections.abc import Iterable, Mapping

from rich import box
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from cli.play.terminal import TEAM_STYLES, name, narrate_seating
from games.codenames.events import ClueAnnounced, ClueTakenBack, Guessed, Passed, Said
from games.codenames.setup import BLUE, MOON, RED, SUN, CardKind
from games.codenames.view import CodenamesView, Turn
from games.core import Event

_TEAM_SHAPES = {RED: "■", BLUE: "●", SUN: "☼", MOON: "☾"}
_STYLES = {
    **{team: (shape, TEAM_STYLES[team]) for team, shape in _TEAM_SHAPES.items()},
    CardKind.AGENT: ("◆", "green3"),
    CardKind.BYSTANDER: ("○", "tan"),
    CardKind.ASSASSIN: ("✖", "black on yellow"),
}


def teams(view: CodenamesView, cards: Iterable[CardKind]) -> RenderableType:
    table = Table.grid(padding=(0, 2))
    for team in dict.fromkeys(seat.team for seat in view.seating):
        seats = sorted((seat for seat in view.seating if seat.team == team), reverse=True)
        spymaster, *operatives = (name(view.seating[seat], team) for seat in seats)
        table.add_row(
            styled(team, team.title()),
            Text.assemble("spymaster ", spymaster),
            Text.assemble("guessing ", Text(", ").join(operatives)) if operatives else "",
        )
    return Group(table, Text("  ").join(styled(card, card.noun) for card in cards))


def board(view: CodenamesView, score: Text, marks: Mapping[str, Iterable[Text]]) -> RenderableType:
    """Draw the board. `marks` holds the lines to put under a word that is not covered."""
    grid = Table(box=box.ROUNDED, show_header=False, show_lines=True, padding=0, expand=True)
    grid.border_style = "grey42"
    for _ in range(5):
        grid.add_column(justify="center", ratio=1, overflow="fold")
    cells = [_cell(view, word, marks.get(word, ())) for word in view.words]
    for start in range(0, len(cells), 5):
        grid.add_row(*cells[start : start + 5])
    grid.caption = score
    grid.caption_style = "none"
    return grid


def narrate(event: Event) -> Text | None:
    match event:
        case ClueAnnounced(team=team, by=by, word=clue, number=number):
            label = Text(f" {Turn(team, clue, number).label} ", f"bold reverse {TEAM_STYLES[team]}")
            return Text.assemble(f"{team.title()}'s clue, from ", name(by, team), ": ", label)
        case ClueTakenBack(team=team, by=by):
            return Text.assemble("  ", name(by, team), " took the clue back.")
        case Said(team=team, by=by, message=message):
            return Text.assemble("  ", name(by, team), ": ", (message, "italic"))
        case Guessed(team=team, by=by, word=word, card=card):
            verdict = ("  ✓ ", "green") if card.is_hit_for(team) else ("  ✗ ", "yellow")
            guessed = (word.upper(), "bold")
            return Text.assemble(
                verdict, name(by, team), " guessed ", guessed, ": ", styled(card, card.noun)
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
            styled(turn.team, turn.label),
            Text("  ").join(
                styled(view.card_of(turn, word), word.upper()) for word in turn.guesses
            ),
            Text(view.intents[index].why or ", ".join(view.intents[index].targets).upper()),
        )
    winner = max(view.outcome.winners, default="")
    return Panel(
        Group(Text(view.reason), *([Padding(recap, (1, 0, 0, 0))] if view.turns else [])),
        title=view.headline,
        border_style=TEAM_STYLES.get(winner, "none"),
    )


def _cell(view: CodenamesView, word: str, marks: Iterable[Text]) -> Text:
    if word in view.covered:
        return styled(view.covered[word], f"({word})", "dim")
    cell = styled(view.key[word], word.upper(), "bold") if view.key else Text(word.upper(), "bold")
    for mark in marks:
        cell.append_text(Text.assemble("\n", mark))
    return cell


def styled(kind: str, label: str, emphasis: str = "") -> Text:
    """A label in the style of a card or a team."""
    shape, style = _STYLES[kind]
    return Text(f"{shape}\u00a0{label}", f"{emphasis} {style}")
