import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.core import Refused
from games.packs import load_pack
from games.wordforms import is_function_word
from players.local import LANGUAGES
from players.local.listener import load_listener

BOARD = ["bank", "ray", "flute", "pin", "Ice Cream", "whale", "egypt"]


def favourite(clue, board=BOARD, language="en"):
    chances = load_listener(language).probabilities(clue, board)
    return max(chances, key=chances.get)


@pytest.mark.parametrize(
    ("clue", "word"),
    [
        ("music", "flute"),
        ("money", "bank"),
        ("river", "bank"),
        ("bowling", "pin"),
        ("Cleopatra", "egypt"),
        ("CONES", "Ice Cream"),
        ("pyramds", "egypt"),
        ("orchestar", "flute"),
        ("the wind section of an orchestra", "flute"),
        ("moneyvault", "bank"),
        ("W", "whale"),
        ("f-words", "flute"),
    ],
)
def test_hears_senses_names_forms_slips_and_phrases(clue, word):
    assert favourite(clue) == word


def test_hears_italian():
    board = ["banca", "flauto", "balena", "caffè"]
    heard = [favourite(clue, board, "it") for clue in ("soldi", "musica", "oceani", "tazzina")]
    assert heard == board


def test_a_phrase_on_the_board_is_read_by_its_telling_words():
    assert favourite("pirate", ["the captain of the ship", "the top of the cake"]).endswith("ship")


@pytest.mark.parametrize(
    ("clue", "meant"),
    [("Skyrim", {"dragon"}), ("THANOS", {"stone", "glove"}), ("gingivitis", {"tooth"})],
)
def test_hears_names_and_rare_words_through_their_notes(clue, meant):
    board = ["cloud", "wheel", "dragon", "stone", "glove", "tooth", "piano", "lemon"]
    chances = load_listener("en").probabilities(clue, board)
    assert set(sorted(board, key=chances.get)[-len(meant) :]) == meant


@pytest.mark.parametrize(
    "text", ["music", "Cones", "ChatGPT", "Federer", "pyramds", "realestate", "the old piano"]
)
def test_knows_words_names_forms_slips_and_phrases(text):
    assert load_listener("en").knows(text)


@pytest.mark.parametrize("text", ["zxqvk", "blorfle", "skyfig", "the zxqvk", "🐙", ""])
def test_does_not_know_what_it_can_only_guess_at(text):
    assert not load_listener("en").knows(text)


def test_a_guess_at_a_clue_is_never_confident():
    assert load_listener("en").pull("skyfig", ["cloud", "fruit", "sky"]).max() < -1


def test_an_unknown_clue_favours_nothing():
    assert len(set(load_listener("en").probabilities("zxqvk", BOARD).values())) == 1


@given(st.text(max_size=40), st.lists(st.text(max_size=36), min_size=1, max_size=6, unique=True))
def test_any_text_gives_probabilities(clue, board):
    chances = load_listener("en").probabilities(clue, board)
    assert list(chances) == board
    assert sum(chances.values()) == pytest.approx(1)


def test_one_clue_and_many_are_heard_alike():
    listener = load_listener("en")
    rows = np.array([listener.lookup.row(clue) for clue in ("sea", "music")])
    many = listener.informed_pulls(rows, [listener.reader.read(word).subjects for word in BOARD])
    assert many[1] == pytest.approx(listener.pull("music", BOARD), abs=1e-4)


def test_clues_heard_together_are_heard_as_each_is_alone():
    listener, board = load_listener("en"), [*BOARD, "zxqvk", "the captain of the ship"]
    clues = ["sea", "zxqvk", "sea music", "money", "sea"]
    together = listener.pull_by_clue(clues, board)
    for clue in clues:
        assert together[clue] == pytest.approx(listener.pull(clue, board), abs=1e-4)


def test_another_language_is_refused_by_name():
    with pytest.raises(Refused, match="not in nl"):
        load_listener("nl")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_built_in_pack_needs_no_download(language):
    lookup = load_listener(language).lookup
    assert [word for word in load_pack(language).words if lookup.row(word) is None] == []


@pytest.mark.parametrize(
    ("language", "least", "barred"),
    [
        ("en", 15_000, "the of very shit nazi rape slave porn retard xvii"),
        ("it", 10_000, "il che della merda cazzo stupro nazista"),
        ("es", 9_000, "el que para mierda puta violación nazi"),
        ("fr", 9_000, "les que dans merde putain viol nazi"),
        ("de", 9_000, "der und nicht scheiße ficken vergewaltigung nazi"),
        ("pt", 9_000, "que uma para merda porra estupro nazista"),
    ],
)
def test_clue_words_are_many_and_fit_to_say(language, least, barred):
    table = load_listener(language).table
    clues = table.words[: table.clue_count]
    assert len(clues) >= least
    assert set(clues).isdisjoint(barred.split())
    assert all(clue.isalpha() and not is_function_word(clue, language) for clue in clues)


def test_a_language_opens_only_its_own_tables():
    script = """
import re, sys
opened = []
sys.addaudithook(lambda event, details: event == "open" and opened.append(str(details[0])))
import cogs.catalogue
from players.local.listener import load_listener
load_listener("fr").reason("miel", "abeille")
tables = [path for path in opened if path.endswith((".npz", ".po", ".tsv.xz"))]
assert tables and not [path for path in tables if re.search("[/_](it|es|de|pt)[.]", path)], tables
assert not [path for path in tables if path.endswith(("en.npz", ".po"))], tables
"""
    subprocess.run([sys.executable, "-c", script], check=True, cwd=Path(__file__).parents[3])


@pytest.mark.parametrize(
    ("clue", "meant"),
    [
        ("Hundeleine", {"hund", "seil"}),
        ("Geburtstagskuchen", {"kerze", "torte"}),
        ("Feuerwehrhubschrauber", {"brand", "pilot"}),
    ],
)
def test_a_german_compound_is_understood_by_its_parts(clue, meant):
    listener = load_listener("de")
    chances = listener.probabilities(clue, [*sorted(meant), "gabel", "auto", "wolke", "bank"])
    assert listener.knows(clue)
    assert {*sorted(chances, key=chances.get)[-2:]} == meant
