"""Who plays the next match of a night, on which team and in which seat."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from random import Random

from cogs.night.scoring import is_lead
from games.seats import Person, RoleSlot, Seating
from matches import seating
from storage.night_standings import NightResult

DEALS_TRIED = 40

Teams = Mapping[str, Sequence[Person]]


def line_up(
    party: Sequence[Person], slots: Sequence[RoleSlot], past: Sequence[NightResult], rng: Random
) -> Seating:
    """Seat as many of the party as fit. Open seats are left for bots."""
    shuffled = rng.sample(party, len(party))
    players = _longest_waiting(shuffled, past)[: sum(slot.capacity for slot in slots)]
    to_lead = _longest_waiting(players, [result for result in past if result.led])
    teams = list(dict.fromkeys(slot.team for slot in slots))
    # A person who is alone on a team takes turns with its bot, so leaders go to the others first.
    can_be_led = [slot.team for slot in slots if is_lead(slot, slots)]
    led_teams = can_be_led[: max(0, len(players) - len(teams))]
    leaders = dict(zip(led_teams, to_lead, strict=False))
    others = [who for who in players if who not in leaders.values()]
    deals = (_deal(teams, leaders, rng.sample(others, len(others))) for _ in range(DEALS_TRIED))
    points, together = _points(past), _times_together(past)
    best = min(deals, key=lambda deal: (_gap(deal, points), _repeats(deal, together)))

    seats: Seating = {}
    for team, people in best.items():
        own = sorted((slot for slot in slots if slot.team == team), key=lambda it: it.capacity)
        for index, who in enumerate(people):
            leads = index == 0 and (team in leaders or _is_due_to_lead(who, past))
            seats = seating.add(seats, who, own[0] if leads else own[-1])
    return seats


def _longest_waiting(people: Sequence[Person], turns: Sequence[NightResult]) -> list[Person]:
    """Whoever's last turn was longest ago comes first, and then whoever has had the fewest."""
    last = {turn.person_id: turn.match_id for turn in turns}
    had = Counter(turn.person_id for turn in turns)
    return sorted(people, key=lambda who: (last.get(who.id, 0), had[who.id]))


def _is_due_to_lead(who: Person, past: Sequence[NightResult]) -> bool:
    own = [result for result in past if result.person_id == who.id]
    return bool(own) and not own[-1].led


def _deal(teams: Sequence[str], leaders: Mapping[str, Person], others: Sequence[Person]) -> Teams:
    dealt = {team: [leaders[team]] if team in leaders else [] for team in teams}
    for who in others:
        min(dealt.values(), key=len).append(who)
    return dealt


def _points(past: Sequence[NightResult]) -> Counter[int]:
    points = Counter[int]()
    for result in past:
        points[result.person_id] += result.points or 0
    return points


def _gap(teams: Teams, points: Counter[int]) -> int:
    totals = [sum(points[who.id] for who in people) for people in teams.values()]
    return max(totals) - min(totals)


def _times_together(past: Sequence[NightResult]) -> Counter[frozenset[int]]:
    sides: dict[tuple[int, str], list[int]] = {}
    for result in past:
        sides.setdefault((result.match_id, result.side), []).append(result.person_id)
    return Counter(pair for side in sides.values() for pair in _pairs(side))


def _repeats(teams: Teams, together: Counter[frozenset[int]]) -> int:
    sides = ([who.id for who in people] for people in teams.values())
    return sum(together[pair] for side in sides for pair in _pairs(side))


def _pairs(side: Sequence[int]) -> Iterator[frozenset[int]]:
    return map(frozenset, combinations(side, 2))
