"""How often the ratings' 95% intervals hold the true rating, in simulated tournaments.

python -m benchmarks.arena_ratings [--tournaments 400]
"""

import argparse
import math
from collections.abc import Iterator
from itertools import combinations, pairwise
from random import Random
from statistics import fmean
from typing import NamedTuple

from arena.reports.bradley_terry import MEAN, SCALE, Contest, rate


class Design(NamedTuple):
    """A kind of tournament."""

    teams: int
    boards: int
    spread: float
    """The standard deviation of the true ratings."""
    luck: str
    """A board's two games are `independent`, favour one `side` or one `team`, or it is `alone`."""
    chain: bool = False
    """Each team meets only its neighbours."""


DESIGNS = [
    *(
        Design(teams, boards, spread, luck)
        for luck in ("independent", "side", "team", "alone")
        for teams, boards, spread in ((2, 3, 150), (2, 25, 150), (5, 5, 150), (5, 10, 400))
    ),
    Design(10, 1, 150, "independent"),
    Design(6, 10, 150, "independent", chain=True),
]


def play(design: Design, truth: dict[str, float], rng: Random) -> Iterator[list[Contest]]:
    """Whatever the luck, a team's chance in each game is the one that its rating gives."""
    if design.luck == "alone":
        for _ in range(design.boards):
            # Gumbel noise gives Bradley-Terry's odds, and rounding makes about a tenth draws.
            noisy = {name: truth[name] / SCALE - math.log(rng.expovariate(1)) for name in truth}
            yield [{name: round(score / 0.5) for name, score in noisy.items()}]
        return
    for one, other in pairwise(truth) if design.chain else combinations(truth, 2):
        chance = 1 / (1 + math.exp((truth[other] - truth[one]) / SCALE))
        for _ in range(design.boards):
            first = rng.random()
            second = {"independent": rng.random(), "side": 1 - first, "team": first}[design.luck]
            yield [{one: roll < chance, other: roll >= chance} for roll in (first, second)]


def coverage(design: Design, tournaments: int) -> float:
    rng, covered = Random(0), []
    for _ in range(tournaments):
        drawn = [rng.gauss(0, design.spread) for _ in range(design.teams)]
        truth = {str(team): MEAN + rating - fmean(drawn) for team, rating in enumerate(drawn)}
        for name, _, (_, low, high) in rate(list(play(design, truth, rng))):
            covered.append(
                (low is None or low <= truth[name]) and (high is None or truth[name] <= high)
            )
    return fmean(covered)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--tournaments", type=int, default=400)
    tournaments = parser.parse_args().tournaments
    for design in DESIGNS:
        print(f"{coverage(design, tournaments):.1%}  {design}", flush=True)


if __name__ == "__main__":
    main()
