"""The awards that Taboo adds to a game night."""

from collections import Counter
from collections.abc import Iterator

from bot.session.awards import FASTEST_GUESS, Award, Best, Feat, Timeline
from games.taboo.actions import Result
from games.taboo.events import CardEnded, ClueGiven, TurnBegan
from games.taboo.view import TabooView
from translations import Text

BEST_TURN = Award(
    "best_turn",
    "🗣️",
    Text("Best Taboo turn"),
    Text("{count} card got across", "{count} cards got across"),
    Best.HIGHEST,
    2,
)
CARDS = Award(
    "cards_guessed",
    "🎯",
    Text("Top guesser"),
    Text("{count} card guessed", "{count} cards guessed"),
    Best.TOTAL,
    3,
)
BUZZES = Award(
    "buzzes", "🚨", Text("Most buzzed"), Text("{count} buzz", "{count} buzzes"), Best.TOTAL, 2
)
AWARDS = (BEST_TURN, FASTEST_GUESS, BUZZES, CARDS)


def feats(view: TabooView, timeline: Timeline) -> Iterator[Feat]:
    """Results come from the view, since an appeal can change them after their event."""
    seconds = dict(_seconds_taken(timeline))
    guessed = [play for play in view.plays if play.result is Result.GUESSED]
    for (_, cluer), cards in Counter((play.turn, play.cluer) for play in guessed).items():
        yield Feat(cluer, BEST_TURN, cards)
    for play in guessed:
        if play.by:
            yield Feat(play.by, CARDS)
        if play.by and (target := play.card.target) in seconds:
            yield Feat(play.by, FASTEST_GUESS, seconds[target], [target.upper()])
    yield from (Feat(play.cluer, BUZZES) for play in view.plays if play.result is Result.BUZZED)


def _seconds_taken(timeline: Timeline) -> Iterator[tuple[str, float]]:
    """For each card that a guess ended, the time since its first clue."""
    clued_at = None
    for at, event in timeline:
        match event:
            case ClueGiven() if clued_at is None:
                clued_at = at
            case CardEnded(play=play) if play.result is Result.GUESSED and clued_at is not None:
                yield play.card.target, at - clued_at
                clued_at = None
            case CardEnded() | TurnBegan():
                clued_at = None
