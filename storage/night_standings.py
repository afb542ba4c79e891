"""A game night's standings and champions, and the nights that a person has won."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from storage.database import Database

RESULT_COLUMNS = "match_id, person_id, side, led, won, points"
PEOPLE_TO_COUNT = 3
MATCHES_TO_COUNT_FOR_TWO = 3


class NightResult(NamedTuple):
    """One person's part in one match of a night."""

    match_id: int
    person_id: int
    side: str
    led: bool
    """They had their team's single seat, such as the spymaster's."""
    won: bool
    points: int | None
    """None if the match scored nothing."""


class Place(NamedTuple):
    """A line of a night's standings. People with equal points share a rank."""

    rank: int
    person_id: int
    points: int
    won: int
    played: int


def standings(results: Iterable[NightResult]) -> list[Place]:
    points, won, played = Counter[int](), Counter[int](), Counter[int]()
    for result in results:
        if result.points is not None:
            points[result.person_id] += result.points
            won[result.person_id] += result.won
            played[result.person_id] += 1
    places = [
        Place(1 + sum(other > own for other in points.values()), id_, own, won[id_], played[id_])
        for id_, own in points.items()
    ]
    return sorted(places, key=lambda place: (place.rank, -place.won, place.played))


def champions(results: Iterable[NightResult]) -> list[int]:
    """Those with the most points, as long as somebody has fewer."""
    places = standings(results)
    leaders = [place.person_id for place in places if place.rank == 1]
    return leaders if len(leaders) < len(places) else []


def scored_matches(results: Iterable[NightResult]) -> int:
    return len({result.match_id for result in results if result.points is not None})


def counts_on_card(results: Sequence[NightResult]) -> bool:
    """Whether a night was enough of a contest that winning it is no quick trick for one person."""
    people = len(standings(results))
    return people >= PEOPLE_TO_COUNT or scored_matches(results) >= MATCHES_TO_COUNT_FOR_TWO


async def nights_won(database: Database, guild_id: int, person_id: int) -> int:
    rows = await database.run(
        f"SELECT night_id, {RESULT_COLUMNS} FROM night_results JOIN nights ON id = night_id"
        " WHERE ended_at AND id IN"
        " (SELECT night_id FROM night_results WHERE person_id = ? AND guild_id = ? AND points)",
        *(person_id, guild_id),
    )
    nights = defaultdict(list)
    for night_id, *result in rows:
        nights[night_id].append(NightResult(*result))
    return sum(person_id in champions(own) and counts_on_card(own) for own in nights.values())
