"""Who is credited with a finished match, when seats may have changed hands.

A win takes half of the match. A loss also goes to any person who played in its first half or made
a move. A match that was spoiled or cut short has only the losses that `fair_play` gives.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from games.core import View
from games.scoring import Highlight, Leaderboard, Placing, RankingMethod, Stat, Tally
from games.seats import Bot, Person, Seat, identity, people_in
from matches.attendance import takes_result
from matches.fair_play import (
    FAR_BEHIND,
    OPENING,
    TOGETHER,
    conceded_lead,
    is_walkover,
    lead,
    penalties,
    side_of,
)
from matches.state import MatchState
from matches.stays import Stay, length_of, stays
from storage.scorecard import Entrant, PlayerResult, Scorecard

_Credit = tuple[Stay, Placing]


def scorecard(match: MatchState) -> Scorecard | None:
    """Each player's result, or None for a match that leaves no result."""
    game, board = match.game, match.leaderboard
    if not (board and match.game_state and match.outcome):
        return None
    view, (spoilers, losers, is_void) = game.view(match.game_state, None), penalties(match)
    stats: dict[int | str, list[Stat]] = defaultdict(list)
    if match.outcome.counts and not (spoilers or is_void or is_walkover(match)):
        credited = list(_played_out(match, board, view))
        for stat in game.stats(view, match.events):
            stats[identity(stat.by)].append(stat)
    else:
        credited = list(_forfeited(match, board, losers))
        if credited and not spoilers and board.ranking is RankingMethod.SKILL:
            credited += _bots_ahead(match)
    credited = [
        (stay, own)
        for stay, own in credited
        if isinstance(stay.who, Bot) or takes_result(match, stay.who.id, won=own.won)
    ]
    results = [_result(match, stay, own, stats[identity(stay.who)]) for stay, own in credited]
    beaten = {identity(stay.who) for stay, own in credited if not own.won}
    throwers = (who for who in game.throwers(view, match.events) if isinstance(who, Person))
    thrown = any(who.id in beaten for who in throwers)
    if (margin := conceded_lead(match)) is not None:
        # Conceding a close match is the easiest way to throw one.
        thrown = thrown or margin < FAR_BEHIND
    return Scorecard(board, results, thrown) if results else None


def _played_out(match: MatchState, board: Leaderboard, view: View) -> Iterator[_Credit]:
    by_score, half = board.ranking is not RankingMethod.SKILL, length_of(match) / 2

    def placing_of(seat: Seat, who: Person | Bot) -> Placing:
        placing = match.game.placing(view, seat, who)
        return placing._replace(side=TOGETHER) if by_score else placing

    sides: dict[Placing, list[tuple[int, Stay]]] = defaultdict(list)
    for stay in stays(match).values():
        placing = placing_of(stay.seat, stay.who)
        phases = sum(n for seat, n in stay.phases.items() if placing_of(seat, stay.who) == placing)
        sides[placing].append((phases, stay))

    for placing, own in sides.items():
        # If nobody on a winning side played half of the match, whoever stayed longest gets the win.
        enough = min(half, max(phases for phases, _ in own)) if placing.won else half
        for phases, stay in own:
            if phases >= enough:
                yield stay, placing
            elif isinstance(stay.who, Bot):
                continue
            elif not placing.won and stay.arrived < half and phases:
                yield stay, placing._replace(score=board.forfeit) if by_score else placing
            elif not placing.won and match.has_played(stay.who.id) and stay.arrived:
                yield stay, placing
            elif board.ranking is RankingMethod.LOW_SCORE and not stay.arrived and phases > OPENING:
                # This counts as a loss, or a player could keep a slow start out of their average by
                # leaving.
                yield stay, placing._replace(won=False)


def _forfeited(
    match: MatchState, board: Leaderboard, losers: Iterable[Person]
) -> Iterator[_Credit]:
    """The losses of those who forfeited. They share a side, so none is rated as beating another."""
    assert match.game_state is not None
    everyone = stays(match)
    for stay in (everyone[who.id] for who in losers):
        score = board.forfeit if board.ranking is RankingMethod.LOW_SCORE else None
        if board.ranking is RankingMethod.HIGH_SCORE:
            score = int(match.game.points(match.game_state, stay.seat, stay.who))
        yield stay, Placing("forfeit", won=False, score=score)


def _bots_ahead(match: MatchState) -> Iterator[_Credit]:
    """Wins for the bots that people gave up to, so that giving up costs as much as losing."""
    assert match.game_state is not None
    everyone = stays(match)
    with_people = {side_of(match, seat) for seat in people_in(match.seating)}
    for seat, who in match.seating.items():
        side = side_of(match, seat)
        is_ahead = lead(match, match.game_state, seat, who) >= 0
        if is_ahead and side not in with_people and identity(who) in everyone:
            yield everyone[identity(who)], Placing(side, won=True)


def _result(match: MatchState, stay: Stay, placing: Placing, stats: Iterable[Stat]) -> PlayerResult:
    who = stay.who
    tallies: Counter[str] = Counter()
    best: Highlight | None = None
    for stat in stats:
        if isinstance(stat, Tally):
            tallies[stat.name] += stat.amount
        elif best is None or stat.merit > best.merit:
            best = stat
    return PlayerResult(
        Entrant(who.id)
        if isinstance(who, Person)
        else Entrant.playing_as(who.model, match.options.level),
        who.name,
        placing.side,
        stay.seat.role,
        placing.won,
        placing.score,
        tallies,
        best.stored if best else None,
        best.merit if best else 0,
    )
