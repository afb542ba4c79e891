"""Who gets the result of a seat that changed hands."""

import pytest

from games.codenames.actions import GiveClue, GuessWord
from games.codenames.moves import SOLO_LOSS_SCORE
from games.codenames.rules import CODENAMES
from games.codenames.setup import CodenamesOptions
from games.seats import Person
from matches.credit import scorecard
from matches.entries import Configured, Dealt, Played, Seated, Stopped
from matches.state import MatchState
from tests.positions import ASSASSIN, HOOT, PEOPLE, RED, RED_OP, RED_OP_2, RED_SPY, SETUP

FIRST, SECOND, THIRD = PEOPLE[RED_OP_2], Person(id=20, name="Late"), Person(id=21, name="Later")
WIN, LOSS = RED, [*RED[:8], ASSASSIN]


def played(guesses, holders, seating=PEOPLE, **options):
    """Ten phases: a clue and nine guesses. `holders` says who takes a seat before which guess."""
    entries = [
        Configured(options=CodenamesOptions(**options)),
        Dealt(seating=tuple(seating.items()), setup=SETUP),
        Played(seat=RED_SPY, action=GiveClue(word="zeppelin", number=None)),
    ]
    for index, word in enumerate(guesses):
        if index in holders:
            seats = {**seating, RED_OP_2: holders[index]}
            entries.append(Seated(seating=tuple(item for item in seats.items() if item[1])))
        entries.append(Played(seat=RED_OP, action=GuessWord(word=word)))
    state = MatchState.replay(CODENAMES)
    for entry in entries:
        state, _ = state.after(entry, 0)
    return state


def by_name(state):
    return {result.name: result for result in scorecard(state).results}


@pytest.mark.parametrize(
    ("guesses", "holders", "credited"),
    [
        (WIN, {}, [FIRST]),
        (WIN, {8: SECOND}, [FIRST]),
        (WIN, {1: SECOND}, [SECOND]),
        (WIN, {1: HOOT, 8: FIRST}, [HOOT]),
        (WIN, {2: HOOT, 4: FIRST}, [FIRST]),
        (WIN, {2: SECOND, 5: THIRD}, []),
        (LOSS, {8: None}, [FIRST]),
        (LOSS, {8: SECOND}, [FIRST]),
        (LOSS, {1: HOOT}, [FIRST, HOOT]),
        (LOSS, {2: SECOND, 5: THIRD}, [FIRST, SECOND]),
    ],
)
def test_a_seat_that_changed_hands(guesses, holders, credited):
    results = by_name(played(guesses, holders))
    assert [who for who in (FIRST, SECOND, THIRD, HOOT) if who.name in results] == credited
    assert all(results[who.name].won == (guesses == WIN) for who in credited)


def test_a_new_nickname_is_the_same_player():
    results = scorecard(played(WIN, {4: Person(id=FIRST.id, name="Renamed")})).results
    assert sorted(result.entrant.person_id for result in results) == [1, 2, 3, 4, 5]


def test_tallies_and_the_best_clue_go_to_whoever_made_the_move():
    results = by_name(played([*RED[:2], ASSASSIN], {}))
    spymaster, operative = results[PEOPLE[RED_SPY].name], results[PEOPLE[RED_OP].name]
    assert spymaster.tallies == {"clues": 1, "words_found": 2}
    assert (spymaster.highlight, spymaster.merit) == ("ZEPPELIN → BANK, RIVER", 2)
    assert operative.tallies == {"guesses": 3, "right_guesses": 2, "assassins": 1}
    assert not results[FIRST.name].tallies


def test_solo_has_its_own_board_and_walking_out_forfeits():
    seating = {seat: who for seat, who in PEOPLE.items() if seat.team == "red"}
    assert scorecard(played(WIN, {}, seating, mode="solo")).board.key == "solo"
    assert by_name(played(WIN, {}, seating, mode="solo"))[FIRST.name].score == 1
    assert by_name(played(LOSS, {1: None}, seating, mode="solo"))["P3"].score == SOLO_LOSS_SCORE


@pytest.mark.parametrize("abandoned", [False, True])
def test_a_match_that_was_cut_short_does_not_count(abandoned):
    state, _ = played(RED[:3], {}).after(Stopped(abandoned=abandoned), 0)
    assert scorecard(state) is None
