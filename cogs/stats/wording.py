"""Standings and results in words."""

from collections.abc import Iterator, Set

from bot.session.roster_text import model_name
from games.scoring import Leaderboard, RankingMethod
from games.seats import ERASED_NAME, HIDDEN_NAME
from storage.scorecard import Entrant, PlayerResult
from storage.standings import Standing


def bot_name(entrant: Entrant) -> str:
    return f"{model_name(entrant.model)} ({entrant.level})"


def recorded_name(result: PlayerResult, opted_out: Set[int]) -> str:
    if result.entrant.person_id < 0:
        return ERASED_NAME
    return HIDDEN_NAME if result.entrant.person_id in opted_out else result.name


def record(board: Leaderboard, standing: Standing) -> str:
    """The figure that ranks, in bold, and the record behind it."""
    if board.ranking is RankingMethod.SKILL:
        return f"**{standing.skill.rating}** · won {standing.won} of {standing.played}"
    return f"**{standing.average:.1f}** {board.unit} · {standing.played} played"


def measures(board: Leaderboard, standing: Standing) -> Iterator[tuple[str, str]]:
    """Each measure's label and value. A ratio whose denominator is zero is left out."""
    tallies = standing.tallies
    for label, tally, per, percent in board.measures:
        if per is None:
            yield label, f"{tallies[tally]:,}"
        elif tallies[per]:
            ratio = tallies[tally] / tallies[per]
            yield label, f"{ratio:.0%}" if percent else f"{ratio:.1f}"
