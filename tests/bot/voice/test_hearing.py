"""What doubt does to a ruling."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.voice.speech import Word, without_last_word
from cogs.taboo.voice_hearing import as_clue, as_guess
from games.taboo.actions import MAX_CLUE, MAX_GUESS, Skip
from games.taboo.cards import Card
from simulators.speech_engines import ScriptedRecognition, heard

CARD = Card(target="pear", taboo=("fruit", "tree", "green", "ice cream", "partridge"))


def buzzes(recognition):
    return bool(as_clue(recognition, CARD, "en").buzzed)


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
    assert buzzes(heard(said)) == is_buzzed


@pytest.mark.parametrize(
    ("said", "odds", "is_buzzed"),
    [
        ("It is ~grim.", {("green", 2): -1}, True),
        ("It is ~grim.", {("green", 2): -4}, False),
        ("It is ~greed.", {("green", 2): -1, ("greed", 2): -1.5}, True),
        ("It is greed.", {("green", 2): -2, ("greed", 2): -0.1}, False),
        ("It is ~grim.", {("green", 2): -2.5, ("grain", 2): -1}, False),
        ("Not a pair.", {("pair", 2): 0}, False),
        ("Pair.", {("pair", 0): 0}, True),
        ("Not a pair.", {("pear", 2): -1}, True),
        ("Not a pair.", {("pear", 2): -5}, False),
    ],
)
def test_a_word_of_the_card_is_buzzed_when_the_sound_supports_it(said, odds, is_buzzed):
    assert buzzes(heard(said, odds)) == is_buzzed


@pytest.mark.parametrize(
    ("said", "skips"),
    [("Pass.", True), ("~Pass.", False), ("~Uh, skip this one.", True), ("Pass the ~salt", False)],
)
def test_a_cluer_can_skip_aloud(said, skips):
    assert (as_clue(heard(said), CARD, "en") == Skip()) == skips


def test_what_follows_a_far_fetched_start_is_never_buzzed():
    made_up = ScriptedRecognition(
        (Word("I", -5), *heard("do like green fruit").words), {("green", 3): 0}
    )
    assert as_clue(made_up, CARD, "en").text == "I do like"


@pytest.mark.parametrize(("said", "entry"), [("No.", "know"), ("Right!", "write")])
def test_an_answer_to_a_guess_is_not_taken_for_its_homophone(said, entry):
    recognition = heard(said, {(said[:-1].lower(), 0): 0})
    assert not as_clue(recognition, Card(target=entry, taboo=()), "en").buzzed


def test_a_doubtful_start_hides_no_clear_slip():
    assert buzzes(ScriptedRecognition((Word("Uh", -3), *heard("it is green").words)))


def test_a_faint_word_that_has_no_rival_is_no_noise():
    faint = ScriptedRecognition((Word("Pear", -3),), {("pear", 0): -3})
    assert buzzes(faint) and as_guess(faint, CARD, "en").accepted


@given(st.lists(st.sampled_from([*CARD.taboo, "pear", "p", "e", "a", "r", "it"]), max_size=120))
def test_doubtful_words_are_never_buzzed_or_too_long(said):
    recognition = heard(" ".join(f"~{word}" for word in " ".join(said).split()))
    clue, guess = as_clue(recognition, CARD, "en"), as_guess(recognition, CARD, "en")
    assert not clue or (len(clue.text) <= MAX_CLUE and not buzzes(recognition))
    assert not guess or len(guess.text) <= MAX_GUESS


@pytest.mark.parametrize(
    ("said", "odds", "guess"),
    [
        ("Is it a pair?", {}, "pear"),
        ("Apple, pear, plum.", {}, "pear"),
        ("Pear, apple, plum, fig, date.", {}, "Pear, apple, plum, fig, date."),
        ("Is it a ~pram?", {("pear", 3): -2.8}, "pear"),
        ("Is it a pram?", {("pear", 3): -3.5}, "Is it a pram?"),
        ("Is it a ~pram?", {("pear", 3): -5}, "Is it a ~pram?"),
        ("Is it a ~bear?", {("pear", 3): -0.5}, "pear"),
        ("Is it a bear?", {("pear", 3): -2.8, ("bear", 3): -0.1}, "Is it a bear?"),
        ("~Lady pear?", {("pear", 1): 0}, "pear"),
        ("Prickly pear?", {("pear", 1): 0}, "Prickly pear?"),
        ("It's not a pear.", {("pear", 3): 0}, "It's not a pear."),
        ("Apple, ~pram?", {("pear", 1): -2}, "pear"),
    ],
)
def test_the_target_counts_when_it_is_said_or_the_sound_supports_it(said, odds, guess):
    assert as_guess(heard(said, odds), CARD, "en").text == guess.replace("~", "")


@pytest.mark.parametrize(
    ("said", "odds", "is_near"),
    [("A pram?", {("pear", 1): -8}, True), ("A pram?", {}, False), ("Is it a peer?", {}, True)],
)
def test_a_miss_is_marked_when_it_could_have_been_the_target(said, odds, is_near):
    assert as_guess(heard(said, odds), CARD, "en").near == is_near


@pytest.mark.parametrize("said", ["It is green", "Pass it", ""])
def test_nothing_is_ruled_on_a_word_that_was_without_last_word(said):
    cut = without_last_word(heard(said, {("green", 2): 0}))
    assert as_clue(cut, CARD, "en").text.endswith("something") and not buzzes(cut)


@pytest.mark.parametrize("words", [(), (Word("Pear", -5),), (Word("...", 0),)])
def test_a_noise_is_no_move(words):
    assert (
        as_clue(ScriptedRecognition(words), CARD, "en")
        is as_guess(ScriptedRecognition(words), CARD, "en")
        is None
    )
