"""Red/Blue in the arena."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from random import Random

from cli.arena.plans.plan import Team
from cli.arena.playing.discipline import Calls, Discipline, Played
from cli.arena.results import Line, Side, Transcript
from games.redblue.patterns import Answer
from games.redblue.rules import REDBLUE
from games.redblue.setup import SEATS, RedBlueOptions, Setup, deal
from games.redblue.view import Reason, RedBlueView, Round
from games.seats import Seat


class RedBlueDiscipline(Discipline):
    game = REDBLUE

    def deal(self, options: RedBlueOptions, rng: Random) -> Setup:
        return deal(options, rng)

    def seats(self, team: Team, position: int) -> list[Seat]:
        return list(SEATS)

    def ending(self, played: Played) -> str:
        return str(played.view.outcome.reason)

    def score(self, played: Played, side: Side) -> Side:
        return with_rounds(side, played.view.rounds, played.view.length)

    def transcript(self, played: Played) -> Transcript:
        view: RedBlueView = played.view
        assert view.pattern is not None
        rule = Line("", f"The hidden pattern: {view.pattern.title} ({view.pattern.gist}).", "aside")
        return Transcript(lines=(rule, *round_lines(view.rounds, view.reasons)))

    def calls(self, team: Team, options: RedBlueOptions) -> Iterator[Calls]:
        for model in team.models:
            yield Calls(model, options.rounds, 250 + 6 * options.rounds, 30)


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


def round_lines(rounds: Sequence[Round], reasons: Sequence[Reason] = ()) -> Iterator[Line]:
    for number, (pair, answer) in enumerate(rounds, start=1):
        text = f"{' and '.join(pair)}: {answer}"
        yield Line(f"Round {number}", text, "good" if answer is Answer.CORRECT else "move")
        for reason in reasons:
            if reason.round == number:
                yield Line(reason.by.name, reason.text, "talk", pair[reason.seat.number])
