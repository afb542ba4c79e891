"""Red/Blue, drawn with Rich. Red is a square and blue a circle."""

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from cli.play.terminal import TEAM_STYLES, name, narrate_seating
from games.core import Event
from games.redblue.patterns import Answer, Colour
from games.redblue.setup import FULL_GAME, SEATS, TEAM
from games.redblue.view import CRACKED_AFTER, RedBlueView, Revealed

_SHAPES = {Colour.RED: "■", Colour.BLUE: "●"}
_ANSWERS = {
    Answer.WAITING: ("·", "dim"),
    Answer.CORRECT: ("✓", "bold green"),
    Answer.WRONG: ("✗", "yellow"),
}


def opening(view: RedBlueView) -> RenderableType:
    first, second = (name(view.seating[seat], TEAM) for seat in SEATS)
    return Text.assemble(
        *(first, " and ", second, f" have {view.length} rounds to find a hidden pattern.\n"),
        *("Both pick ", _choice(Colour.RED, " red"), " or ", _choice(Colour.BLUE, " blue")),
        " in secret. A round that fits scores a point.\n",
        f"Points to win: {view.to_win}. After {CRACKED_AFTER} in a row, all the rounds left score.",
    )


def rows(view: RedBlueView) -> RenderableType:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(no_wrap=True)
    grid.add_column(overflow="fold")
    for start in range(0, len(view.rounds), FULL_GAME):
        rounds = view.rounds[start : start + FULL_GAME]
        for seat in SEATS:
            choices = (_choice(played.pair[seat.number]) for played in rounds)
            who = Text.assemble((f"{seat.number + 1} ", "dim"), name(view.seating[seat], TEAM))
            grid.add_row(who, Text(" ").join(choices))
        answers = (Text(*_ANSWERS[played.answer]) for played in rounds)
        is_last = start + FULL_GAME >= len(view.rounds)
        grid.add_row(f"Score {view.score:2}" if is_last else "", Text(" ").join(answers))
    if not view.outcome:
        grid.add_row(Text(f"To win {view.to_win}", "dim"))
    return grid


def narrate(event: Event) -> Text | None:
    if not isinstance(event, Revealed):
        return narrate_seating(event)
    pair, answer = event.round
    mark, style = _ANSWERS[answer]
    lines = [Text.assemble(f"Round {event.number}: ", (f"{mark} {answer}", style))]
    for reason in event.reasons:
        choice = _choice(pair[reason.seat.number])
        lines.append(
            Text.assemble("  ", choice, " ", name(reason.by, TEAM), ": ", (reason.text, "italic"))
        )
    return Text("\n").join(lines)


def ending(view: RedBlueView) -> RenderableType:
    assert view.pattern is not None
    rule = view.pattern.rule.format(first="Player 1", second="Player 2")
    title = f"The pattern: {view.pattern.title} ({view.pattern.grade})"
    parts: list[RenderableType] = [Text(view.summary)]
    if note := view.early_end_note:
        parts.append(Text(str(note)))
    parts += ["", Text(title, "bold"), Text(rule)]
    if view.rounds:
        parts += ["", rows(view)]
    if view.reasons and not view.exhibition:
        thoughts = Table.grid(padding=(0, 2))
        for rounds, reason in view.spells():
            thoughts.add_row(Text(rounds, "dim"), Text(reason.text, "italic"))
        who = name(view.reasons[0].by, TEAM)
        parts += ["", Text.assemble("What ", who, " was thinking, by round"), thoughts]
    return Panel(Group(*parts), title=view.headline)


def _choice(colour: Colour, label: str = "") -> Text:
    return Text(_SHAPES[colour] + label, TEAM_STYLES[colour])
