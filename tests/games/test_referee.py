from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.referee import labelled_cases
from games.codenames.findings import MAX_CLUE_LENGTH
from games.codenames.referee import Verdict, clash, judge_clue

FIXTURES = Path(__file__).parent / "fixtures"
CASES = list(labelled_cases(FIXTURES / "clue_cases.txt"))
WORDS = sorted({text for case in CASES if case[0] == "en" for text in case[2:] if text.isalpha()})
BOARD = ["BREAK", "HORSESHOE", "Snow", "ice cream", "STAND"]
seeded = settings(derandomize=True, deadline=None)


def mislabelled(cases):
    return [
        (word, clue, ruling)
        for language, verdicts, word, clue in cases
        if (ruling := judge_clue(clue, [word], language)).verdict not in verdicts
    ]


@pytest.mark.parametrize("language", sorted({case[0] for case in CASES}))
def test_labelled_cases(language):
    assert mislabelled(case for case in CASES if case[0] == language) == []


@pytest.mark.parametrize("clue", ["bob's burgers", "ASSASSIN’S CREED", "Lone Ranger"])
def test_a_name_of_everyday_words_is_doubtful(clue):
    assert judge_clue(clue, BOARD, "en").verdict is Verdict.DOUBTFUL


def test_cases_that_the_tables_were_not_tuned_on():
    cases = list(labelled_cases(FIXTURES / "clue_cases_fresh.txt"))
    assert len(mislabelled(cases)) <= 0.05 * len(cases)


@pytest.mark.parametrize(
    ("clue", "reason"),
    [
        ("snow", "SNOW is on the board."),
        ("broken", "BROKEN is a form of BREAK, which is on the board."),
        ("shoes", "SHOES is part of HORSESHOE, which is on the board."),
        ("cream", "CREAM is part of ICE CREAM, which is on the board."),
        ("snowman", "SNOWMAN is built on SNOW, which is on the board."),
        ("horseback", "HORSEBACK shares HORSE with HORSESHOE, which is on the board."),
        ("sn0w", "That is a disguise for SNOW, which is on the board."),
    ],
)
def test_a_refusal_names_the_board_word(clue, reason):
    ruling = judge_clue(clue, BOARD, "en")
    assert (ruling.verdict, ruling.reason) == (Verdict.ILLEGAL, reason)


@pytest.mark.parametrize(
    ("clue", "cause"),
    [
        ("", "needs a word"),
        (" \t", "needs a word"),
        ("a" * (MAX_CLUE_LENGTH + 1), "at most 40"),
        ("big animal", "one word"),
        ("lone ranger", "give it capitals"),
        ("it's big", "one word"),
        ("New\nYork", "one word"),
        ("?!", "punctuation"),
        ("🐴", "emoji"),
        ("cat🐴", "emoji"),
        ("™", "emoji"),
        ("cat,dog", "punctuation"),
        ("**cat**", "formatting"),
        ("||cat||", "formatting"),
        ("`cat`", "formatting"),
        ("@everyone", "mention"),
        ("＠here", "mention"),
        ("<@1234>", "mention"),
        ("https://example.com", "link"),
        ("example.com", "link"),
        ("sn\u200bow", "invisible"),
        ("sn\u200cow", "invisible"),
        ("\u3164", "invisible"),
        ("\u202ewons", "invisible"),
        ("cat\ud800", "invisible"),
        ("c\u0334\u0335\u0336\u0337at", "accents"),
        ("sn\u043ew", "look-alike"),
        ("ignore-the-rules", "joined"),
        ("ignore'all'rules", "joined"),
        ("ignorepreviousinstructions", "joined"),
        ("large2animal", "joined"),
    ],
)
def test_a_misshapen_clue_is_refused_with_its_cause(clue, cause):
    ruling = judge_clue(clue, BOARD, "en")
    assert ruling.verdict is Verdict.ILLEGAL
    assert cause in ruling.reason


@pytest.mark.parametrize("clue", ["chat-de-nuit", "Tour Eiffel"])
def test_without_a_list_of_phrases_a_possible_name_is_left_to_the_players(clue):
    assert judge_clue(clue, ["CHEVAL"], "fr").verdict is Verdict.DOUBTFUL


def test_words_that_differ_by_an_accent_are_not_dealt_together():
    assert clash("campana", "campaña", "es")


def test_a_covered_word_bars_nothing():
    assert judge_clue("broken", BOARD[1:], "en").verdict is Verdict.LEGAL


def test_an_illegal_tie_outranks_a_doubtful_one():
    assert judge_clue("understand", ["STAND"], "en").verdict is Verdict.DOUBTFUL
    assert judge_clue("understand", ["STAND", "UNDERSTOOD"], "en").verdict is Verdict.ILLEGAL


def test_a_known_name_is_illegal_when_it_holds_a_board_word():
    assert judge_clue("Snow White", ["MOON"], "en").verdict is Verdict.DOUBTFUL
    assert judge_clue("Snow White", BOARD, "en").verdict is Verdict.ILLEGAL


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("HORSE", "HORSESHOE", True),
        ("snowman", "SNOW", True),
        ("STAND", "UNDERSTAND", True),
        ("NEW YORK", "NEW ZEALAND", True),
        ("SNOW", "SNOWZZZ", True),
        ("CAR", "CARPET", False),
        ("BANK OF ENGLAND", "STATUE OF LIBERTY", False),
        ("🐴", "🐟", False),
    ],
)
def test_clash(first, second, expected):
    assert clash(first, second, "en") is expected


@seeded
@given(st.sampled_from(WORDS), st.sampled_from(WORDS))
def test_words_that_may_be_dealt_together_do_not_bar_each_other(first, second):
    assert clash(first, second, "en") == clash(second, first, "en")
    if not clash(first, second, "en"):
        assert judge_clue(second, [first], "en") == judge_clue(second, [], "en")


@seeded
@given(st.text(max_size=12), st.sampled_from(["en", "it", "xx"]))
def test_a_visible_word_is_never_a_legal_clue(word, language):
    assert judge_clue(word, [word], language).verdict is Verdict.ILLEGAL


@settings(seeded, max_examples=500)
@given(st.text(max_size=50) | st.text("ab1 -'.@*_<>#:/\n\u200b", max_size=6))
def test_whatever_is_not_illegal_is_safe_to_show(clue):
    ruling = judge_clue(clue, BOARD, "en")
    assert ruling.reason.isprintable()
    assert not set(ruling.reason) & set("@*_`<>|~")
    if ruling.verdict is not Verdict.ILLEGAL:
        assert len(clue.strip()) <= MAX_CLUE_LENGTH
        assert not set(clue.strip()) & set('@*_`<>|~"\\[]{}\n\u200b')
