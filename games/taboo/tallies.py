"""Taboo's leaderboards, and what a match adds to each player's card."""

from collections import Counter
from collections.abc import Iterator, Sequence

from games.scoring import Highlight, Leaderboard, Measure, Stat, Tally
from games.seats import Bot, Person
from games.taboo.actions import Result
from games.taboo.view import Play, TabooView
from translations import Text

MEASURES = (
    Measure(Text("Cards guessed"), "cards_guessed"),
    Measure(Text("Cards got across"), "cards_got_across"),
    Measure(Text("Buzzes"), "buzzes"),
)
PARTY_BOARD = Leaderboard(
    "taboo",
    Text("Taboo"),
    measures=MEASURES,
    highlight=Text("Best turn"),
    word_highlight=Text("{count} card", "{count} cards").given,
)
TEAMS_BOARD = PARTY_BOARD._replace(key="taboo_teams", title=Text("Taboo teams"))
_CLUERS_TALLIES = {
    Result.GUESSED: "cards_got_across",
    Result.BUZZED: "buzzes",
    Result.SKIPPED: "skips",
}
THROWN_AT = 3
"""How many more cards lost than got across look like an attempt to lose."""
BURNED_AT = 7
"""The same for one turn that used up the deck, which leaves a match unranked."""


def throwers(view: TabooView) -> list[Person | Bot]:
    """The cluers who gave away far more points than they made, or who ran the deck out."""
    plays, limit, skips_cost = view.plays, THROWN_AT, view.options.skips_cost
    if view.outcome and not view.outcome.counts:
        plays, limit, skips_cost = tuple(view.turn_plays.values()), BURNED_AT, True
    cost = {Result.GUESSED: -1, Result.BUZZED: 1, Result.SKIPPED: int(skips_cost)}
    harm: Counter[Person | Bot] = Counter()
    for play in plays:
        harm[play.cluer] += cost.get(play.result, 0)
    return [who for who in harm if harm[who] >= limit]


def stats(plays: Sequence[Play]) -> Iterator[Stat]:
    for play in plays:
        if tally := _CLUERS_TALLIES.get(play.result):
            yield Tally(play.cluer, tally)
        if play.result is Result.GUESSED and play.by:
            yield Tally(play.by, "cards_guessed")
    turns = Counter((play.turn, play.cluer) for play in plays if play.result is Result.GUESSED)
    for (_, cluer), cards in turns.items():
        yield Highlight(cluer, cards, {"count": cards})
