"""Who is credited with a finished match, when seats may have changed hands.

Time in a seat is counted in phases (guesses, cards or rounds), which stalling cannot stretch.
A win takes half of the match. A loss also goes to any person who played in its first half.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from games.scoring import Highlight, Placing, Ranking, Stat, Tally
from games.seats import Bot, Person, Seat
from matches.state import MatchState
from storage.scorecard import Entrant, Result, Scorecard

TOGETHER = "together"
"""Where scores rank, everyone is on one side."""


@dataclass
class _Stay:
    who: Person | Bot
    arrived: int
    phases: Counter[Seat] = field(default_factory=Counter)

    @property
    def seat(self) -> Seat:
        return max(self.phases, key=self.phases.__getitem__)


def scorecard(match: MatchState) -> Scorecard | None:
    """None for a match that does not count."""
    game, board = match.game, match.game.leaderboard_for(match.options)
    if not (board and match.game_state and match.outcome and match.outcome.counts):
        return None
    view = game.view(match.game_state, None)
    length = max(match.game_state.phase, max(match.seatings) + 1)
    stats: dict[int | str, list[Stat]] = defaultdict(list)
    for stat in game.stats(view, match.events):
        stats[_identity(stat.by)].append(stat)

    by_score = board.ranking is not Ranking.SKILL

    def placing_of(seat: Seat, who: Person | Bot) -> Placing:
        placing = game.placing(view, seat, who)
        return placing._replace(side=TOGETHER) if by_score else placing

    sides: dict[Placing, list[tuple[int, _Stay]]] = defaultdict(list)
    for stay in _stays(match, length):
        placing = placing_of(stay.seat, stay.who)
        phases = sum(n for seat, n in stay.phases.items() if placing_of(seat, stay.who) == placing)
        sides[placing].append((phases, stay))

    results = []
    for placing, stays in sides.items():
        # A winning side that nobody sat out half of goes to whoever stayed longest.
        enough = min(length / 2, max(phases for phases, _ in stays)) if placing.won else length / 2
        for phases, stay in stays:
            if phases >= enough:
                own = placing
            elif isinstance(stay.who, Person) and not placing.won and stay.arrived < length / 2:
                own = placing._replace(score=board.forfeit) if by_score else placing
            else:
                continue
            results.append(_result(match, stay, own, stats[_identity(stay.who)]))
    return Scorecard(board, results) if results else None


def _identity(who: Person | Bot) -> int | str:
    """A person's name may change in the middle of a match."""
    return who.id if isinstance(who, Person) else who.name


def _stays(match: MatchState, length: int) -> Iterator[_Stay]:
    stays: dict[int | str, _Stay] = {}
    for start, end in pairwise([*match.seatings, length]):
        for seat, who in match.seatings[start].items():
            stays.setdefault(_identity(who), _Stay(who, start)).phases[seat] += end - start
    return iter(stays.values())


def _result(match: MatchState, stay: _Stay, placing: Placing, stats: Iterable[Stat]) -> Result:
    who = stay.who
    tallies: Counter[str] = Counter()
    best: Highlight | None = None
    for stat in stats:
        if isinstance(stat, Tally):
            tallies[stat.name] += stat.amount
        elif best is None or stat.merit > best.merit:
            best = stat
    return Result(
        Entrant(who.id)
        if isinstance(who, Person)
        else Entrant.playing_as(who.model, match.options.level),
        who.name,
        placing.side,
        stay.seat.role,
        placing.won,
        placing.score,
        tallies,
        best.text if best else None,
        best.merit if best else 0,
    )
