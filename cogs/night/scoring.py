"""What a finished match adds to a night: points, feats, and who has gone."""

from collections.abc import Iterable, Iterator, Mapping, Set

from bot.session.discord_game import AnyDiscordGame
from games.core import Event, View
from games.scoring import Placing, RankingMethod
from games.seats import Person, RoleSlot, people_in
from matches import attendance
from matches.entries import parse_entry
from matches.fair_play import OPENING, penalties
from matches.state import MatchState
from matches.stays import length_of, stays
from storage.match_log import LogRow
from storage.night_standings import NightResult
from storage.nights import MatchReport, NightFeat, NightMatch

WIN, CONSOLATION = 3, 1


def report(
    game: AnyDiscordGame, match_id: int, lines: Iterable[LogRow], party: Set[int]
) -> MatchReport | None:
    """None for a lobby that never started, and for a match with nobody of the `party` in it."""
    match = MatchState.replay(game.game)
    timeline: list[tuple[float, Event]] = []
    for line in lines:
        match, events = match.after(parse_entry(game.game, line.entry), line.at)
        timeline += [(line.at, event) for event in events]
    if match.game_state is None or party.isdisjoint(match.people):
        return None
    view = game.game.view(match.game_state, None)
    # Nobody climbs the standings by playing alone while the others wait.
    scores = _is_fair(match) and len(match.people) >= min(2, len(party))
    feats = [
        NightFeat(feat.by.id, feat.award.key, feat.amount, feat.words)
        for feat in (game.feats(view, timeline) if scores else ())
        if isinstance(feat.by, Person)
    ]
    has_begun = scores or match.game_state.phase > OPENING
    return MatchReport(
        NightMatch(match_id, game.game.name, match.options.model_dump_json()),
        list(_results(match_id, match, view, scores=scores)) if has_begun else [],
        feats,
        list(match.people.values()),
        match.people.keys() - attendance.stayed(match),
    )


def points(own: Placing, everyone: Iterable[Placing], *, is_contest: bool) -> int:
    """A side's points, given how every person finished. Bots take no place from a person."""
    sides = {placing.side: (placing.won, placing.score or 0) for placing in everyone}
    if not is_contest or len(sides) == 1:
        return CONSOLATION if own.won else 0
    ahead = sum(other > sides[own.side] for other in sides.values())
    behind = sum(other < sides[own.side] for other in sides.values())
    if not ahead:
        return WIN if behind else CONSOLATION
    return CONSOLATION if ahead == 1 and behind else 0


def is_lead(slot: RoleSlot, slots: Iterable[RoleSlot]) -> bool:
    """Whether a slot is the single seat of a larger team, such as the spymaster's."""
    return slot.capacity == 1 and any(other.team == slot.team and other != slot for other in slots)


def _is_fair(match: MatchState) -> bool:
    spoilers, _, is_void = penalties(match)
    return bool(match.outcome and match.outcome.counts and not (spoilers or is_void))


def _results(
    match_id: int, match: MatchState, view: View, *, scores: bool
) -> Iterator[NightResult]:
    game, slots, everyone = match.game, match.game.slots(match.options), stays(match)
    seats = {id_: everyone[id_].seat for id_ in match.people}
    placings: Mapping[int, Placing] = {
        id_: game.placing(view, seats[id_], who) for id_, who in match.people.items() if scores
    }
    board = game.leaderboard_for(match.options)
    is_contest = board is not None and board.ranking is RankingMethod.SKILL
    dealt_in = {who.id for who in people_in(match.dealt).values()}
    credited = {
        id_: placing
        for id_, placing in placings.items()
        if attendance.takes_result(match, id_, won=placing.won)
        and (
            everyone[id_].phases.total() >= length_of(match) / 2
            or (id_ in dealt_in and not placing.won)
        )
    }
    # A side that lost before its first move takes no loss, but it was still beaten.
    rivals = [placing for id_, placing in placings.items() if id_ in credited or id_ in dealt_in]
    for id_, seat in seats.items():
        led = any(slot.holds(seat) and is_lead(slot, slots) for slot in slots)
        placing = credited.get(id_)
        earned = points(placing, rivals, is_contest=is_contest) if placing else None
        won = bool(placing and (placing.won or earned == WIN))
        yield NightResult(match_id, id_, game.side(seat), led, won, earned)
