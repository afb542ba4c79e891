from itertools import combinations, pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.redblue.patterns import CLASSIC, PATTERNS, Answer, Colour, Grade, read_pairs

PAIRS = list(product(Colour, repeat=2))
games = st.lists(st.sampled_from(PAIRS), max_size=30)

# Written from each rule's wording: a game that always scores, and one whose last round misses.
EXAMPLES = {
    "classic": ("BRBRBR BRBRBR", "RBB RBB"),
    "steady": ("BBBBBB BBBBBB", "RRB RRB"),
    "opposites": ("RRBRBB BBRBRR", "RRR BBR"),
    "swap": ("RBRBRB BRBRBR", "RBB BRR"),
    "standoff": ("BBBBBB RRRRRR", "RRB BBR"),
    "pairs": ("RBBRRBB RBBRRBB", "RRBR RRBR"),
    "anchor": ("BBBBBB RBRBRB", "RRB RBR"),
    "in-and-out": ("RRBRRB RBBBRR", "RRB RBR"),
    "follow-the-leader": ("RBBRBRR RRBBRBR", "RBBB RRBB"),
    "lighthouse": ("RRBBRRB BBBBBBB", "RRBR RRRR"),
    "relay": ("RBBRRBB RRBBRRB", "RBR RRR"),
    "waltz": ("RBRRBRR RBRRBRR", "RRBB RRBB"),
    "tango": ("RRBBRRB BBRRBBR", "RRR BBB"),
    "triples": ("RBBBRRRB RBBBRRRB", "RBBR RBBR"),
    "counting": ("RRBBRRB RBRBRBR", "RRR RBR"),
    "never-again": ("RBBRRBB RBRBRBR", "RBBR RBRR"),
}


def test_the_family_is_large_and_graded():
    assert EXAMPLES.keys() == PATTERNS.keys() and len(PATTERNS) >= 12
    assert {pattern.grade for pattern in PATTERNS.values()} == set(Grade)


@pytest.mark.parametrize("name", PATTERNS)
def test_each_pattern_does_what_its_rule_says(name):
    perfect, spoiled = (read_pairs(*rows.split()) for rows in EXAMPLES[name])
    assert PATTERNS[name].score(perfect) == len(perfect) - 1
    assert PATTERNS[name].score(spoiled) == len(spoiled) - 2
    assert PATTERNS[name].answer(spoiled) is Answer.WRONG


@pytest.mark.parametrize("name", PATTERNS)
def test_every_round_but_the_first_can_score(name):
    pattern, runs = PATTERNS[name], {(pair,) for pair in PAIRS}
    assert {pattern.answer(run) for run in runs} == {Answer.WAITING}
    for _ in range(29):
        longer = ((*run[-3:], pair) for run in runs for pair in PAIRS)
        runs = {run for run in longer if pattern.answer(run) is Answer.CORRECT}
    assert runs


def test_no_two_patterns_are_the_same():
    stretches = list(product(PAIRS, repeat=4))
    answers = [[pattern.answer(run) for run in stretches] for pattern in PATTERNS.values()]
    assert all(one != other for one, other in combinations(answers, 2))


def test_the_classic_guess_suits_no_other_pattern():
    alternation = read_pairs("RB" * 15, "RB" * 15)
    assert [name for name in PATTERNS if PATTERNS[name].score(alternation) > 15] == ["classic"]


@given(games)
def test_classic_scores_two_matches_in_a_row_of_different_colours(pairs):
    expected = sum(a == b and c == d and a != c for (a, b), (c, d) in pairwise(pairs))
    assert CLASSIC.score(pairs) == expected
