"""Standings and results in words."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from bot.session.roster_text import model_name
from games.core import Level
from games.scoring import Leaderboard, RankingMethod, Unit
from games.seats import ERASED_NAME, HIDDEN_NAME
from storage.scorecard import Entrant, PlayerResult
from storage.standings import Standing
from translations import Text, decimal, percent, tr


class UnitWords(NamedTuple):
    """The phrases that name what a score counts."""

    title: Text
    average: Text
    amount: Text
    record: Text
    ranking: Text


UNITS = {
    Unit.POINTS: UnitWords(
        Text("Points"),
        Text("Average points"),
        Text("{count} point", "{count} points"),
        Text("**{average}** points · {count} played", "**{average}** points · {count} played"),
        Text(
            "Ranked by average. More points is better, and those with {matches} matches or more "
            "come first."
        ),
    ),
    Unit.TURNS: UnitWords(
        Text("Turns"),
        Text("Average turns"),
        Text("{count} turn", "{count} turns"),
        Text("**{average}** turns · {count} played", "**{average}** turns · {count} played"),
        Text(
            "Ranked by average. Fewer turns is better, and those with {matches} matches or more "
            "come first."
        ),
    ),
}
_LEVELS: dict[str, Text] = {
    Level.EASY: Text("{model} (easy)"),
    Level.NORMAL: Text("{model} (normal)"),
    Level.HARD: Text("{model} (hard)"),
}


def bot_name(entrant: Entrant) -> str:
    return _LEVELS[entrant.level].format(model=model_name(entrant.model))


def captioned(label: object, value: object) -> str:
    return tr("{label}: {value}", label=label, value=value)


def recorded_name(result: PlayerResult, opted_out: Set[int]) -> str:
    if result.entrant.person_id < 0:
        return ERASED_NAME
    return HIDDEN_NAME if result.entrant.person_id in opted_out else result.name


def record(board: Leaderboard, standing: Standing) -> str:
    """The figure that ranks, in bold, and the record behind it."""
    if board.ranking is RankingMethod.SKILL:
        return tr(
            "**{rating}** · won {won} of {played}",
            rating=standing.skill.rating,
            won=standing.won,
            played=standing.played,
        )
    return UNITS[board.unit].record.format(
        average=decimal(standing.average, 1), count=standing.played
    )


def measures(board: Leaderboard, standing: Standing) -> Iterator[tuple[str, str]]:
    """Each measure's label and value. A ratio whose denominator is zero is left out."""
    tallies = standing.tallies
    for label, tally, per, is_share in board.measures:
        if per is None:
            yield str(label), decimal(tallies[tally])
        elif tallies[per]:
            ratio = tallies[tally] / tallies[per]
            yield str(label), percent(ratio) if is_share else decimal(ratio, 1)
