"""Rates players with openskill's Plackett-Luce model."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

_MODEL = PlackettLuce()
FIRST_RATING = 1000
_POINTS_PER_MU = 20


class Skill(NamedTuple):
    """An estimate of a player's skill (`mu`), and its uncertainty (`sigma`)."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """The number that players see, taken three deviations under the estimate."""
        return round(FIRST_RATING + _POINTS_PER_MU * (self.mu - 3 * self.sigma))

    def towards(self, after: "Skill", share: float) -> "Skill":
        """This skill, moved `share` of the way to another."""
        return Skill(*(old + share * (new - old) for old, new in zip(self, after, strict=True)))


def rate(sides: Sequence[Sequence[Skill]], ranks: Sequence[float]) -> list[list[Skill]]:
    """Everyone's skill after a match between two or more sides. The lowest rank is best."""
    # The model adds up a side's skills, but a fifth guesser does not make a team stronger.
    size = max(map(len, sides))
    even = [[*side, *[_typical(side)] * (size - len(side))] for side in sides]
    rated = _MODEL.rate([[_MODEL.rating(*skill) for skill in side] for side in even], list(ranks))
    return [
        [Skill(player.mu, player.sigma) for player in after[: len(side)]]
        for side, after in zip(sides, rated, strict=True)
    ]


def _typical(side: Sequence[Skill]) -> Skill:
    return Skill(fmean(skill.mu for skill in side), sqrt(fmean(skill.sigma**2 for skill in side)))
