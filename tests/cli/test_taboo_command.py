"""`gamenight play taboo` and the `taboo-*` questions."""

import json

import pytest

from games.taboo.buzzer import buzz
from games.taboo.cards import built_in_card


def test_a_seed_replays_a_watched_match(gamenight, in_process, hub):
    # A refused download is reported on standard error, if the refusal comes before the end.
    hub.answering.clear()
    arguments = ("play", "taboo", "--watch", "--seed", "7", "--target", "lighthouse")
    first, again = gamenight(*arguments), in_process(*arguments)
    assert (first.returncode, first.stderr, first.stdout) == (0, "", again.stdout)
    assert built_in_card("lighthouse", "en").hints[0] in first.stdout


def test_a_person_is_buzzed_on_their_own_word_and_appeals(in_process):
    done = in_process(
        "play", "taboo", "--target", "Pizza", typed="\ncheesy\n/appeal\n/appeal 1\n\n"
    )
    assert (done.returncode, done.stderr) == (0, "")
    for expected in ("is a form of CHEESE", "the buzz was wrong", "upholds", "That was the card"):
        assert expected in done.stdout


@pytest.mark.parametrize(
    ("flag", "value", "cause"),
    [("--pack", "nl", "en, "), ("--category", "cars", "animals"), ("--target", "?", "a word")],
)
def test_a_bad_option_is_one_line_that_says_what_is_allowed(in_process, flag, value, cause):
    done = in_process("play", "taboo", flag, value)
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and cause in done.stderr


def test_the_four_questions(in_process):
    pizza, taboo = built_in_card("pizza", "en"), ["airship", "blimp"]
    questions = [
        {"ask": "taboo-buzz", "target": "MOUSE", "taboo": ["Cheese"], "said": "three mice"},
        {"ask": "taboo-buzz", "target": "ant", "taboo": [], "said": "I want one"},
        {"ask": "taboo-judge", "target": "DESERT", "said": "dessert"},
        {"ask": "taboo-clue", "target": "PIZZA", "taboo": pizza.taboo, "clues": pizza.hints[:1]},
        {"ask": "taboo-clue", "target": "zeppelin", "taboo": taboo},
        {"ask": "taboo-guess", "clues": ["it barks"], "guesses": ["Dogs"], "target": "seal"},
        {"ask": "taboo-guess", "clues": []},
    ]
    done = in_process("ask", typed="\n".join(map(json.dumps, questions)))
    mice, want, dessert, hint, clue, guess, empty = map(json.loads, done.stdout.splitlines())
    assert mice == {"buzz": True, "reason": "“mice” is a form of MOUSE."}
    assert want["buzz"] is False and dessert["correct"] is False
    assert hint == {"clue": pizza.hints[1]} and not buzz(clue["clue"], "zeppelin", taboo, "en")
    assert len(set(guess["ranking"])) == 10 and "dog" not in guess["ranking"]
    assert "clues" in empty["error"]
