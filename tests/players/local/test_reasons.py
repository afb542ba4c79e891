import pytest
from hypothesis import given
from hypothesis import strategies as st

from players.local.listener import load_listener
from players.local.reasons import Reason, ReasonKind


@pytest.mark.parametrize(
    ("clue", "word", "reason"),
    [
        ("RIVER", "Bank", Reason(ReasonKind.NOTE, "bank", "the side of a river")),
        ("thanos", "stone", Reason(ReasonKind.NOTE, "thanos", "collects infinity stones")),
        ("piggy", "bank", Reason(ReasonKind.PHRASE, "bank", "piggy bank")),
        ("test", "exam", Reason(ReasonKind.SAME_SENSE, "exam", "test")),
        ("crime", "perjury", Reason(ReasonKind.KIND_OF, "perjury", "crime")),
        ("calculus", "algebra", Reason(ReasonKind.SHARED, "algebra", "math")),
    ],
)
def test_it_names_the_link(clue, word, reason):
    assert load_listener("en").reason(clue, word) == reason


def test_the_note_is_on_the_sense_that_the_clue_means():
    assert "money" in load_listener("en").reason("wealth", "bank").text


@pytest.mark.parametrize(
    ("clue", "word"), [("lemon", "whale"), ("car", "pet"), ("the", "bank"), ("zxqvk", "bank")]
)
def test_there_is_no_reason_without_a_link(clue, word):
    assert load_listener("en").reason(clue, word) is None


def test_italian_reasons_are_in_italian():
    assert "stivale" in load_listener("it").reason("stivale", "italia").text


@given(st.text(max_size=30), st.sampled_from(["bank", "ice cream", "🐙", "-"]))
def test_any_text_gets_a_short_reason_or_none(clue, word):
    reason = load_listener("en").reason(clue, word)
    assert reason is None or 0 < len(reason.text) <= 80
