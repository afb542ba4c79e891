"""Taboo in the arena: a party, in which each player gives clues in turn."""

from collections.abc import Iterator
from random import Random

from arena.adapters.base import ExpectedCalls, FinishedGame, GameAdapter
from arena.plan import Team
from arena.results import CardPlayed, GameTranscript, Side, TranscriptLine
from games.seats import Bot, Seat
from games.taboo.actions import Result, Skip
from games.taboo.events import CardEnded
from games.taboo.rules import TABOO
from games.taboo.setup import PARTY, PLAYER, TabooOptions, TabooSetup, deal
from games.taboo.view import Play, TabooView
from players.llm.failures import Fault

SECONDS_A_CLUE = 8


class TabooAdapter(GameAdapter[TabooView, TabooOptions]):
    """How the arena plays and scores Taboo."""

    game = TABOO

    def deal(self, options: TabooOptions, rng: Random) -> TabooSetup:
        return deal(options, rng)

    def seats(self, team: Team, position: int) -> list[Seat]:
        return [Seat(PARTY, PLAYER, number) for number in range(len(team.models))]

    def move_after_failure(self, view: TabooView) -> Skip | None:
        return Skip() if view.seat == view.cluer else None

    def score(self, finished: FinishedGame[TabooView], side: Side) -> Side:
        cards = tuple(
            CardPlayed(_model(play), result, len(play.clues), len(play.remarks) - len(play.clues))
            for play, result in _plays(finished)
        )
        solved = sum(card.result == Result.GUESSED for card in cards)
        return side.model_copy(update={"cards": cards, "score": solved})

    def transcript(self, finished: FinishedGame[TabooView]) -> GameTranscript:
        lines = []
        for play, result in _plays(finished):
            lines.append(TranscriptLine(play.cluer.name, play.card.target.upper(), "heading"))
            lines.append(TranscriptLine("", f"Taboo: {', '.join(play.card.taboo)}", "aside"))
            for remark in play.remarks:
                lines.append(
                    TranscriptLine(
                        remark.by.name, remark.text, "move" if remark.is_clue else "talk"
                    )
                )
            lines.append(
                TranscriptLine(
                    "", result.capitalize(), "good" if result is Result.GUESSED else "bad"
                )
            )
        return GameTranscript(lines=tuple(lines))

    def calls(self, team: Team, options: TabooOptions) -> Iterator[ExpectedCalls]:
        clues = options.rounds * options.seconds / SECONDS_A_CLUE
        for model in team.models:
            yield ExpectedCalls(model, clues, 260, 55)
            yield ExpectedCalls(
                model, 0.7 * clues * (len(team.models) - 1), 160, 25 + 80 * options.reasons
            )


def _plays(finished: FinishedGame[TabooView]) -> Iterator[tuple[Play, Result]]:
    """A bot holds back a clue that would be buzzed. If it has no other, that counts as a buzz."""
    without_clue = {
        failed.phase for failed in finished.failed_moves if failed.failure.fault is Fault.NO_MOVE
    }
    for phase, event in finished.events:
        if isinstance(event, CardEnded):
            yield event.play, Result.BUZZED if phase in without_clue else event.play.result


def _model(play: Play) -> str:
    assert isinstance(play.cluer, Bot)
    return play.cluer.model
