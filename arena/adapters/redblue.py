"""Red/Blue in the arena."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from random import Random

from arena.adapters.base import ExpectedCalls, FinishedGame, GameAdapter
from arena.plan import Team
from arena.results import GameTranscript, Side, TranscriptLine
from games.redblue.patterns import Answer
from games.redblue.rules import REDBLUE
from games.redblue.setup import SEATS, RedBlueOptions, RedBlueSetup, deal
from games.redblue.view import Reason, RedBlueView, Round
from games.seats import Seat


class RedBlueAdapter(GameAdapter[RedBlueView, RedBlueOptions]):
    """How the arena plays and scores Red/Blue."""

    game = REDBLUE

    def deal(self, options: RedBlueOptions, rng: Random) -> RedBlueSetup:
        return deal(options, rng)

    def seats(self, team: Team, position: int) -> list[Seat]:
        return list(SEATS)

    def score(self, finished: FinishedGame[RedBlueView], side: Side) -> Side:
        return with_rounds(side, finished.view.rounds, finished.view.length)

    def transcript(self, finished: FinishedGame[RedBlueView]) -> GameTranscript:
        view = finished.view
        assert view.pattern is not None
        rule = TranscriptLine(
            "", f"The hidden pattern: {view.pattern.title} ({view.pattern.gist}).", "aside"
        )
        return GameTranscript(lines=(rule, *round_lines(view.rounds, view.reasons)))

    def calls(self, team: Team, options: RedBlueOptions) -> Iterator[ExpectedCalls]:
        for model in team.models:
            yield ExpectedCalls(model, options.rounds, 250 + 6 * options.rounds, 30)


def with_rounds(side: Side, rounds: Sequence[Round], length: int) -> Side:
    """Rounds that a forfeit left unplayed count as missed."""
    spells = [(answer, len(list(run))) for answer, run in groupby(r.answer for r in rounds)]
    runs = [count for answer, count in spells if answer is Answer.CORRECT]
    broken = (count for (answer, count), _ in pairwise(spells) if answer is Answer.CORRECT)
    figures = {
        "score": sum(runs),
        "best": length - 1,
        "longest_run": max(runs, default=0),
        "broken_runs": tuple(broken),
    }
    return side.model_copy(update=figures)


def round_lines(
    rounds: Sequence[Round], reasons: Sequence[Reason] = ()
) -> Iterator[TranscriptLine]:
    for number, (pair, answer) in enumerate(rounds, start=1):
        text = f"{' and '.join(pair)}: {answer}"
        yield TranscriptLine(
            f"Round {number}", text, "good" if answer is Answer.CORRECT else "move"
        )
        for reason in reasons:
            if reason.round == number:
                yield TranscriptLine(reason.by.name, reason.text, "talk", pair[reason.seat.number])
