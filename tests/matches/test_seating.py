from collections import Counter
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from games.codenames.rules import CODENAMES
from games.codenames.setup import CodenamesOptions
from games.seats import Person, Seat, people_in
from matches import seating
from tests.positions import HOOT, PEOPLE, RED_OP, RED_OP_2, RED_SPY

PLACES = CODENAMES.slots(CodenamesOptions())


@given(st.integers(1, 24), st.integers())
def test_a_shuffle_keeps_everyone_and_evens_the_teams(count, seed):
    seats = {Seat("red", "operative", n): Person(id=n, name="P") for n in range(count)}
    shuffled = seating.shuffle(seats, PLACES, Random(seed))
    assert set(shuffled.values()) == set(seats.values())
    sizes = Counter(seat.team for seat in shuffled)
    assert abs(sizes["red"] - sizes["blue"]) <= 1


def test_rematches_give_everyone_a_turn_as_spymaster():
    seats, spymasters = PEOPLE, []
    for _ in range(3):
        seats = seating.rotate(seats, PLACES)
        spymasters.append(seats[RED_SPY])
    assert spymasters == [PEOPLE[RED_OP], PEOPLE[RED_OP_2], PEOPLE[RED_SPY]]


def test_rotation_prefers_people_to_bots():
    assert seating.rotate({**PEOPLE, RED_OP: HOOT}, PLACES)[RED_SPY] == PEOPLE[RED_OP_2]


def test_a_kept_seat_is_taken_back_without_leaving_the_bot_behind():
    away = seating.hand_to_bot(PEOPLE, RED_OP_2, lambda *_: HOOT)
    assert PEOPLE[RED_OP_2] not in people_in(away).values()
    assert seating.join(away, PEOPLE[RED_OP_2], PLACES[1]) == PEOPLE
