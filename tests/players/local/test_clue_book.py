import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from players.local import LANGUAGES
from players.local.bit_vectors import cosines, to_planes
from players.local.clue_book import ClueBook, load_clue_book
from players.local.clue_search import WordSearch
from players.local.table import unit
from scripts.local_taboo.clue_book import lines_of, pack, read_entries

ENTRIES = {
    "apple": ["an ___ a day", "crunchy fruit"],
    "the lion king": ["simba's film", "a day in the savanna"],
    **{f"filler {number}": [f"a word{number}"] for number in range(20)},
}


def small_book():
    vectors = np.random.default_rng(0).normal(size=(len(lines_of(ENTRIES)), 384))
    return ClueBook.unpack(pack(ENTRIES, "en", unit(vectors)), "en")


BOOK = small_book()


def test_an_entrys_clues_come_back_however_it_is_written():
    assert BOOK.clues("Lion-King") == BOOK.clues("The Lion King") == ENTRIES["the lion king"]
    assert BOOK.clues("pear") == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_a_book(language):
    assert len(load_clue_book(language).clues("pizza")) >= 3


def test_files_are_merged_and_bad_lines_and_leaking_clues_are_dropped(tmp_path):
    (tmp_path / "a.txt").write_text("Hot Dog | in a bun | dogs love it\n\nno clues\n| no entry\n")
    (tmp_path / "b.txt").write_text("hotdog | In a bun! | | has mustard\ncar | take care in it\n")
    assert read_entries(tmp_path, "en") == {
        "car": ["take care in it"],
        "hot dog": ["in a bun", "has mustard"],
    }


def test_words_match_in_any_form():
    (line,) = np.flatnonzero(WordSearch(BOOK, "Fruits").shared_words())
    assert lines_of(ENTRIES)[line] == "crunchy fruit"


def test_a_blank_matches_a_spoken_blank_or_the_end_of_a_clue():
    for clue in ("an blank a day", "eat an"):
        _, gapped = WordSearch(BOOK, clue).shared_phrases()
        assert [lines_of(ENTRIES)[line] for line in np.flatnonzero(gapped)] == ["an ___ a day"]


@given(st.lists(st.sampled_from(["a", "day", "___", "fruit", "the", "zzz", "word19", "🙂"])))
def test_no_phrase_runs_from_one_line_into_the_next(said):
    phrases, _ = WordSearch(BOOK, " ".join(said)).shared_phrases()
    assert not phrases[BOOK.starts[:-1]].any()


def test_packed_vectors_keep_their_cosines():
    rng = np.random.default_rng(0)
    asked = unit(rng.normal(size=256))
    vectors = unit(unit(rng.normal(size=(200, 256))) + rng.uniform(-1, 1, (200, 1)) * asked)
    assert np.abs(cosines(to_planes(vectors, 2), asked) - vectors @ asked).mean() < 0.06
