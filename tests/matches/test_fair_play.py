"""What a passer-by, an accomplice or a sore loser can and cannot do to a Codenames result."""

import pytest

from games.codenames.actions import GiveClue, GuessWord, Pass, Point, Say
from games.codenames.moves import SOLO_LOSS_SCORE
from games.codenames.rules import CODENAMES
from games.codenames.setup import CodenamesOptions
from games.core import ABANDONED, Refused
from games.seats import Bot, Person, Seat, seat_of
from matches import seating
from matches.credit import scorecard
from matches.entries import Conceded, Configured, Dealt, Played, Seated, Stopped
from matches.fair_play import Offence, check_team_changes, just_replaced, penalties, regulars
from matches.state import MATCH_LIFETIME, MatchState
from tests.positions import (
    ASSASSIN,
    BLUE,
    BLUE_OP,
    BLUE_SPY,
    BYSTANDERS,
    HOOT,
    PEOPLE,
    RED,
    RED_OP,
    RED_OP_2,
    RED_SPY,
    SETUP,
)

EVE, ALONE = Person(id=20, name="Eve"), PEOPLE[RED_OP]
RED_LATE, BLUE_LATE = Seat("red", "operative", 2), Seat("blue", "operative", 1)
SOLO = {RED_SPY: HOOT, RED_OP: ALONE}
AGAINST_BOTS = {**SOLO, BLUE_SPY: Bot(name="Pip"), BLUE_OP: Bot(name="Bao")}
BOT_SPYMASTER = {**PEOPLE, BLUE_SPY: HOOT}


class Script:
    def __init__(self, seats=PEOPLE, **options):
        self.state, self.now = MatchState.replay(CODENAMES), 0
        self.add(Configured(options=CodenamesOptions(timer="off", **options)))
        self.add(Dealt(seating=tuple(seats.items()), setup=SETUP))

    def add(self, entry):
        self.state, _ = self.state.after(entry, self.now)
        return self

    def play(self, seat, action):
        return self.add(Played(seat=seat, action=action))

    def clue(self):
        (spymaster,) = self.state.due
        return self.play(spymaster, GiveClue(word="zeppelin", number=None))

    def guess(self, *words, seat=None):
        for word in words:
            self.play(seat or min(self.state.due), GuessWord(word=word))
        return self

    def turn(self, *words):
        return self.clue().guess(*words).play(min(self.state.due), Pass())

    def sit(self, seat, who):
        others = seating.remove(
            self.state.seating, seat_of(self.state.seating, getattr(who, "id", 0))
        )
        return self.add(Seated(seating=tuple({**others, seat: who}.items())))

    def stop(self, *by):
        return self.add(Stopped(by=by))

    def walk_away(self):
        self.now += MATCH_LIFETIME
        return self.add(Stopped(abandoned=True))

    @property
    def results(self):
        card = scorecard(self.state)
        return {result.name: result.won for result in card.results} if card else {}

    @property
    def idle(self):
        return list(self.state.idle(self.now).values())


def behind(seats):
    """Red has 8 agents to find and Blue 4. It is Red's turn to guess."""
    return Script(seats).turn(RED[0]).turn(*BLUE[:4]).clue()


@pytest.mark.parametrize("found", [0, 4])
def test_a_passer_by_who_guesses_the_assassin_loses_alone(found):
    match = Script().clue().guess(*RED[:found]).sit(RED_LATE, EVE).guess(ASSASSIN, seat=RED_LATE)
    assert match.results == {"Eve": False}
    assert penalties(match.state).spoilers == {EVE: Offence.THREW}


def test_so_does_one_who_covers_the_other_teams_last_agent():
    match = Script().turn(*RED[:8]).turn(*BLUE[:7]).clue().sit(RED_LATE, EVE)
    assert match.guess(BLUE[7], seat=RED_LATE).results == {"Eve": False}


def test_so_does_one_who_wastes_turns_and_slips_away():
    match = Script().clue().guess(*RED[:4]).sit(RED_LATE, EVE)
    match.guess(BYSTANDERS[0], seat=RED_LATE).turn(BLUE[0]).clue().guess(BLUE[1], seat=RED_LATE)
    match.add(Seated(seating=tuple(PEOPLE.items()))).clue().guess(*BLUE[2:])
    assert match.results == {"Eve": False}


def test_an_accomplice_who_throws_it_for_the_bots_wins_nobody_anything():
    match = Script(AGAINST_BOTS).turn(RED[0]).clue().sit(BLUE_LATE, EVE)
    assert match.guess(ASSASSIN, seat=BLUE_LATE).results == {"Eve": False}


def test_spoiling_a_match_does_not_save_a_side_that_was_far_behind():
    match = behind(PEOPLE).sit(RED_LATE, EVE).guess(ASSASSIN, seat=RED_LATE)
    assert match.results == dict.fromkeys(["P1", "P2", "P3", "Eve"], False)


def test_nor_does_throwing_it_for_bots_that_were_far_ahead():
    match = behind(AGAINST_BOTS).guess(BYSTANDERS[0]).clue().sit(BLUE_LATE, EVE)
    assert match.guess(ASSASSIN, seat=BLUE_LATE).results == {"P2": False, "Eve": False}


def test_a_real_latecomer_leaves_the_match_ranked_and_shares_its_result():
    match = Script().clue().guess(RED[0]).sit(RED_LATE, EVE).guess(BYSTANDERS[0], seat=RED_LATE)
    results = match.turn(BLUE[0]).clue().guess(*RED[1:], seat=RED_LATE).results
    assert results == {"P1": True, "P2": True, "P3": True, "Eve": True, "P4": False, "P5": False}


def test_a_latecomer_who_has_played_most_of_it_may_blunder_like_anyone():
    match = Script().clue().sit(RED_LATE, EVE).guess(*RED[:7], seat=RED_LATE)
    assert EVE.id in regulars(match.state)
    assert match.guess(ASSASSIN, seat=RED_LATE).results["P4"]


def test_a_late_move_shares_the_loss_and_a_late_spectator_does_not():
    def results(*eves_words):
        match = Script().turn(RED[0]).turn(*BLUE[:7]).clue().sit(RED_LATE, EVE)
        return match.guess(*eves_words, seat=RED_LATE).guess(BLUE[7]).results

    assert results(RED[1])["Eve"] is False and "Eve" not in results()


def test_reading_the_key_and_leaving_unranks_the_match_at_once():
    match = Script(BOT_SPYMASTER).clue().sit(BLUE_SPY, EVE)
    assert not penalties(match.state).spoilers
    match.sit(BLUE_SPY, HOOT)
    assert penalties(match.state).spoilers == {EVE: Offence.SAW_KEY}
    assert match.guess(*RED).results == {}


def test_so_does_sitting_with_the_key_and_never_giving_a_clue():
    match = Script(BOT_SPYMASTER).clue().sit(BLUE_SPY, EVE).guess(*RED)
    assert match.results == {}


def test_a_latecomer_may_take_over_as_spymaster_and_drop_out_for_a_moment():
    match = Script(BOT_SPYMASTER).turn(RED[0]).sit(BLUE_SPY, EVE).turn(BLUE[0])
    match.sit(BLUE_SPY, HOOT).clue().sit(BLUE_SPY, EVE).guess(*RED[1:])
    assert match.results["P2"] and match.results["Eve"] is False


def test_a_spymaster_who_was_dealt_in_may_leave():
    assert Script().clue().sit(BLUE_SPY, HOOT).guess(*RED).results["P2"]


def test_a_player_cannot_unrank_their_own_match_with_a_look_at_the_key():
    match = Script(AGAINST_BOTS).turn(RED[0])
    match.add(Seated(seating=tuple({**AGAINST_BOTS, RED_SPY: ALONE, RED_OP: HOOT}.items())))
    match.add(Seated(seating=tuple({**AGAINST_BOTS, RED_OP: Bot(name="Moss")}.items())))
    assert match.clue().guess(*BLUE).results == {"P2": False}


@pytest.mark.parametrize(
    "give_up",
    [
        lambda match: match.stop(RED_OP),
        Script.walk_away,
        lambda match: match.sit(RED_OP, Bot(name="Moss")).stop(RED_OP),
    ],
)
def test_giving_up_to_bots_that_are_ahead_is_a_loss(give_up):
    results = give_up(behind(AGAINST_BOTS)).results
    assert results == {"P2": False, "Pip": True, "Bao": True}


def test_giving_up_is_free_when_ahead_or_in_the_opening():
    assert Script(AGAINST_BOTS).clue().stop(RED_OP).results == {}
    assert Script(AGAINST_BOTS).clue().guess(*RED[:3]).stop(RED_OP).results == {}
    assert Script(AGAINST_BOTS).clue().guess(*RED[:3]).walk_away().results == {}


@pytest.mark.parametrize("by", [(RED_OP, BLUE_OP), (), (BLUE_OP,)])
def test_a_stop_that_is_agreed_or_that_others_make_costs_the_side_behind_nothing(by):
    assert behind(PEOPLE).stop(*by).results == {}


def test_only_the_side_that_kept_the_match_waiting_loses_it_when_it_is_abandoned():
    assert behind(PEOPLE).walk_away().results == dict.fromkeys(["P1", "P2", "P3"], False)
    assert behind(PEOPLE).guess(BYSTANDERS[0]).walk_away().results == {}


def test_a_vacant_seat_on_the_other_side_excuses_a_stop():
    match = behind(PEOPLE).sit(BLUE_SPY, Bot(name="Hoot", vacant=True))
    assert match.stop(RED_OP).results == {}


def test_a_slow_solo_game_cannot_be_kept_out_of_the_average():
    def score(match):
        return next(r.score for r in scorecard(match.state).results if r.name == ALONE.name)

    def slow():
        return Script(SOLO, mode="solo").clue().guess(BYSTANDERS[0]).clue().guess(BYSTANDERS[1])

    assert score(slow().stop(RED_OP)) == score(slow().clue().walk_away()) == SOLO_LOSS_SCORE
    assert score(slow().sit(RED_OP, Bot(name="Moss")).clue().guess(*RED)) == 3


@pytest.mark.parametrize(
    "stall",
    [
        lambda match: match.play(RED_OP, Point(word=RED[0])),
        lambda match: match.play(RED_OP, Say(message="hmm")),
        lambda match: match.sit(RED_OP, Bot(name="Moss")).sit(RED_OP, ALONE),
    ],
)
def test_nothing_but_a_move_keeps_a_match_alive(stall):
    match = Script(AGAINST_BOTS).clue()
    ends_at = match.state.abandoned_at
    for _ in range(2):
        match.now += 170
        stall(match)
    assert match.idle == [ALONE] and match.state.abandoned_at == ends_at
    assert match.walk_away().state.outcome == ABANDONED


def test_a_teammate_who_points_while_another_guesses_is_never_idle():
    match = Script().clue()
    for word in RED[:5]:
        match.now += 100
        match.play(RED_OP_2, Point(word=word)).guess(word)
        assert not match.idle


def test_conceding_from_behind_is_a_win_for_the_other_team():
    match = behind(PEOPLE).add(Conceded(winner="blue"))
    assert match.results == {"P1": False, "P2": False, "P3": False, "P4": True, "P5": True}
    assert not scorecard(match.state).thrown


def test_conceding_at_once_or_from_ahead_wins_nobody_anything():
    assert Script().add(Conceded(winner="blue")).results == dict.fromkeys(["P1", "P2", "P3"], False)
    assert behind(PEOPLE).add(Conceded(winner="red")).results == {"P4": False, "P5": False}


def test_conceding_a_close_match_counts_as_throwing_it():
    match = Script().turn(RED[0]).turn(BLUE[0]).clue().add(Conceded(winner="blue"))
    assert match.results["P4"] and scorecard(match.state).thrown


def test_someone_who_changes_team_to_throw_the_match_is_still_a_newcomer():
    match = Script().clue().sit(BLUE_LATE, EVE).guess(*RED[:4]).sit(RED_LATE, EVE)
    assert match.guess(ASSASSIN, seat=RED_LATE).results == {"Eve": False}


def test_changing_to_the_winning_team_late_wins_nothing():
    match = Script().clue().sit(BLUE_LATE, EVE).guess(*RED[:8]).sit(RED_LATE, EVE)
    assert "Eve" not in match.guess(RED[8]).results


def test_in_a_ranked_match_a_move_ties_a_newcomer_to_their_team():
    def change_after_a_move(**options):
        match = Script(**options).clue().sit(RED_LATE, EVE).guess(RED[0], seat=RED_LATE)
        check_team_changes(match.state, {**PEOPLE, BLUE_LATE: EVE})

    change_after_a_move(casual=True)
    with pytest.raises(Refused, match="played for one team"):
        change_after_a_move()


def test_someone_whom_a_bot_replaces_keeps_a_say_for_a_few_moves_only():
    match = Script().turn(RED[0]).turn(*BLUE[:4])
    match.sit(RED_OP_2, Bot(name="Pip", covering=PEOPLE[RED_OP_2]))
    assert just_replaced(match.turn(RED[1]).state) == {RED_OP_2: PEOPLE[RED_OP_2]}
    assert just_replaced(match.turn(BLUE[4]).turn(RED[2]).state) == {}
