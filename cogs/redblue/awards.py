"""The award that Red/Blue adds to a game night."""

from collections.abc import Iterator
from itertools import groupby

from bot.session.awards import Award, Best, Feat, Timeline
from games.redblue.patterns import Answer
from games.redblue.view import Revealed
from translations import Text

STREAK = Award(
    "streak",
    "🧠",
    Text("Mind reading"),
    Text("{count} Red/Blue point in a row", "{count} Red/Blue points in a row"),
    Best.HIGHEST,
    5,
)
AWARDS = (STREAK,)


def feats(timeline: Timeline) -> Iterator[Feat]:
    rounds = (event for _, event in timeline if isinstance(event, Revealed))
    for (answer, players), run in groupby(rounds, lambda it: (it.round.answer, it.players)):
        if answer is Answer.CORRECT:
            length = len(list(run))
            yield from (Feat(who, STREAK, length) for who in players)
