"""Taboo, drawn with Rich."""

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.rule import Rule
from rich.text import Text

from cli.play.terminal import TEAM_STYLES, name, narrate_seating
from games.core import Event
from games.seats import Bot, Person
from games.taboo.actions import Clue, Guess, Result
from games.taboo.cards import Card
from games.taboo.events import (
    AppealDecided,
    CardEnded,
    ClueGiven,
    GuessMissed,
    TurnBegan,
    TurnMissed,
    TurnScored,
)
from games.taboo.setup import TEAMS, Mode
from games.taboo.view import Play, TabooView, side

_CLOSE = ("  Close!", "bold yellow")
_STYLES = {
    Result.GUESSED: ("✓", "green"),
    Result.BUZZED: ("✗", "bright_red"),
    Result.SKIPPED: ("»", "yellow"),
    Result.TIMED_OUT: ("◷", "yellow"),
    Result.VOID: ("–", "dim"),
}


def players(view: TabooView) -> Text:
    teams: dict[str, list[Text]] = {}
    for seat, who in view.seating.items():
        teams.setdefault(seat.team, []).append(name(who, seat.team))
    return Text("\n").join(
        Text.assemble(f"{team.title()}: ", Text(", ").join(names)) for team, names in teams.items()
    )


def card(card: Card) -> RenderableType:
    taboo = Text(" · ".join(card.taboo), "bright_red")
    title = Text(card.target.upper(), "bold")
    return Panel(taboo, box.ROUNDED, title=title, border_style="grey42", expand=False)


def scores(view: TabooView) -> Text:
    points = view.scores
    if view.options.mode is Mode.TEAMS:
        sides = [(Text(team.title(), TEAM_STYLES[team]), points[team]) for team in TEAMS]
    else:
        seats = sorted(view.seating, key=lambda seat: -points[side(seat)])
        sides = [(name(view.seating[seat], ""), points[side(seat)]) for seat in seats]
    return Text(" · ").join(Text.assemble(who, f" {score}") for who, score in sides)


def narrate(event: Event, view: TabooView) -> RenderableType | None:
    team = view.cluer.team
    match event:
        case TurnBegan(cluer=cluer):
            title = Text.assemble(f"Round {view.round}, clues by ", name(cluer, team))
            return Group("", Rule(title, style="grey42", align="left"))
        case ClueGiven(by=by, clue=clue) if clue.echo:
            return _said(by, team, clue)
        case GuessMissed(by=by, guess=guess) if guess.echo:
            return _said(by, team, guess)
        case GuessMissed(guess=guess) if guess.close and not view.is_quick:
            return Text.assemble(_CLOSE)
        case CardEnded(play=play) if view.is_quick:
            return Text.assemble(_verdict(play), (f"  {' / '.join(play.clues)}", "dim"))
        case CardEnded(play=play, move=move):
            return _card_ending(play, move)
        case AppealDecided(play=play, by=None, reason=reason):
            return Text.assemble(f"The appeal is upheld. {reason or ''}\n", _verdict(play))
        case AppealDecided(play=play, by=by, upheld=upheld, reason=reason) if by:
            ruling = f" {'upholds' if upheld else 'rejects'} the appeal. {reason or ''}\n"
            return Text.assemble(name(by, ""), ruling, _verdict(play))
        case TurnMissed():
            return Text("The turn was not started, and moves on.", "yellow")
        case TurnScored() if not view.outcome:
            return Text.assemble(("Score: ", "dim"), scores(view))
    return narrate_seating(event)


def ending(view: TabooView) -> RenderableType:
    assert view.outcome is not None
    winners = view.outcome.winners
    if not view.outcome.scores:
        headline = f"The match was {view.outcome.reason}."
    elif view.practice:
        headline = "That was the card."
    elif not winners:
        headline = "It's a draw."
    elif view.options.mode is Mode.TEAMS:
        headline = f"{min(winners).title()} wins!"
    else:
        names = (who.name for seat, who in sorted(view.seating.items()) if side(seat) in winners)
        headline = f"Won by {' and '.join(names)}!"
    return Panel(Group(Text(headline, "bold"), scores(view)), box.ROUNDED, expand=False)


def _said(by: Person | Bot, team: str, move: Clue | Guess) -> Text:
    if isinstance(move, Clue):
        return Text.assemble(name(by, team), ": ", (move.text, "cyan"))
    before, _, after = move.manner.partition("{}")
    why = (f"  {move.why}" if move.why else "", "dim italic")
    said = Text.assemble("  ", name(by, team), f": {before}", (move.text, "bold"), after)
    return Text.assemble(said, _CLOSE if move.close else "", why)


def _verdict(play: Play) -> Text:
    mark, style = _STYLES[play.result]
    by = Text.assemble(" by ", name(play.by, play.team)) if play.by else ""
    result = Text(f"  {mark} {play.card.target.upper()} ", f"bold {style}")
    return Text.assemble(result, play.result.value, by)


def _card_ending(play: Play, move: Clue | Guess | None) -> Text:
    detail = play.reason if isinstance(move, Clue) else f"({', '.join(play.card.taboo)})"
    ending = Text.assemble(_verdict(play), (f"  {detail}", "dim"))
    if move is None or not move.echo:
        return ending
    return Text("\n").join([_said(play.by or play.cluer, play.team, move), ending])
