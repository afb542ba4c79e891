"""The family of patterns, and the scorer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise


class Colour(StrEnum):
    """What a player chooses in a round."""

    RED = "red"
    BLUE = "blue"

    @property
    def other(self) -> "Colour":
        return Colour.BLUE if self is Colour.RED else Colour.RED


class Answer(StrEnum):
    """What the players are told after a round."""

    WAITING = "waiting"
    CORRECT = "correct"
    WRONG = "wrong pattern"


class Grade(StrEnum):
    """How hard a pattern is to find."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


Pair = tuple[Colour, Colour]
"""One round's choices: the first player's, then the second's."""

LETTERS = {"R": Colour.RED, "B": Colour.BLUE}
LONGEST_SPAN = 4


@dataclass(frozen=True)
class Pattern:
    """A secret rule that says which rounds score.

    Each can score in every round but the first, so the highest possible score gives none away.
    """

    name: str
    grade: Grade
    gist: str
    """The rule in four words at most."""
    rule: str
    """The rule in full. `{first}` and `{second}` stand for the players."""
    span: int
    """How many rounds it looks at, this one included. Early rounds are judged on those so far."""
    fits: Callable[[Sequence[Pair]], bool]

    @property
    def title(self) -> str:
        return self.name.replace("-", " ").capitalize()

    def answer(self, pairs: Sequence[Pair]) -> Answer:
        """The answer to the last of `pairs`."""
        if len(pairs) < 2:
            return Answer.WAITING
        return Answer.CORRECT if self.fits(pairs[-self.span :]) else Answer.WRONG

    def score(self, pairs: Sequence[Pair]) -> int:
        return sum(self.answer(pairs[: end + 1]) is Answer.CORRECT for end in range(len(pairs)))


def read_pairs(first: str, second: str) -> tuple[Pair, ...]:
    """Rounds from two rows of letters, such as RRB and RBB."""
    return tuple((LETTERS[one], LETTERS[two]) for one, two in zip(first, second, strict=True))


def _loop(*loops: str) -> Callable[[Sequence[Pair]], bool]:
    """Any stretch of one of these loops, each written as its two rows."""
    laps = [read_pairs(*rows.split()) * (LONGEST_SPAN + 1) for rows in loops]
    stretches = {
        lap[start : start + span]
        for lap in laps
        for start in range(len(lap))
        for span in range(1, LONGEST_SPAN + 1)
    }
    return lambda pairs: tuple(pairs) in stretches


def _step(allowed: Callable[[Pair, Pair], bool]) -> Callable[[Sequence[Pair]], bool]:
    return lambda pairs: all(allowed(before, now) for before, now in pairwise(pairs))


_FAMILY = (
    Pattern(
        "classic",
        Grade.EASY,
        "match and switch",
        "Match, and switch colour together every round.",
        2,
        _loop("RB RB"),
    ),
    Pattern(
        "steady",
        Grade.EASY,
        "match and hold",
        "Match, and keep the same colour as in the round before.",
        2,
        _loop("R R", "B B"),
    ),
    Pattern(
        "opposites",
        Grade.EASY,
        "just differ",
        "Choose different colours. Nothing else matters.",
        1,
        _loop("RRBB BBRR"),
    ),
    Pattern(
        "swap",
        Grade.EASY,
        "differ and swap",
        "Choose different colours, and swap them every round.",
        2,
        _loop("RB BR"),
    ),
    Pattern(
        "standoff",
        Grade.EASY,
        "differ and hold",
        "Choose different colours, and each keep yours from the round before.",
        2,
        _loop("R B", "B R"),
    ),
    Pattern(
        "pairs",
        Grade.MEDIUM,
        "match in twos",
        "Match, and switch together every second round: red, red, blue, blue.",
        3,
        _loop("RRBB RRBB"),
    ),
    Pattern(
        "anchor",
        Grade.MEDIUM,
        "one holds, one switches",
        "{first} keeps one colour while {second} switches every round.",
        2,
        _loop("RR RB", "BB RB"),
    ),
    Pattern(
        "in-and-out",
        Grade.MEDIUM,
        "match, then differ",
        "Match in one round and differ in the next, over and over.",
        2,
        _step(lambda before, now: (before[0] == before[1]) != (now[0] == now[1])),
    ),
    Pattern(
        "follow-the-leader",
        Grade.MEDIUM,
        "follow the leader",
        "{second} plays what {first} played in the round before, and somebody switches.",
        2,
        _step(lambda before, now: now[1] == before[0] and now != before),
    ),
    Pattern(
        "lighthouse",
        Grade.MEDIUM,
        "one holds, one blinks",
        "{second} keeps one colour while {first} switches every second round.",
        3,
        _loop("RRBB RRRR", "RRBB BBBB"),
    ),
    Pattern(
        "relay",
        Grade.MEDIUM,
        "take turns switching",
        "Take turns: one switches while the other holds, then the other way round.",
        3,
        _loop("RRBB RBBR", "RBBR RRBB"),
    ),
    Pattern(
        "waltz",
        Grade.HARD,
        "red, red, blue together",
        "Match, in a loop of three: red, red, blue.",
        3,
        _loop("RRB RRB"),
    ),
    Pattern(
        "tango",
        Grade.HARD,
        "differ in twos",
        "Choose different colours, and swap them every second round.",
        3,
        _loop("RRBB BBRR"),
    ),
    Pattern(
        "triples",
        Grade.HARD,
        "match in threes",
        "Match, and switch together every third round: three reds, three blues.",
        4,
        _loop("RRRBBB RRRBBB"),
    ),
    Pattern(
        "counting",
        Grade.HARD,
        "count in binary",
        "{second} switches every round, and {first} switches whenever {second} turns red.",
        2,
        _loop("RRBB RBRB"),
    ),
    Pattern(
        "never-again",
        Grade.HARD,
        "visit all four pairs",
        "Play the one pair of colours that the last three rounds did not have.",
        4,
        lambda pairs: len(set(pairs)) == len(pairs),
    ),
)
PATTERNS = {pattern.name: pattern for pattern in _FAMILY}
CLASSIC = PATTERNS["classic"]
