from dataclasses import replace
from random import Random
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.codenames.referee import Verdict, judge_clue
from games.codenames.rules import CODENAMES
from games.core import Level
from games.packs import load_pack
from games.wordforms import relate
from players.codenames.builtin.clues import Position, best_clue
from players.codenames.builtin.strategy import BuiltInSpymaster
from players.local import LANGUAGES
from players.local.listener import load_listener
from tests.positions import RED, RED_SPY, opening


def clue_for(position, level=Level.HARD, language="en"):
    return best_clue(load_listener(language), position, level, Random(0))


def dealt(seed, own=9, opponent=8, language="en"):
    words = Random(seed).sample(load_pack(language).words, 25)
    return Position(words[:own], words[9 : 9 + opponent], words[17:24], words[24:])


@settings(max_examples=30)
@given(st.integers(), st.integers(1, 9), st.sampled_from(Level), st.sampled_from(LANGUAGES))
def test_every_clue_is_legal_and_meant_for_own_words(seed, own, level, language):
    position = dealt(seed, own, language=language)
    clue = clue_for(position, level, language)
    assert judge_clue(clue.word, position.board, language).verdict is Verdict.LEGAL
    assert clue.targets
    assert set(clue.targets) <= set(position.own)


def test_it_joins_words_that_belong_together():
    position = Position(["piano", "flute", "drum", "tax"], ["whale"], ["brick"], ["lemon"])
    assert set(clue_for(position, Level.NORMAL).targets) == {"piano", "flute", "drum"}


def test_it_steers_clear_of_the_assassin():
    position = Position(["chest", "gold"], ["whale"], ["brick"], ["bank"])
    for _ in range(5):
        clue = clue_for(position)
        assert clue.word != "treasure"
        assert load_listener("en").probabilities(clue.word, position.board)["bank"] < 0.03
        position = replace(position, used=[*position.used, clue.word])


def test_it_never_repeats_a_clue_or_a_form_of_one():
    position = Position(["piano"], ["whale"], ["brick"], ["lemon"], used=["Keyboards", "musical"])
    for _ in range(12):
        word = clue_for(position).word
        assert not any(relate(word, earlier, "en") for earlier in position.used)
        position = replace(position, used=[*position.used, word])


@pytest.mark.parametrize("own", [["🐙", "zxqvk"], ["猫"], ["zxqvk", "piano"]])
def test_there_is_a_clue_even_for_words_it_cannot_read(own):
    clue = clue_for(Position(own, [], [], ["🦊"]))
    assert clue.word.isalpha()
    assert clue.targets == (own[-1] if "piano" in own else own[0],)


def test_it_builds_no_clue_on_a_word_that_it_only_guesses_at():
    position = Position(["skyfig", "piano"], ["whale"], ["brick"], ["lemon"])
    assert load_listener("en").lookup.blend("skyfig")
    assert clue_for(position).targets == ("piano",)


def test_its_last_unknown_word_is_clued_as_odd_and_found():
    position = Position(["skyfig"], ["whale"], ["brick"], ["lemon"])
    clue = clue_for(position)
    assert (clue.word, clue.targets) == ("obscure", ("skyfig",))
    assert load_listener("en").probabilities(clue.word, position.board)["skyfig"] > 0.8
    assert clue_for(replace(position, assassin=["zxqvk"])).word != "obscure"


@pytest.mark.parametrize("name", ["skyrim", "thanos", "chatgpt", "totoro"])
def test_it_clues_a_name_by_a_word_that_describes_it(name):
    position = Position([name], ["cloud"], ["wheel"], ["lemon"])
    assert load_listener("en").reason(clue_for(position).word, name)


def mean_number(level=Level.HARD, **counts):
    return fmean(len(clue_for(dealt(seed, **counts), level).targets) for seed in range(16))


def test_it_is_bolder_when_behind():
    assert mean_number(own=5, opponent=1) > mean_number(own=5, opponent=8) + 0.3


def test_easy_clues_are_more_modest():
    assert 1 < mean_number(Level.EASY) < mean_number(Level.NORMAL) <= mean_number(Level.HARD)


async def test_the_same_view_gets_the_same_clue_and_a_rejected_one_is_dropped():
    view = CODENAMES.view(opening(), RED_SPY)
    clue = await BuiltInSpymaster().act(view)
    assert clue == await BuiltInSpymaster().act(view)
    assert clue.number == len(clue.targets)
    assert set(clue.targets) <= set(RED)
    assert (await BuiltInSpymaster().act(replace(view, rejected=(clue.word,)))).word != clue.word
