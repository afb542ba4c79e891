"""The two rules that keep one person from deciding everyone's result.

A match is spoiled by someone whom the others never agreed to play with: a newcomer who throws it,
or who looks at the key without playing that seat. Nobody wins a spoiled match.

A match that is cut short is lost by whoever gives it up while behind, unless both sides agree.
One that is conceded is always lost, but it is a win only for a side that had earned a lead.
"""

from collections.abc import Iterator, Mapping
from enum import Enum, auto
from typing import NamedTuple

from games.core import ABANDONED, CONCEDED, STOPPED, Refused, State
from games.scoring import RankingMethod
from games.seats import Bot, Person, Seat, Seating, is_same, people_in, seat_of, vacancies
from matches.seating import kept_for
from matches.state import MatchState
from matches.stays import Stay, length_of, stays
from translations import Text

OPENING = 1
"""The last phase in which nobody can be behind: the first clue, or the first card."""
SETTLED_AFTER = 6
"""The fewest phases that make a newcomer a regular, who must also have played half of the match."""
FAR_BEHIND = 3
"""A side that trailed by this much when a spoiler sat down is not saved from its loss."""
TOGETHER = "together"
"""Where scores rank, everyone is on this one side."""


class Offence(Enum):
    """How a newcomer spoiled a match."""

    SAW_KEY = auto()
    THREW = auto()


class Penalties(NamedTuple):
    """Who has spoiled a match, and who loses one that was spoiled or cut short."""

    spoilers: Mapping[Person, Offence]
    losers: tuple[Person, ...] = ()
    is_void: bool = False
    """A bot that could not move has cost its side a turn, so nobody gets a result."""


def penalties(match: MatchState) -> Penalties:
    """The penalties as the match stands now. There are losers only once it is over."""
    outcome, state = match.outcome, match.game_state
    is_cut_short = outcome in (STOPPED, ABANDONED)
    if state is None or not match.leaderboard:
        return Penalties({})
    if match.lost_turn_to_fault:
        return Penalties({}, is_void=True)
    if outcome and not (outcome.counts or is_cut_short):
        return Penalties({}, tuple(_throwers_behind(match, state)))
    if not (match.arrivals or is_cut_short or is_walkover(match)):
        return Penalties({})
    everyone = stays(match)
    people = {who: everyone[id_] for id_, who in match.people.items()}
    spoilers = dict(_spoilers(match, state, people))
    if outcome and is_walkover(match) and not spoilers:
        beaten = (who for who, stay in people.items() if stay.seat.team not in outcome.winners)
        return Penalties({}, tuple(who for who in beaten if match.has_played(who.id)))
    if outcome is None or not (spoilers or is_cut_short):
        return Penalties(spoilers)

    view = match.game.view(state, None)
    earliest = (match.arrivals[who.id] for who in spoilers)
    spoiled_at = min(earliest, key=lambda then: then.phase, default=None)
    quitters = _quitters(match, state, people) if is_cut_short else set()
    sides_with_people = {side_of(match, seat) for seat in people_in(match.dealt)}

    def loses(who: Person, seat: Seat) -> bool:
        lost = who in quitters if is_cut_short else not match.game.placing(view, seat, who).won
        if who in spoilers:
            return match.has_played(who.id) and (lost or seat_of(match.seating, who.id) is None)
        if spoiled_at is None:
            return lost
        # Against bots, a spoiler can only have come to turn the loss around.
        is_against_bots = sides_with_people == {side_of(match, seat)}
        was_far_behind = lead(match, spoiled_at, seat, who) <= -FAR_BEHIND
        return was_far_behind and (lost or (is_against_bots and not is_cut_short))

    return Penalties(spoilers, tuple(who for who, stay in people.items() if loses(who, stay.seat)))


def regulars(match: MatchState) -> list[int]:
    """The people who were dealt in or have played long enough to count as if they were."""
    if match.game_state is None:
        return []
    everyone = stays(match)
    return [
        id_
        for id_ in match.people
        if seat_of(match.dealt, id_) or _is_long(match, everyone[id_].phases.total())
    ]


def just_replaced(match: MatchState) -> dict[Seat, Person]:
    """The regulars whose seat a bot has been keeping for so few phases that they may be back."""
    since = length_of(match) - SETTLED_AFTER
    recent = [seating for phase, seating in match.seatings.items() if phase >= since]
    earlier = [seating for phase, seating in match.seatings.items() if phase < since]
    seatings = [*(earlier[-1:] or [match.dealt]), *recent]
    return {
        seat: match.people[id_]
        for id_ in regulars(match)
        if (seat := kept_for(match.seating, id_)) and any(seat_of(it, id_) for it in seatings)
    }


def conceded_lead(match: MatchState) -> float | None:
    """How far ahead the winners of a conceded match were. None if it was not conceded."""
    outcome, state = match.outcome, match.game_state
    if not (outcome and state and outcome.reason == CONCEDED):
        return None
    seat = next(seat for seat in match.seating if seat.team in outcome.winners)
    return lead(match, state, seat, match.seating[seat])


def is_walkover(match: MatchState) -> bool:
    """Whether it was conceded too early, or by a side that was not behind, to be anyone's win."""
    margin = conceded_lead(match)
    return margin is not None and (margin <= 0 or length_of(match) < SETTLED_AFTER)


def check_team_changes(match: MatchState, seating: Seating) -> None:
    """In a ranked match, only a newcomer who has yet to move may change team."""
    assert match.game_state is not None
    for seat, who in people_in(seating).items():
        if all(held.team == seat.team for held in match.held.get(who.id, ())):
            continue
        match.game.check_move(match.held[who.id], seat)
        if match.leaderboard and (match.has_played(who.id) or who.id in regulars(match)):
            raise Refused(Text("You have played for one team, so you can't change teams."))
        if match.game.is_secret_in_play(match.game_state):
            raise Refused(Text("You can change teams once this turn is over."))


def side_of(match: MatchState, seat: Seat) -> str:
    board = match.game.leaderboard_for(match.options)
    return match.game.side(seat) if board and board.ranking is RankingMethod.SKILL else TOGETHER


def lead(match: MatchState, state: State, seat: Seat, who: Person | Bot) -> float:
    """How far someone's side is ahead of its best rival, or 0 if it has none."""
    own = match.game.points(state, seat, who)
    rivals = (
        match.game.points(state, other, rival)
        for other, rival in state.seating.items()
        if side_of(match, other) != side_of(match, seat) and not is_same(rival, who)
    )
    return own - max(rivals, default=own)


def _is_long(match: MatchState, phases: int) -> bool:
    return phases >= max(length_of(match) / 2, SETTLED_AFTER)


def _spoilers(
    match: MatchState, state: State, people: Mapping[Person, Stay]
) -> Iterator[tuple[Person, Offence]]:
    game, outcome, settled = match.game, match.outcome, regulars(match)
    view, is_played_out = game.view(state, None), outcome is not None and outcome.counts
    throwers = list(game.throwers(view, match.events)) if is_played_out else []
    for who, stay in people.items():
        dealt, seat = seat_of(match.dealt, who.id), seat_of(match.seating, who.id)
        if any(map(game.sees_key, match.held[who.id])) and not (dealt and game.sees_key(dealt)):
            with_key = sum(n for held, n in stay.phases.items() if game.sees_key(held))
            has_clued = any(id_ == who.id and game.sees_key(held) for id_, held in match.moves)
            has_stayed = seat is not None or _is_long(match, with_key)
            if not has_stayed or (is_played_out and not has_clued):
                yield who, Offence.SAW_KEY
                continue
        threw = who.id not in settled and any(is_same(thrower, who) for thrower in throwers)
        if threw and not game.placing(view, stay.seat, who).won:
            yield who, Offence.THREW


def _throwers_behind(match: MatchState, state: State) -> Iterator[Person]:
    """Those who made the rules end a match unranked while they were losing it."""
    throwers = list(match.game.throwers(match.game.view(state, None), match.events))
    for seat, who in people_in(match.seating).items():
        if any(is_same(other, who) for other in throwers) and lead(match, state, seat, who) < 0:
            yield who


def _quitters(match: MatchState, state: State, people: Mapping[Person, Stay]) -> set[Person]:
    """Those who stopped the match, kept it waiting until it was abandoned, or had left it."""
    is_abandoned = match.outcome == ABANDONED
    seats = match.idle(match.at) if is_abandoned else match.stopped_by
    sides = {side_of(match, seat) for seat in seats}
    if state.phase <= OPENING or not (is_abandoned or len(sides) == 1):
        return set()
    if vacant := vacancies(match.seating):
        # A side that has all its players is not to blame for a match that cannot go on.
        sides &= {side_of(match, seat) for seat in vacant}
    seated = {who.id: seat for seat, who in people_in(match.seating).items()}

    def gave_up(who: Person, stay: Stay) -> bool:
        seat = seated.get(who.id, stay.seat)
        side = side_of(match, seat)
        is_behind = side == TOGETHER or lead(match, state, seat, who) < 0
        return match.has_played(who.id) and is_behind and (side in sides or who.id not in seated)

    return {who for who, stay in people.items() if gave_up(who, stay)}
