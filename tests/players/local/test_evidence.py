import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from players.local.evidence import STRONGEST_LINK, evidence
from players.local.listener import load_listener

# The commonest words have many links and neighbours in common.
ROWS = st.integers(0, 300)


def one_pair(table, clue, word):
    """The measurements of one pair, worked out the slow and plain way."""

    def cosine(space, first, second):
        return np.prod(space.units(np.array([first, second])), axis=0).sum()

    def neighbours(row):
        return dict(zip(table.neighbours[row], table.closeness[row], strict=True))

    def relayed(source, target):
        near = neighbours(source).items()
        return max(2 * close**0.5 * cosine(table.spaces[0], row, target) for row, close in near)

    measured = []
    for space in table.spaces:
        measured += [cosine(space, clue, word), space.crowding[clue], space.crowding[word]]
    theirs = neighbours(word)
    shared = sum(close * theirs.get(row, 0) for row, close in neighbours(clue).items())
    measured += [shared**0.5, relayed(clue, word), relayed(word, clue)]
    measured += [table.familiarity[clue], table.familiarity[word]]
    strengths = table.links[[word]].toarray()[0, clue :: len(table.words)]
    return [*measured, *strengths / STRONGEST_LINK]


@settings(max_examples=25)
@given(st.lists(ROWS, min_size=1, max_size=4, unique=True), st.lists(ROWS, min_size=1, max_size=4))
def test_many_pairs_measure_as_each_does_alone(clues, words):
    table = load_listener("en").table
    clues = list({*clues, int(table.neighbours[words[0], 0])})
    expected = np.array([[one_pair(table, clue, word) for word in words] for clue in clues])
    assert evidence(table, np.array(clues), np.array(words)) == pytest.approx(expected, abs=1e-4)


def test_nearness_to_every_clue_is_the_sum_of_the_cosines():
    table, rows = load_listener("en").table, np.array([7, 20_000, 7])
    clues = np.arange(table.clue_count)
    expected = sum(space.cosines(clues, space.units(rows)) for space in table.spaces)
    np.testing.assert_allclose(table.near_clues(rows), expected.T, atol=1e-4)
