"""Red/Blue's leaderboards. A pattern that the host named never ranks beside a secret one."""

from collections.abc import Iterator, Sequence

from games.core import Event
from games.redblue.patterns import CLASSIC, PATTERNS, Answer
from games.redblue.setup import FULL_GAME, SECRET, SHORT_GAME
from games.redblue.view import RedBlueView, Revealed
from games.scoring import Highlight, Leaderboard, Measure, RankingMethod, Stat, Tally
from translations import Text


def _best_game(score: int, best: int, pattern: str) -> Text:
    return Text(
        "{score} of {best} on {pattern}", score=score, best=best, pattern=PATTERNS[pattern].title
    )


def _board(key: str, title: Text) -> Leaderboard:
    scored = Measure(Text("Rounds scored"), "points", per="rounds", percent=True)
    return Leaderboard(
        key,
        title,
        RankingMethod.HIGH_SCORE,
        measures=(scored,),
        highlight=Text("Best game"),
        word_highlight=_best_game,
    )


BOARDS = {
    (SECRET, FULL_GAME): _board("redblue", Text("Red/Blue")),
    (SECRET, SHORT_GAME): _board("redblue_short", Text("Red/Blue, short")),
    (CLASSIC.name, FULL_GAME): _board("redblue_classic", Text("Red/Blue, classic")),
}
"""The leaderboards, by pattern asked for and number of rounds. Any other game is practice."""


def stats(view: RedBlueView, events: Sequence[Event]) -> Iterator[Stat]:
    assert view.pattern is not None
    for event in events:
        if isinstance(event, Revealed) and event.round.answer is not Answer.WAITING:
            for who in event.players:
                yield Tally(who, "rounds")
                yield Tally(who, "points", int(event.round.answer is Answer.CORRECT))
    for who in view.seating.values():
        yield Tally(who, "rounds", view.rounds_left)
        yield Tally(who, "points", view.score - view.earned)
        yield Highlight(
            who, view.score, {"score": view.score, "best": view.best, "pattern": view.pattern.name}
        )
