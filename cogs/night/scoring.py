"""What a finished match adds to a night: points, feats, and who has gone."""

from collections.abc import Iterable, Iterator, Set

from bot.session.discord_game import AnyDiscordGame
from games.core import Event, View
from games.scoring import Placing, RankingMethod
from games.seats import Person, RoleSlot, seat_of
from matches import attendance
from matches.entries import parse_entry
from matches.fair_play import OPENING, is_walkover, penalties
from matches.state import MatchState
from matches.stays import length_of, stays
from storage.match_log import LogRow
from storage.night_standings import NightResult
from storage.nights import MatchReport, NightFeat, NightMatch, Presence

WIN, CONSOLATION = 3, 1


def report(
    game: AnyDiscordGame, match_id: int, lines: Iterable[LogRow], party: Set[int], in_call: Set[int]
) -> MatchReport | None:
    """None for a lobby that never started, and for a match that was not the `party`'s.

    Those `in_call` may well have played by talking, so they are not taken to have walked away.
    """
    match = MatchState.replay(game.game)
    timeline: list[tuple[float, Event]] = []
    for line in lines:
        match, events = match.after(parse_entry(game.game, line.entry), line.at)
        timeline += [(line.at, event) for event in events]
    if match.game_state is None or party.isdisjoint(match.people):
        return None
    if len(match.people) == 1 and len(party) > 1:
        return None  # Nobody climbs the standings by playing alone while the others wait.
    view, scores = game.game.view(match.game_state, None), _is_fair(match)
    feats = [
        NightFeat(feat.by.id, feat.award.key, feat.amount, feat.words)
        for feat in (game.feats(view, timeline) if scores else ())
        if isinstance(feat.by, Person)
    ]
    has_begun = scores or match.game_state.phase > OPENING
    return MatchReport(
        NightMatch(match_id, game.game.name, match.options.model_dump_json()),
        list(_results(match_id, match, view, in_call, scores=scores)) if has_begun else [],
        feats,
        {who: _presence(match, id_, in_call) for id_, who in match.people.items()},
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
    is_decided = bool(match.outcome and match.outcome.counts)
    return is_decided and not (spoilers or is_void or is_walkover(match))


def _presence(match: MatchState, person_id: int, in_call: Set[int]) -> Presence:
    if any(who.id == person_id for who in match.barred):
        return Presence.REMOVED
    is_talking = person_id in in_call and seat_of(match.seating, person_id)
    return (
        Presence.STAYING if is_talking or person_id in attendance.stayed(match) else Presence.AWAY
    )


def _results(
    match_id: int, match: MatchState, view: View, in_call: Set[int], *, scores: bool
) -> Iterator[NightResult]:
    game, slots, everyone = match.game, match.game.slots(match.options), stays(match)
    board = game.leaderboard_for(match.options)
    is_contest = board is not None and board.ranking is RankingMethod.SKILL
    placings: dict[int, Placing] = {}
    for id_, who in match.people.items() if scores else ():
        placing = game.placing(view, everyone[id_].seat, who)
        # Nobody wins by sitting down at the end, or escapes a loss by leaving.
        has_stayed = everyone[id_].phases.total() >= length_of(match) / 2
        if has_stayed or (seat_of(match.dealt, id_) and not placing.won):
            placings[id_] = placing
    for id_ in match.people:
        seat, own = everyone[id_].seat, placings.get(id_)
        led = any(slot.holds(seat) and is_lead(slot, slots) for slot in slots)
        earned, won = None, False
        if own and (id_ in in_call or attendance.takes_result(match, id_, won=own.won)):
            earned = points(own, placings.values(), is_contest=is_contest)
            won = own.won or earned == WIN
        yield NightResult(match_id, id_, game.side(seat), led, won, earned)
