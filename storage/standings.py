"""Updates running totals for one match. It is pure, so that recording and voiding agree."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from games.core import Level
from games.scoring import RankingMethod
from storage.rating import Skill, rate
from storage.scorecard import ALL_ROLES, PEOPLE, Entrant, Moment, Period, PlayerResult, Scorecard

TRAIL = 50
SETTLED_AFTER = 3
"""On a leaderboard ranked by score, players with fewer matches than this come last."""
_SETTLED_BONUS = 1e6
REPEAT_SHARE = 1 / 3
"""The worth of a win that may have been arranged, as a share of the previous one's."""


class StandingKey(NamedTuple):
    """Identifies a standing within a leaderboard: a period, a role and an entrant."""

    span: str
    role: str
    entrant: Entrant


@dataclass
class Standing:
    """An entrant's running totals on one leaderboard."""

    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    skill: Skill = field(default_factory=Skill)
    total_score: int = 0
    best_score: int | None = None
    tallies: Counter[str] = field(default_factory=Counter)
    trail: list[int] = field(default_factory=list)
    """The rating, or else the score, after each of the latest matches."""
    net_wins: int = 0
    """Wins over other people, less losses to them. Kept for weeks only."""
    thrown_wins: int = 0
    """Wins over people who played as if to lose. Kept for weeks only."""

    @property
    def average(self) -> float:
        return self.total_score / self.played

    def merit(self, ranking: RankingMethod) -> float:
        """The figure that a leaderboard sorts by, greatest first."""
        if ranking is RankingMethod.SKILL:
            return self.skill.rating
        signed = -self.average if ranking is RankingMethod.LOW_SCORE else self.average
        return signed + _SETTLED_BONUS * (self.played >= SETTLED_AFTER)

    def count(self, *, won: bool) -> None:
        self.played += 1
        self.won += won
        self.streak = self.streak + 1 if won else 0
        self.best_streak = max(self.best_streak, self.streak)


Standings = defaultdict[StandingKey, Standing]


def add_match(standings: Standings, card: Scorecard, when: Moment, spans: Iterable[str]) -> None:
    sides: dict[str, list[PlayerResult]] = defaultdict(list)
    for result in card.results:
        sides[result.side].append(result)
    ranking = card.board.ranking
    people_won = _people_beat_bots(sides.values()) if ranking is RankingMethod.SKILL else None
    shares = _note_wins_over_people(standings, card, when) if ranking is RankingMethod.SKILL else {}
    for span in spans:
        for by_role in {False, bool(card.board.roles)}:
            keyed_sides = [
                [(StandingKey(span, r.role if by_role else ALL_ROLES, r.entrant), r) for r in side]
                for side in sides.values()
            ]
            if ranking is RankingMethod.SKILL:
                _rate(standings, keyed_sides, shares)
            for side in keyed_sides:
                _count(standings, side, ranking)
        if people_won is not None:
            standings[StandingKey(span, ALL_ROLES, PEOPLE)].count(won=people_won)


_Side = Sequence[tuple[StandingKey, PlayerResult]]


def _count(standings: Standings, side: _Side, ranking: RankingMethod) -> None:
    for key, result in side:
        standings[key].tallies.update(result.tallies)
    # One bot may hold several of a side's seats.
    for key, result in dict(side).items():
        standing = standings[key]
        standing.count(won=result.won)
        figure = standing.skill.rating
        if ranking is not RankingMethod.SKILL:
            figure = result.score or 0
            better = min if ranking is RankingMethod.LOW_SCORE else max
            earlier = standing.best_score
            standing.best_score = figure if earlier is None else better(earlier, figure)
            standing.total_score += figure
        standing.trail = [*standing.trail[1 - TRAIL :], figure]


def _note_wins_over_people(
    standings: Standings, card: Scorecard, when: Moment
) -> dict[Entrant, float]:
    """Add the match to the week's counts, and return the share of a gain that each person keeps.

    Each person beaten is good for one full win a week. The share then falls while the winner keeps
    winning and they keep losing, or while wins keep being thrown. Nobody's opponents are stored.
    """
    if card.thrown is None:
        return {}
    people = [result for result in card.results if result.entrant.person_id]
    span = when.span(Period.WEEK)
    weeks = {
        result.entrant: standings[StandingKey(span, ALL_ROLES, result.entrant)] for result in people
    }
    shares: dict[Entrant, float] = {}
    margins: Counter[Entrant] = Counter()
    for own in people:
        week = weeks[own.entrant]
        beaten = [r.entrant for r in people if r.side != own.side and _finish(r) < _finish(own)]
        margins[own.entrant] += len(beaten)
        margins.subtract(beaten)
        if beaten:
            one_sided = min(week.net_wins, *(-weeks[entrant].net_wins for entrant in beaten))
            repeats = max(one_sided, week.thrown_wins if card.thrown else 0)
            shares[own.entrant] = REPEAT_SHARE ** (repeats // len(beaten))
            week.thrown_wins += card.thrown
    for entrant, margin in margins.items():
        weeks[entrant].net_wins += (margin > 0) - (margin < 0)
    return shares


def _finish(result: PlayerResult) -> tuple[bool, int]:
    return result.won, result.score or 0


def _rate(
    standings: Standings, keyed_sides: Sequence[_Side], shares: Mapping[Entrant, float]
) -> None:
    if len(keyed_sides) == 1 and not keyed_sides[0][0][1].won:
        # A forfeit that nobody wins is rated as a loss to an equal.
        for key, _ in keyed_sides[0]:
            skill = standings[key].skill
            standings[key].skill = rate([[skill], [skill]], [2, 1])[0][0]
        return
    skills = _new_skills(standings, keyed_sides)
    # Easy bots are for practice, so people are rated as if a side of them had not played.
    serious = [side for side in keyed_sides if any(r.entrant.level != Level.EASY for _, r in side)]
    if len(serious) < len(keyed_sides):
        bots = {key: skill for key, skill in skills.items() if key.entrant.bot}
        skills = _new_skills(standings, serious) | bots
    for key, skill in skills.items():
        before, share = standings[key].skill, shares.get(key.entrant, 1)
        is_limited = share < 1 and skill.rating > before.rating
        standings[key].skill = before.towards(skill, share) if is_limited else skill


def _new_skills(standings: Standings, keyed_sides: Sequence[_Side]) -> dict[StandingKey, Skill]:
    if len(keyed_sides) < 2:
        return {}
    finishes = [_finish(side[0][1]) for side in keyed_sides]
    ranks = [1 + sum(other > finish for other in finishes) for finish in finishes]
    rated = rate([[standings[key].skill for key, _ in side] for side in keyed_sides], ranks)
    seats: dict[StandingKey, list[Skill]] = defaultdict(list)
    for side, skills in zip(keyed_sides, rated, strict=True):
        for (key, _), skill in zip(side, skills, strict=True):
            seats[key].append(skill)
    return {key: Skill(*map(fmean, zip(*own, strict=True))) for key, own in seats.items()}


def _people_beat_bots(sides: Iterable[Sequence[PlayerResult]]) -> bool | None:
    """Whether people beat sides of bots alone. None if they met none, or if both kinds won."""
    kinds = {(any(result.entrant.person_id for result in side), side[0].won) for side in sides}
    winners = {has_people for has_people, won in kinds if won}
    met = len({has_people for has_people, _ in kinds}) == 2
    return winners.pop() if met and len(winners) == 1 else None
