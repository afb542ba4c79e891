import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.core import Refused
from players.local.encoder import Encoder
from players.local.glossary import load_glossary
from players.local.taboo import TabooSense

ENGLISH, ITALIAN = TabooSense(None, "en"), TabooSense(None, "it")


def ranking(clues, wrong=(), count=10, sense=ENGLISH):
    return [word for word, _ in sense.guesses(clues, wrong, count)]


@pytest.mark.parametrize(
    ("clues", "target"),
    [
        (["huge grey animal with tusks"], "elephant"),
        (["you unlock a door with it"], "key"),
        (["a hot drink", "made from roasted beans"], "coffee"),
        (["cold dessert in a cone"], "ice cream"),
        (["a mountian that errupts lava"], "volcano"),
    ],
)
def test_plain_clues_are_understood_without_a_download(clues, target):
    assert target in ranking(clues, count=5)


def test_italian_clues_are_understood():
    assert "cane" in ranking(["abbaia e porta il guinzaglio"], count=5, sense=ITALIAN)


def test_a_second_clue_makes_it_surer():
    vague = dict(ENGLISH.guesses(["a fruit"], count=100))
    sharp = dict(ENGLISH.guesses(["a fruit", "long and yellow, monkeys peel it"]))
    assert sharp["banana"] > 3 * vague["banana"]


def test_wrong_guesses_and_their_forms_never_come_back():
    clues = ["small rodent that squeaks and likes cheese"]
    assert "mouse" in ranking(clues)
    assert not {"mouse", "mice", "rat", "rats"} & set(ranking(clues, ["MICE", "rats"], 50))


def test_no_guess_is_a_word_of_the_clues():
    guessed = set(ranking(["children playing", "with snow and balls"], count=60))
    assert not guessed & {"child", "children", "play", "playing", "snow", "ball"}


@pytest.mark.parametrize("reaction", ["lol no", "um hang on", "ugh this is hard"])
def test_a_reaction_changes_no_guess(reaction):
    assert ranking(["it barks", reaction], ["wolf"]) == ranking(["it barks"], ["wolf"])


def test_close_favours_words_like_the_guess():
    def chance(remark):
        return dict(ENGLISH.guesses(["a musical instrument", remark], ["trumpet"], 100))["trombone"]

    assert chance("so close") > 1.5 * chance("no")


@pytest.mark.parametrize(
    ("clue", "wrong", "remark", "target"),
    [
        ("you take it everywhere", "phone", "the longer word", "telephone"),
        ("you take it everywhere", "notebook", "shorter word", "note"),
        ("how you feel on holiday", "happy", "make it a noun", "happiness"),
    ],
)
def test_a_reaction_can_ask_for_another_spelling(clue, wrong, remark, target):
    def chance(said):
        return dict(ENGLISH.guesses([clue, said], [wrong], 100)).get(target, 0)

    assert chance(remark) > 3 * chance("no")


@pytest.mark.parametrize("gap", ["___", "blank", "…", "..."])
def test_a_gap_may_be_written_or_spoken(gap):
    assert ranking([f"An {gap} a day keeps the doctor away"])[0] == "apple"


def test_it_does_not_run_out_of_guesses():
    wrong = []
    for _ in range(6):
        wrong += ranking(["a colour"], wrong, 60)
    assert len(set(wrong)) == 360


def test_nonsense_gets_guesses_but_no_confidence():
    guesses = ENGLISH.guesses(["qzxv 🙂"])
    assert len(guesses) == 10
    assert guesses[0][1] < 0.01


@settings(max_examples=30, deadline=None)
@given(st.lists(st.text(max_size=30) | st.sampled_from(["the", "red fruit", "… !"]), max_size=3))
def test_any_text_gives_distinct_guesses_with_falling_chances(clues):
    words, chances = zip(*ENGLISH.guesses(clues), strict=True)
    assert len(set(words)) == 10
    assert list(chances) == sorted(chances, reverse=True)
    assert 0 < sum(chances) <= 1


@pytest.mark.parametrize("language", ["en", "it"])
def test_the_vocabulary_is_large_and_polite(language):
    glossary = load_glossary(language)
    vocabulary = set(glossary.words[: glossary.guessable])
    assert len(vocabulary) >= 10_000
    assert not vocabulary & {"shit", "bitch", "porn", "oral sex", "cazzo", "merda"}


def test_the_encoder_is_heeded_when_there_is_one(monkeypatch, tmp_path):
    """A stand-in encoder reads every clue as the definition of PIANO."""
    glossary = load_glossary("en")
    first = np.array(glossary.senses(glossary.entries["piano"])[:1])
    sense = glossary.encodings.senses.units(first)[0]
    vector = np.linalg.lstsq(glossary.encodings.axes[:-1].T, sense, rcond=None)[0]
    monkeypatch.setattr(Encoder, "is_ready", lambda self: True)
    monkeypatch.setattr(Encoder, "encode", lambda self, text: vector / np.linalg.norm(vector))
    assert "piano" not in ranking(["heavy wooden object"])
    assert "piano" in ranking(
        ["heavy wooden object"], sense=TabooSense(tmp_path, "en", language_model=False)
    )


def test_it_plays_on_when_the_encoder_cannot_be_had(monkeypatch, tmp_path):
    monkeypatch.setattr(Encoder, "is_ready", lambda self: False)
    clues = ["it barks"]
    assert TabooSense(tmp_path, "en", language_model=False).guesses(clues) == ENGLISH.guesses(clues)


def test_guessing_opens_no_deck():
    script = """
import sys
opened = []
sys.addaudithook(lambda event, details: event == "open" and opened.append(str(details[0])))
from players.local.taboo import TabooSense
TabooSense(None, "en").guesses(["it barks"])
assert any(path.endswith("rankers.npz") for path in opened)
assert not [path for path in opened if "decks" in path]
"""
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(__file__).parents[3])


def test_another_language_is_refused_by_name():
    with pytest.raises(Refused, match="not in nl"):
        TabooSense(None, "nl").guesses(["hallo"])
