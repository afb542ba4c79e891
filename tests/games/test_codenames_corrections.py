"""A clue can be taken back, and the team gains neither a second clue nor time."""

from dataclasses import replace

import pytest

from games.codenames.actions import GiveClue, Point, Say, StopPointing, TakeBackClue
from games.codenames.rules import CODENAMES
from games.codenames.tallies import stats
from games.codenames.view import GridStage
from games.core import Refused
from games.duet.rules import DUET
from games.scoring import Tally
from tests.games import test_duet as duet
from tests.games.test_codenames_rules import clue, play
from tests.positions import BLUE_SPY, BYSTANDERS, HOOT, PEOPLE, RED, RED_OP, RED_SPY, opening

SOLO = {seat: who for seat, who in PEOPLE.items() if seat.team == "red"}
WITH_A_BOT = {RED_SPY: PEOPLE[RED_SPY], RED_OP: HOOT}


def take_back(state):
    return play(state, TakeBackClue(), seat=RED_SPY)


def test_the_turn_begins_again_in_a_new_phase():
    before = play(opening(), clue(2, "zepplein"), Point(word=RED[0]), Say(message="eh?"))
    state = take_back(before)
    assert (state.stage, state.team, state.phase) == (GridStage.CLUE, "red", before.phase + 1)
    assert not (state.turns or state.intents or state.pointing or state.discussion)


@pytest.mark.parametrize(
    ("moves", "seat", "reason"),
    [
        ([], RED_SPY, "no clue"),
        ([clue(2), RED[0]], RED_SPY, "has been a guess"),
        ([clue(2), BYSTANDERS[0]], RED_SPY, "Only the spymaster"),
        ([clue(2)], BLUE_SPY, "Only the spymaster"),
        ([clue(2)], RED_OP, "Only the spymaster"),
    ],
)
def test_only_its_giver_takes_a_clue_back_before_a_guess(moves, seat, reason):
    with pytest.raises(Refused, match=reason):
        play(play(opening(), *moves), TakeBackClue(), seat=seat)


def test_a_clue_is_taken_back_once_a_turn():
    state = play(take_back(play(opening(SOLO, mode="solo"), clue(2))), clue(3))
    with pytest.raises(Refused, match="once a turn"):
        take_back(state)
    assert take_back(play(state, BYSTANDERS[0], clue(1, "sonnet"))).stage is GridStage.CLUE


def test_people_who_have_seen_a_clue_get_only_its_correction():
    state = take_back(play(opening(SOLO, mode="solo"), clue(2, "zepplein")))
    assert play(state, clue(3, "Zeppelin")).turns[-1].label == "ZEPPELIN 3"
    with pytest.raises(Refused, match="second clue"):
        play(state, clue(2, "sonnet"))


def test_bots_take_any_word_until_they_have_shown_their_picks():
    state = play(opening(WITH_A_BOT, mode="solo"), clue(2))
    assert play(take_back(state), clue(2, "sonnet")).turns[-1].clue == "sonnet"
    spoken = play(state, Say(message="", confidence={RED[0]: 9}))
    with pytest.raises(Refused, match="second clue"):
        play(take_back(spoken), clue(2, "sonnet"))


def test_a_bot_that_takes_over_gives_no_second_clue():
    state = take_back(play(opening(), clue(2)))
    state, _ = CODENAMES.reseated(replace(state, seating=PEOPLE | {RED_SPY: HOOT}))
    assert (state.stage, state.turns[-1].label) == (GridStage.GUESS, "ZEPPELIN 2")


def test_one_countdown_runs_from_the_clue_to_the_first_guess():
    given = play(opening(timer="enforced"), clue(2))
    withdrawn = take_back(given)
    corrected = play(withdrawn, clue(3))
    assert len({CODENAMES.time_limit(state) for state in (given, withdrawn, corrected)}) == 1
    assert CODENAMES.time_limit(play(corrected, RED[0])) != CODENAMES.time_limit(given)
    late, _ = CODENAMES.expire(withdrawn)
    assert (late.team, late.taken_back) == ("blue", None)


def test_bots_leave_time_to_notice_a_slip_and_no_more():
    def pause(state):
        return CODENAMES.bot_pause(CODENAMES.view(state, RED_OP), Say(message=""), 1.5)

    state = play(opening(WITH_A_BOT, mode="solo"), clue(2))
    assert pause(state) == 6
    assert pause(play(state, Say(message=""))) == pause(play(take_back(state), clue(3))) == 1.5
    assert pause(play(opening(WITH_A_BOT | {RED_SPY: HOOT}, mode="solo"), clue(2))) == 1.5


def test_a_clue_that_was_taken_back_is_not_counted():
    state, events = opening(), []
    for move in (clue(2), TakeBackClue(), clue(3)):
        state, new = CODENAMES.apply(state, RED_SPY, move)
        events += new
    assert list(stats(events)).count(Tally(PEOPLE[RED_SPY], "clues")) == 1


def test_duet_takes_back_clues_and_points_at_no_cost():
    pointed = duet.play(duet.CLUE, Point(word=next(iter(duet.SETUP.key))))
    assert not duet.play(StopPointing(), state=pointed).pointing
    with pytest.raises(Refused, match="Only the spymaster"):
        duet.play(TakeBackClue(), state=pointed, seat=duet.MOON)
    state = duet.play(TakeBackClue(), state=pointed, seat=duet.SUN)
    assert (DUET.due(state), state.turns_used) == ({duet.SUN}, 0)
    with pytest.raises(Refused, match="second clue"):
        DUET.referee(state, duet.SUN, GiveClue(word="sonnet", number=1))
