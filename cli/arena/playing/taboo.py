"""Taboo in the arena: a party, in which each player gives clues in turn."""

from collections.abc import Iterator
from random import Random

from cli.arena.plans.plan import Team
from cli.arena.playing.discipline import Calls, Discipline, Played
from cli.arena.results import CardPlayed, Line, Side, Transcript
from games.seats import Bot, Seat
from games.taboo.actions import Result, Skip
from games.taboo.events import CardEnded
from games.taboo.rules import TABOO
from games.taboo.setup import PARTY, PLAYER, Setup, TabooOptions, deal
from games.taboo.view import Play, TabooView
from players.llm.failures import Fault

SECONDS_A_CLUE = 8


class TabooDiscipline(Discipline):
    game = TABOO

    def deal(self, options: TabooOptions, rng: Random) -> Setup:
        return deal(options, rng)

    def seats(self, team: Team, position: int) -> list[Seat]:
        return [Seat(PARTY, PLAYER, number) for number in range(len(team.models))]

    def after_slip(self, view: TabooView) -> Skip | None:
        return Skip() if view.seat == view.cluer else None

    def ending(self, played: Played) -> str:
        return str(played.view.outcome.reason)

    def score(self, played: Played, side: Side) -> Side:
        cards = tuple(
            CardPlayed(_model(play), result, len(play.clues), len(play.remarks) - len(play.clues))
            for play, result in _plays(played)
        )
        solved = sum(card.result == Result.GUESSED for card in cards)
        return side.model_copy(update={"cards": cards, "score": solved})

    def transcript(self, played: Played) -> Transcript:
        lines = []
        for play, result in _plays(played):
            lines.append(Line(play.cluer.name, play.card.target.upper(), "heading"))
            lines.append(Line("", f"Taboo: {', '.join(play.card.taboo)}", "aside"))
            for remark in play.remarks:
                lines.append(
                    Line(remark.by.name, remark.text, "move" if remark.is_clue else "talk")
                )
            lines.append(
                Line("", result.capitalize(), "good" if result is Result.GUESSED else "bad")
            )
        return Transcript(lines=tuple(lines))

    def calls(self, team: Team, options: TabooOptions) -> Iterator[Calls]:
        clues = options.rounds * options.seconds / SECONDS_A_CLUE
        for model in team.models:
            yield Calls(model, clues, 260, 55)
            yield Calls(model, 0.7 * clues * (len(team.models) - 1), 160, 25 + 80 * options.reasons)


def _plays(played: Played) -> Iterator[tuple[Play, Result]]:
    """A bot holds back a clue that would be buzzed. If it has no other, that counts as a buzz."""
    stumped = {slip.phase for slip in played.slips if slip.failure.fault is Fault.NO_MOVE}
    for phase, event in played.events:
        if isinstance(event, CardEnded):
            yield event.play, Result.BUZZED if phase in stumped else event.play.result


def _model(play: Play) -> str:
    assert isinstance(play.cluer, Bot)
    return play.cluer.model
