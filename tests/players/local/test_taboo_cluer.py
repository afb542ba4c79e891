from dataclasses import replace
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.seats import Bot
from games.taboo.buzzer import buzz
from games.taboo.cards import Card, built_in_card, load_deck
from games.taboo.positions import position
from games.wordforms import words
from players.local.taboo import TabooSense
from players.local.taboo.knowledge import load_knowledge
from players.local.taboo.redaction import redact
from players.local.taboo.written_clues import talk_around
from players.taboo.builtin import BuiltInTabooStrategy

ENGLISH = TabooSense(None, "en")
WOLF = "wolf", ["howl", "pack", "moon", "dog", "wild"]


def play(target, taboo, turns, wrong=(), sense=ENGLISH):
    said = []
    for _ in range(turns):
        said.append(next(sense.clues(target, taboo, said, wrong)))
    return said


@pytest.mark.parametrize("language", ["en", "it"])
def test_clues_are_short_new_and_never_buzzed(language):
    for card in Random(0).sample(load_deck(language), 8):
        clues = play(card.target, card.taboo, 4, sense=TabooSense(None, language))
        assert len(set(clues)) == 4
        assert not [clue for clue in clues if buzz(clue, card.target, card.taboo, language)]
        assert max(map(len, clues)) <= 200


@pytest.mark.parametrize(("target", "taboo"), [WOLF, ("qzxv", [])])
def test_it_never_runs_dry_or_repeats(target, taboo):
    given_before = play(target, taboo, 2)
    clues = list(islice(ENGLISH.clues(target, taboo, given_before), 150))
    assert len({*clues, *given_before}) == 152


async def test_it_gives_up_on_an_unknown_word_whose_card_bars_even_its_shrug():
    view = position(Card(target="qzxv", taboo=("to",)), [], [], "en", Bot(name="Pip"))
    assert await BuiltInTabooStrategy(None).clue(view) is None


def test_the_taboo_words_choose_the_sense():
    animal = " ".join(play("bat", ["cave", "vampire", "wings", "night", "fly"], 1)).lower()
    sport = " ".join(play("bat", ["pitcher", "swing", "cricket", "wood", "club"], 1)).lower()
    assert "dracula" in animal or "mammal" in animal
    assert "dracula" not in sport and "mammal" not in sport
    assert "hit" in sport
    assert "vampire" not in sport


def test_an_unknown_word_is_clued_from_the_rest_of_its_card():
    clue = play("zorblat", ["guitar", "drums", "concert", "singer", "album"], 1)[0]
    assert {"band", "music", "song", "rock", "musician"} & set(words(clue))


def test_a_near_miss_is_called_close_once():
    clues = play(*WOLF, 4, wrong=["coyote"])
    assert sum(clue.startswith("Not coyote, but close") for clue in clues) == 1


def test_what_a_guesser_typed_is_never_echoed():
    clues = play(*WOLF, 4, wrong=["@everyone coyote"])
    assert "everyone" not in " ".join(clues)


@pytest.mark.parametrize(
    ("language", "target", "obvious"),
    [("en", "piano", "music"), ("en", "Penguins", "antarctica"), ("it", "pizza", "mozzarella")],
)
def test_a_card_has_five_obvious_and_unrelated_words(language, target, obvious):
    taboo = TabooSense(None, language).taboo_words(target)
    assert len(taboo) == 5
    assert obvious in taboo
    for place, word in enumerate(taboo):
        assert not buzz(word, target, taboo[:place], language)


def test_a_compound_is_found_however_it_is_spaced():
    assert "arctic" in play("polarbears", ["fur"], 1)[0]


@pytest.mark.parametrize("target", ["qzxv", "zebedee swift", "purple monkey dishwasher"])
def test_no_card_is_invented_for_what_it_does_not_know(target):
    assert ENGLISH.taboo_words(target) == []


@pytest.mark.parametrize(
    ("target", "meant", "literal"),
    [
        ("Taylor Swift", "singer", "quick speedy fast"),
        ("red bull", "energy drink", "cow horns color"),
        ("piece of cake", "easy", "frosting bake slice"),
    ],
)
def test_a_card_takes_the_sense_that_people_mean(target, meant, literal):
    taboo = ENGLISH.taboo_words(target)
    assert meant in taboo and not set(literal.split()) & set(taboo)


def test_an_italian_phrase_still_gets_a_card_from_its_first_word():
    assert len(TabooSense(None, "it").taboo_words("torta di mele")) == 5


async def bots_clues(card, count, heard=(), language="en"):
    said = []
    for _ in range(count):
        view = replace(position(card, said, [], language, Bot(name="Pip")), heard=tuple(heard))
        said.append((await BuiltInTabooStrategy(None).clue(view)).text)
    return said


async def test_after_its_hints_a_card_gets_no_dictionary_prose():
    card = built_in_card("peacock", "en")
    clues = await bots_clues(card, 8)
    assert clues[:3] == list(card.hints[:3])
    assert "butterfly" not in " ".join(clues)
    assert not [clue for clue in clues[:6] if clue.startswith(("It has to do", "It goes with"))]


@pytest.mark.parametrize(("target", "language", "times"), [("dog", "en", 3), ("pizza", "it", 2)])
async def test_a_card_that_comes_round_again_opens_with_other_clues(target, language, times):
    card, heard = built_in_card(target, language), []
    for _ in range(times):
        heard += await bots_clues(card, 3 if language == "en" else 1, heard, language)
    assert len(set(heard)) == len(heard)


@pytest.mark.parametrize(
    ("clue", "banned", "expected"),
    [
        ("huge snake that squeezes its prey", "snake", "huge thing that squeezes its prey"),
        ("never gets off the sofa", "sofa", "never gets off the you-know-what"),
        ("a huge angry gorilla", "huge", "an angry gorilla"),
        ("eras tour singer", "singer", ""),
    ],
)
def test_a_banned_word_is_talked_around_or_the_clue_dropped(clue, banned, expected):
    assert talk_around(load_knowledge("en"), clue, lambda word: word != banned) == expected


@settings(max_examples=20, deadline=None)
@given(st.text(min_size=1, max_size=20), st.lists(st.text(min_size=1, max_size=10), max_size=3))
def test_any_card_gets_a_clue(target, taboo):
    assert next(ENGLISH.clues(target, taboo, (), taboo)).strip()


@pytest.mark.parametrize(
    ("definition", "banned", "expected"),
    [
        ("a huge gray animal with a trunk and tusks", "gray trunk tusks", "a huge … animal"),
        ("a farm animal with horns and a beard", "horns", "a farm animal with … and a beard"),
        ("a small boat (usually wooden); rowed", "oar", "a small boat"),
        ("a baby cat", "baby cat", ""),
    ],
)
def test_redaction_leaves_a_readable_phrase_or_nothing(definition, banned, expected):
    assert redact(definition, lambda word: word not in banned.split(), "en") == expected
