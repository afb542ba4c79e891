"""`gamenight play redblue`."""

import shlex
import sys
from functools import partial

import pytest


@pytest.fixture
def redblue(in_process):
    return partial(in_process, "play", "redblue")


def test_a_seed_replays_a_watched_game(redblue):
    first, again = (redblue("--watch", "--seed", "7") for _ in range(2))
    assert (first.returncode, first.stderr, first.stdout) == (0, "", again.stdout)
    assert "of 29 possible points" in first.stdout and "Points to win: 15" in first.stdout
    assert "count as scored" in first.stdout and 8 < first.stdout.count("Round ") < 30


def test_a_person_plays_and_hears_the_reasons_only_at_the_end(redblue):
    typed = "r\ngreen\n\nBLUE\nred\nb\n"
    done = redblue("--pattern", "classic", "--rounds", "4", "--seed", "3", typed=typed)
    during, _, ending = done.stdout.partition("possible points")
    assert during.count("Type r for red") == 2 and "■ ● ■ ●" in ending
    assert "Nothing to go on" in ending and "Nothing to go on" not in during
    assert "Classic" in ending and "classic" not in during.lower()


def test_a_program_can_take_the_bots_seats(redblue):
    code = """for _ in open(0): print('{"colour": "blue", "reason": "Always blue."}')"""
    program = "program:" + shlex.join([sys.executable, "-S", "-c", code])
    done = redblue("--watch", "--rounds", "3", "--seed", "1", "--model", program)
    assert (
        done.returncode == 0 and "Always blue." in done.stdout and "standing in" not in done.stdout
    )


@pytest.mark.parametrize(
    ("flag", "value", "cause"), [("--pattern", "zigzag", "waltz"), ("--rounds", "1", "2 to 100")]
)
def test_a_bad_option_is_one_line_that_says_what_is_allowed(redblue, flag, value, cause):
    done = redblue(flag, value)
    assert done.returncode == 1 and done.stderr.count("\n") == 1 and cause in done.stderr
