"""Intervals, and whether a difference is more than noise."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from scipy.special import ndtri, stdtrit

ALPHA = 0.05
FIRST, NOISE, BEHIND = "first", "within noise", "behind"


class Observation(NamedTuple):
    """One team's figure in one game, with the board that it was played on."""

    board: str
    value: float


class Interval(NamedTuple):
    """An estimate with its 95% interval. What cannot be estimated is None."""

    value: float | None = None
    low: float | None = None
    high: float | None = None

    def named(self, name: str) -> dict[str, str | float | None]:
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}


def proportion(successes: int, trials: int) -> Interval:
    """A proportion with Wilson's interval, which suits few games and lopsided records."""
    if not trials:
        return Interval()
    z = float(ndtri(1 - ALPHA / 2))
    centre = (successes + z * z / 2) / (trials + z * z)
    half = z * math.sqrt(successes * (trials - successes) / trials + z * z / 4) / (trials + z * z)
    return Interval(successes / trials, max(centre - half, 0), min(centre + half, 1))


def mean(values: Sequence[float], least: float = 0, most: float = math.inf) -> Interval:
    """A mean with Student's interval, cut to the values that are possible."""
    if len(values) < 2:
        return Interval(average(values))
    centre = fmean(values)
    half = float(stdtrit(len(values) - 1, 1 - ALPHA / 2)) * stdev(values) / math.sqrt(len(values))
    return Interval(centre, max(centre - half, least), min(centre + half, most))


def average(values: Iterable[float | None]) -> float | None:
    """The mean of the values, or None if there are none or any is unknown."""
    listed = list(values)
    return ratio(total(listed), len(listed))


def total(values: Iterable[float | None]) -> float | None:
    listed = list(values)
    known = [value for value in listed if value is not None]
    return sum(known) if len(known) == len(listed) else None


def ratio(amount: float | None, per: float | None) -> float | None:
    return amount / per if amount is not None and per else None


def differ(one: Sequence[Observation], other: Sequence[Observation], tests: int = 1) -> bool:
    """Whether two teams differ by more than noise.

    It is a score test over boards, since games on one board, and a game's two sides, are not
    independent.
    """
    pooled = fmean(observation.value for observation in (*one, *other))
    gaps: defaultdict[str, float] = defaultdict(float)
    for sign, observations in ((1, one), (-1, other)):
        for board, value in observations:
            gaps[board] += sign * (value - pooled) / len(observations)
    spread = math.hypot(*gaps.values())
    if len(gaps) < 2 or spread < 1e-9:
        return False
    critical = float(stdtrit(len(gaps) - 1, 1 - ALPHA / 2 / tests))
    return abs(sum(gaps.values())) / spread > critical


def standings(teams: Mapping[str, Sequence[Observation]]) -> dict[str, str]:
    """Each team's standing against the leader, best first, corrected for the number of pairs."""
    leader, *rest = sorted(teams, key=lambda name: -fmean(value for _, value in teams[name]))
    pairs = math.comb(len(teams), 2)
    return {leader: FIRST} | {
        name: BEHIND if differ(teams[leader], teams[name], pairs) else NOISE for name in rest
    }
