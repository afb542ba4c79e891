"""What doubt does to a ruling."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.voice.speech import Word
from cogs.taboo.voice_hearing import as_clue, as_guess
from games.taboo.actions import MAX_CLUE, MAX_GUESS
from games.taboo.buzzer import buzz
from games.taboo.cards import Card
from tests.bot.voice.stand_ins import Heard, heard

CARD = Card(target="pear", taboo=("fruit", "tree", "green", "ice cream", "partridge"))


@pytest.mark.parametrize(
    ("said", "is_buzzed"),
    [
        ("It grows on trees.", True),
        ("It ~grows on trees.", True),
        ("It grows on ~trees.", False),
        ("It ~sounds like bear.", False),
        ("A part ~ridge sat in one.", False),
    ],
)
def test_only_sure_words_are_buzzed(said, is_buzzed):
    clue = as_clue(heard(said), CARD, "en")
    assert clue and bool(buzz(clue, CARD.target, CARD.taboo, "en")) == is_buzzed


def test_what_follows_a_far_fetched_start_is_never_buzzed():
    made_up = Heard((Word("I", -5), *heard("do like green fruit").words))
    assert as_clue(made_up, CARD, "en") == "I do like"


@given(st.lists(st.sampled_from([*CARD.taboo, "pear", "p", "e", "a", "r", "it"]), max_size=120))
def test_doubtful_words_are_never_buzzed_or_too_long(said):
    hearing = heard(" ".join(f"~{word}" for word in " ".join(said).split()))
    clue = as_clue(hearing, CARD, "en")
    assert not buzz(clue, CARD.target, CARD.taboo, "en")
    assert len(clue) <= MAX_CLUE and len(as_guess(hearing, CARD, "en")) <= MAX_GUESS


@pytest.mark.parametrize(
    ("said", "odds", "guess"),
    [
        ("Is it a pair?", {}, "pear"),
        ("Apple, pear, plum.", {}, "pear"),
        ("Pear, apple, plum, fig, date.", {}, "Pear, apple, plum, fig, date."),
        ("Is it a ~pier?", {"Is it a pear": -3}, "pear"),
        ("Is it a bear?", {"Is it a pear": -4}, "Is it a bear?"),
        ("~The ~way ~it ~went", {"Pear": -8, "The pear": -8}, "The way it went"),
    ],
)
def test_the_target_counts_when_it_is_said_or_is_a_close_second(said, odds, guess):
    assert as_guess(heard(said, odds), CARD, "en") == guess


@pytest.mark.parametrize("words", [(), (Word("Pear", -5),), (Word("...", 0),)])
def test_a_noise_is_no_move(words):
    assert as_clue(Heard(words), CARD, "en") == as_guess(Heard(words), CARD, "en") == ""
