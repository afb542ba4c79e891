"""Bradley-Terry ratings with intervals, from teams' scores against each other on shared boards."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import choix
import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import connected_components
from scipy.special import expit, ndtri, stdtrit

from arena.reports.figures import ALPHA, Interval

MEAN = 1000
SCALE = 400 / math.log(10)
"""As in chess, 400 points are odds of ten to one."""
Contest = Mapping[str, float]
"""Each team's score in one game, or on one deal. The higher wins, and equal scores draw."""
Matrix = NDArray[np.float64]


class Rating(NamedTuple):
    """A team's rating. It compares only with those of its group, whose teams games link."""

    name: str
    group: int
    interval: Interval
    """It has no upper end for a team that won everything, and no lower for one that lost all."""


def rate(boards: Sequence[Sequence[Contest]]) -> list[Rating]:
    """Rate every team that has met another, by group and then best first."""
    contests = (contest for board in boards for contest in board if len(contest) > 1)
    names = sorted({name for contest in contests for name in contest})
    if not names:
        return []
    count, labels = connected_components(_wins(boards, names), directed=False)
    groups = [
        [name for name, at in zip(names, labels, strict=True) if at == n] for n in range(count)
    ]
    return [
        Rating(name, number, interval)
        for number, group in enumerate(sorted(groups, key=len, reverse=True), start=1)
        for name, interval in sorted(
            _fit(boards, group).items(), key=lambda it: -(it[1].value or 0)
        )
    ]


def _fit(boards: Sequence[Sequence[Contest]], names: Sequence[str]) -> dict[str, Interval]:
    wins = _wins(boards, names)
    met = (wins + wins.T) > 0
    # About one drawn game for each team, spread over the pairs that met, keeps an unbeaten team's
    # rating finite. It is the weight that Firth's correction for bias would add.
    padded = wins + met * (len(names) - 1) / met.sum()
    strengths: Matrix = choix.ilsr_pairwise_dense(padded, max_iter=10_000, tol=1e-6)
    chances = expit(strengths[:, None] - strengths[None, :])
    margins = SCALE * _margins(boards, names, padded + padded.T, chances)
    ratings = MEAN + SCALE * (strengths - strengths.mean())
    return {
        name: Interval(
            float(ratings[at]),
            float(ratings[at] - margins[at]) if wins[at].any() else None,
            float(ratings[at] + margins[at]) if wins[:, at].any() else None,
        )
        for at, name in enumerate(names)
    }


def _margins(
    boards: Sequence[Sequence[Contest]], names: Sequence[str], games: Matrix, chances: Matrix
) -> Matrix:
    """Half of each interval: the wider of the model's own and one that takes a board as a unit.

    Games on one board are not independent, but on few boards their spread is a poor guide.
    """
    weights = games * chances * chances.T
    covariance = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, rcond=1e-10, hermitian=True)
    places = {name: at for at, name in enumerate(names)}
    spread, played = np.zeros(len(names)), np.zeros(len(names))
    for board in boards:
        surprise, is_present = np.zeros(len(names)), np.zeros(len(names), dtype=bool)
        for contest in board:
            if found := _outcomes(contest, places):
                teams, points = found
                surprise[teams] += (points - chances[np.ix_(teams, teams)]).sum(axis=1)
                is_present[teams] = True
        spread += (covariance @ surprise) ** 2
        played += is_present
    freedom = np.maximum(played - 1, 1)
    by_board = stdtrit(freedom, 1 - ALPHA / 2) * np.sqrt(spread * played / freedom)
    by_model = ndtri(1 - ALPHA / 2) * np.sqrt(np.diag(covariance))
    margins: Matrix = np.maximum(by_model, by_board * (played > 1))
    return margins


def _wins(boards: Sequence[Sequence[Contest]], names: Sequence[str]) -> Matrix:
    """How often each row's team beat each column's, with a draw as half."""
    places = {name: at for at, name in enumerate(names)}
    wins = np.zeros((len(names), len(names)))
    for board in boards:
        for contest in board:
            if found := _outcomes(contest, places):
                teams, points = found
                wins[np.ix_(teams, teams)] += points
    np.fill_diagonal(wins, 0)
    return wins


def _outcomes(contest: Contest, places: Mapping[str, int]) -> tuple[list[int], Matrix] | None:
    """The contest's teams among `places`, and the points that each took from each."""
    names = [name for name in contest if name in places]
    if len(names) < 2:
        return None
    scores = np.array([contest[name] for name in names], dtype=float)
    return [places[name] for name in names], (np.sign(scores[:, None] - scores[None, :]) + 1) / 2
