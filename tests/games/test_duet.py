from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from games.codenames.actions import GiveClue, GuessWord, Pass
from games.codenames.view import GridStage
from games.core import Refused
from games.duet.rules import DUET
from games.duet.setup import DuetOptions, deal
from games.seats import Person, Seat
from players.duet.player import as_operative

SUN, MOON = Seat("sun", "spymaster"), Seat("moon", "spymaster")
SETUP = deal(DuetOptions(), Random(4)).model_copy(update={"first": "sun"})
CLUE = GiveClue(word="zeppelin", number=1)
A, B, X = "agent", "bystander", "assassin"


def words(sun, moon):
    return [w for w in SETUP.key if SETUP.key[w] in sun and SETUP.moon_key[w] in moon]


def play(*actions, state=None, seat=None, **options):
    seating = {SUN: Person(id=1, name="S"), MOON: Person(id=2, name="M")}
    state = state or DUET.begin(SETUP, DuetOptions(**options), seating)
    for action in actions:
        move = GuessWord(word=action) if isinstance(action, str) else action
        state, _ = DUET.apply(state, seat or min(DUET.due(state)), move)
    return state


def out_of_turns(**options):
    state = play(timer="enforced", **options)
    while state.stage is not GridStage.SUDDEN_DEATH:
        state, _ = DUET.expire(replace(state, lapses=0))
    return state


def test_the_keys_overlap_as_the_rules_say():
    pairs = Counter(zip(SETUP.key.values(), SETUP.moon_key.values(), strict=True))
    table = [[pairs[sun, moon] for moon in (A, B, X)] for sun in (A, B, X)]
    assert table == [[3, 5, 1], [5, 7, 1], [1, 1, 1]]


def test_a_guess_is_judged_by_the_givers_key_and_there_is_no_cap():
    state = play(CLUE, *words([A], [X]), *words([A], [B]))
    assert len(state.covered) == 6 and state.stage is GridStage.GUESS


@pytest.mark.parametrize("ending", [Pass(), words([B], [B])[0]])
def test_a_turn_costs_one_token_however_it_ends(ending):
    state = play(CLUE, words([A], [B])[0], ending)
    assert (DUET.view(state, None).turns_left, state.team) == (8, "moon")


def test_a_bystander_is_marked_for_one_direction_only():
    word, blank = words([B], [A])[0], words([B], [B])[0]
    assert play(CLUE, word, CLUE, word).covered == {word: A}
    with pytest.raises(Refused, match="partner's key"):
        play(CLUE, word, CLUE, blank, CLUE, word)
    assert play(CLUE, blank, CLUE, blank).covered == {blank: B}


def test_a_finished_side_gives_no_more_clues_and_the_last_agent_wins():
    state = play(CLUE, *words([A], [A, B, X]), CLUE, words([B], [B])[0])
    assert DUET.due(state) == {MOON}
    outcome = play(CLUE, *words([B, X], [A]), state=state).outcome
    assert outcome.winners == {"sun", "moon"} and outcome.scores["sun"] == 15 + 6


def test_an_assassin_loses_even_as_the_other_keys_last_agent():
    (trap,) = words([X], [A])
    state = play(CLUE, *words([A], [A, B, X]), CLUE, *words([B], [A]), Pass())
    state = play(CLUE, trap, state=replace(state, team="sun"))
    assert state.outcome.reason == "assassin" and not state.outcome.winners


def test_sudden_death_takes_guesses_in_any_order_and_any_miss_loses():
    state = out_of_turns(turns=10)
    assert state.turns_used == 10 and DUET.due(state) == {SUN, MOON}
    for action in (CLUE, Pass()):
        with pytest.raises(Refused):
            play(action, state=state)
    state = play(*words([B, X], [A]), state=state, seat=SUN)
    assert play(words([B], [B])[0], state=state, seat=MOON).outcome.reason == "bystander"
    assert play(*words([A], [A, B, X]), state=state, seat=MOON).outcome.winners


def test_a_bot_guesses_and_talks_without_its_own_key():
    view = DUET.view(play(CLUE), MOON)
    assert view.key == SETUP.moon_key
    assert as_operative(view) == as_operative(replace(view, key=None, intents={}))


def test_a_game_that_nobody_plays_is_abandoned_and_does_not_count():
    state = play(timer="enforced")
    for _ in range(4):
        state, _ = DUET.expire(state)
    assert not state.outcome.counts
