"""Whose agreement a step needs when it could decide other people's results.

Only regulars are ever asked, so a passer-by or an accomplice who sits down has no say.
"""

from collections import defaultdict
from collections.abc import Iterable, Set
from math import ceil
from typing import NamedTuple

from games.core import Refused
from games.seats import Person, Seat, people_in, seat_of, vacancies
from matches.match import Match
from translations import Text


class Quorum(NamedTuple):
    """So many of these people must agree."""

    people: tuple[Person, ...]
    needed: int


def outstanding(quorums: Iterable[Quorum], agreed: Set[int]) -> list[Quorum]:
    """What is still needed, and from whom. An empty list means that the step is agreed."""
    remaining = []
    for people, needed in quorums:
        silent = tuple(who for who in people if who.id not in agreed)
        if (more := needed - (len(people) - len(silent))) > 0:
            remaining.append(Quorum(silent, more))
    return remaining


def seated_regulars(match: Match) -> dict[Seat, Person]:
    regulars = match.regulars()
    return {seat: who for seat, who in people_in(match.seating).items() if who.id in regulars}


def half_of_each_team(voters: Iterable[tuple[Seat, Person]]) -> list[Quorum]:
    teams = defaultdict(list)
    for seat, who in sorted(voters):
        teams[seat.team].append(who)
    return [Quorum(tuple(people), ceil(len(people) / 2)) for people in teams.values()]


def to_concede(match: Match, person_id: int) -> list[Quorum]:
    """Most of the person's own side. Handing a teammate's seat to a bot takes no vote away."""
    if not match.started:
        raise Refused(Text("The match has not started yet."))
    voters = seated_regulars(match)
    seat = seat_of(voters, person_id)
    if seat is None:
        raise Refused(Text("Only someone who has played much of this match can concede it."))
    side = match.side_of(seat)
    has_rivals = any(match.side_of(other) != side for other in people_in(match.seating))
    if has_rivals and match.rival_of(seat) is None:
        raise Refused(Text("The others can play on without you. Press Menu, then Leave."))
    voters |= match.just_replaced() if match.leaderboard else {}
    return [_most_of(who for other, who in voters.items() if match.side_of(other) == side)]


def to_remove(match: Match, person_id: int, asker_id: int) -> list[Quorum]:
    """Most of the person's teammates. A newcomer who has seen no key needs nobody's."""
    seats = match.seats_held(person_id)
    is_established = person_id in match.regulars() or any(map(match.game.sees_key, seats))
    if not (match.leaderboard and is_established):
        return []
    others = {seat: who for seat, who in seated_regulars(match).items() if who.id != person_id}
    side = match.side_of(min(seats))
    teammates = {who for seat, who in others.items() if match.side_of(seat) == side}
    voters = [who for who in others.values() if who.id != asker_id]
    if own_voters := [who for who in voters if who in teammates]:
        return [_most_of(own_voters)]
    # The rest decide when a teammate asks, or if there are no teams. One could be an accomplice.
    if len(voters) > 1 and (teammates or match.rival_of(min(seats)) is None):
        return [_most_of(voters)]
    raise Refused(
        Text(
            "This match is ranked, and nobody here could fairly agree to that. "
            "Stop the match, or ask a moderator who is not playing."
        )
    )


def to_sit(match: Match, person_id: int, seat: Seat) -> list[Quorum]:
    """Half of each team, to be shown the key of a ranked match in place of a bot that can play."""
    sees_key = match.game.sees_key
    if not (match.started and match.leaderboard and sees_key(seat)):
        return []
    is_needed = seat in vacancies(match.seating) or seat in match.stuck()
    if is_needed or any(map(sees_key, match.seats_held(person_id))):
        return []
    return half_of_each_team(
        (other, who) for other, who in seated_regulars(match).items() if who.id != person_id
    )


def _most_of(people: Iterable[Person]) -> Quorum:
    everyone = tuple(people)
    return Quorum(everyone, len(everyone) // 2 + 1)
