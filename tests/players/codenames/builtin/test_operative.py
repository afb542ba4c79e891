from dataclasses import replace
from itertools import combinations
from math import prod

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.codenames.actions import GiveClue, GuessWord, Pass
from games.codenames.rules import CODENAMES
from games.codenames.view import GridStage
from games.core import Level
from games.seats import Bot, Seat
from players.codenames.builtin.beliefs import believe, membership
from players.codenames.builtin.opinion import form_opinion
from players.codenames.builtin.strategy import BuiltInOperative
from players.codenames.strategy import Occasion
from players.codenames.team import decide
from players.local.listener import load_listener
from players.personas import Temperament
from tests.positions import BLUE_OP, BLUE_SPY, PEOPLE, RED_OP, RED_SPY, opening

BOTS = {
    Seat("red", "operative", number): Bot(name=name)
    for number, name in enumerate(("Hoot", "Vesper", "Inky", "Rory", "Moss"), start=1)
}
HOOT = next(iter(BOTS))


def play(*moves, **options):
    state = opening(PEOPLE | BOTS, **options)
    for seat, action in moves:
        state, _ = CODENAMES.apply(state, seat, action)
    return state


def clue(word, number, seat=RED_SPY):
    return seat, GiveClue(word=word, number=number)


async def advice(state, seat=HOOT, occasion=Occasion.OPENING):
    return await BuiltInOperative().advise(CODENAMES.view(state, seat), occasion)


async def guesses(state):
    """What the team's protocol makes of one opinion."""
    say, made = await advice(state), []
    while (view := CODENAMES.view(state, HOOT)).stage is GridStage.GUESS:
        move = decide(view, [say])
        made += [move.word] if isinstance(move, GuessWord) else []
        state, _ = CODENAMES.apply(state, RED_OP, move)
    return made


UNFINISHED_FRUIT = (
    clue("fruit", 2),
    (RED_OP, GuessWord(word="apple")),
    (RED_OP, Pass()),
    clue("android", 1, BLUE_SPY),
    (BLUE_OP, GuessWord(word="robot")),
    (BLUE_OP, Pass()),
    clue("stripes", 1),
)


async def test_it_guesses_what_fits_and_leaves_the_extra_guess():
    assert sorted(await guesses(play(clue("fruit", 2)))) == ["apple", "lemon"]


async def test_a_close_runner_up_does_not_get_the_extra_guess():
    assert len(await guesses(play(clue("fruit", 1)))) == 1


async def test_it_passes_when_the_good_words_are_gone():
    state = play(clue("stripes", 2), (RED_OP, GuessWord(word="tiger")), mode="solo")
    assert "tiger" not in (await advice(state)).confidence
    assert await guesses(state) == []


async def test_it_spends_the_extra_guess_on_an_unfinished_clue():
    state = play(*UNFINISHED_FRUIT)
    assert await guesses(state) == ["tiger", "lemon"]
    assert "FRUIT" in (await advice(state)).message


async def test_easy_forgets_earlier_clues():
    assert await guesses(play(*UNFINISHED_FRUIT, level=Level.EASY)) == ["tiger"]


async def test_zero_marks_a_word_to_avoid():
    confidence = (await advice(play(clue("venom", 0)))).confidence
    assert min(confidence, key=confidence.get) == "snake"


async def test_unlimited_takes_what_fits_and_stops():
    assert sorted(await guesses(play(clue("fruit", None)))) == ["apple", "lemon"]


def test_it_accepts_worse_odds_when_about_to_lose():
    view = CODENAMES.view(play(clue("fruit", 2)), HOOT)
    behind, ahead = (
        believe(load_listener("en"), replace(view, agents_left={"red": 4, "blue": theirs}))
        for theirs in (1, 8)
    )
    assert behind.break_even < ahead.break_even


@pytest.mark.parametrize("temperament", Temperament)
@pytest.mark.parametrize("number", [None, 1, 2])
def test_it_goes_on_while_it_can_still_win_before_the_opponents(number, temperament):
    view = CODENAMES.view(play(clue("stripes", number)), HOOT)
    view = replace(view, agents_left={"red": 2, "blue": 1})
    picks = form_opinion(view, believe(load_listener("en"), view), temperament).picks
    assert len(picks) == 2 and picks[0] == "tiger"


def test_the_careful_trust_a_word_less_than_the_bold():
    view = CODENAMES.view(play(clue("animal", 2)), HOOT)
    beliefs = believe(load_listener("en"), view)
    bold, careful = (form_opinion(view, beliefs, Temperament(t)) for t in ("bold", "careful"))
    assert careful.confidence["whale"] < bold.confidence["whale"]


@given(st.lists(st.floats(-6, 6), min_size=1, max_size=7), st.integers(1, 7))
def test_membership_matches_counting_every_set(pulls, size):
    odds = np.exp(pulls)
    sets = {s: prod(odds[list(s)]) for s in combinations(range(len(odds)), min(size, len(odds)))}
    counted = [sum(w for s, w in sets.items() if at in s) for at in range(len(odds))]
    assert membership(odds, size) == pytest.approx(np.array(counted) / sum(sets.values()))


@pytest.mark.parametrize("word", ["stripes", "winter", "music", "ocean", "metal", "night"])
def test_a_clue_for_the_last_agent_never_wipes_out_an_unfinished_one(word):
    view = CODENAMES.view(play(*UNFINISHED_FRUIT[:-1], clue(word, 1)), HOOT)
    view = replace(view, agents_left={**view.agents_left, "red": 1})
    beliefs = believe(load_listener("en"), view)
    assert beliefs.ours["lemon"] > beliefs.meant["lemon"] + 0.1
