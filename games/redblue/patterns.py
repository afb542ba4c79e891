"""The family of patterns, and the scorer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

from translations import Text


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
    title: Text
    grade: Grade
    gist: Text
    """The rule in four words at most."""
    rule: Text
    """The rule in full. `{first}` and `{second}` stand for the players."""
    span: int
    """How many rounds it looks at, this one included. Early rounds are judged on those so far."""
    fits: Callable[[Sequence[Pair]], bool]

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
        Text("Classic", context="a Red/Blue pattern"),
        Grade.EASY,
        Text("match and switch", context="a Red/Blue rule in brief"),
        Text("Match, and switch colour together every round."),
        2,
        _loop("RB RB"),
    ),
    Pattern(
        "steady",
        Text("Steady", context="a Red/Blue pattern"),
        Grade.EASY,
        Text("match and hold", context="a Red/Blue rule in brief"),
        Text("Match, and keep the same colour as in the round before."),
        2,
        _loop("R R", "B B"),
    ),
    Pattern(
        "opposites",
        Text("Opposites", context="a Red/Blue pattern"),
        Grade.EASY,
        Text("just differ", context="a Red/Blue rule in brief"),
        Text("Choose different colours. Nothing else matters."),
        1,
        _loop("RRBB BBRR"),
    ),
    Pattern(
        "swap",
        Text("Swap", context="a Red/Blue pattern"),
        Grade.EASY,
        Text("differ and swap", context="a Red/Blue rule in brief"),
        Text("Choose different colours, and swap them every round."),
        2,
        _loop("RB BR"),
    ),
    Pattern(
        "standoff",
        Text("Standoff", context="a Red/Blue pattern"),
        Grade.EASY,
        Text("differ and hold", context="a Red/Blue rule in brief"),
        Text("Choose different colours, and each keep yours from the round before."),
        2,
        _loop("R B", "B R"),
    ),
    Pattern(
        "pairs",
        Text("Pairs", context="a Red/Blue pattern"),
        Grade.MEDIUM,
        Text("match in twos", context="a Red/Blue rule in brief"),
        Text("Match, and switch together every second round: red, red, blue, blue."),
        3,
        _loop("RRBB RRBB"),
    ),
    Pattern(
        "anchor",
        Text("Anchor", context="a Red/Blue pattern"),
        Grade.MEDIUM,
        Text("one holds, one switches", context="a Red/Blue rule in brief"),
        Text("{first} keeps one colour while {second} switches every round."),
        2,
        _loop("RR RB", "BB RB"),
    ),
    Pattern(
        "in-and-out",
        Text("In and out", context="a Red/Blue pattern"),
        Grade.MEDIUM,
        Text("match, then differ", context="a Red/Blue rule in brief"),
        Text("Match in one round and differ in the next, over and over."),
        2,
        _step(lambda before, now: (before[0] == before[1]) != (now[0] == now[1])),
    ),
    Pattern(
        "follow-the-leader",
        Text("Follow the leader", context="a Red/Blue pattern"),
        Grade.MEDIUM,
        Text("follow the leader", context="a Red/Blue rule in brief"),
        Text("{second} plays what {first} played in the round before, and somebody switches."),
        2,
        _step(lambda before, now: now[1] == before[0] and now != before),
    ),
    Pattern(
        "lighthouse",
        Text("Lighthouse", context="a Red/Blue pattern"),
        Grade.MEDIUM,
        Text("one holds, one blinks", context="a Red/Blue rule in brief"),
        Text("{second} keeps one colour while {first} switches every second round."),
        3,
        _loop("RRBB RRRR", "RRBB BBBB"),
    ),
    Pattern(
        "relay",
        Text("Relay", context="a Red/Blue pattern"),
        Grade.MEDIUM,
        Text("take turns switching", context="a Red/Blue rule in brief"),
        Text("Take turns: one switches while the other holds, then the other way round."),
        3,
        _loop("RRBB RBBR", "RBBR RRBB"),
    ),
    Pattern(
        "waltz",
        Text("Waltz", context="a Red/Blue pattern"),
        Grade.HARD,
        Text("red, red, blue together", context="a Red/Blue rule in brief"),
        Text("Match, in a loop of three: red, red, blue."),
        3,
        _loop("RRB RRB"),
    ),
    Pattern(
        "tango",
        Text("Tango", context="a Red/Blue pattern"),
        Grade.HARD,
        Text("differ in twos", context="a Red/Blue rule in brief"),
        Text("Choose different colours, and swap them every second round."),
        3,
        _loop("RRBB BBRR"),
    ),
    Pattern(
        "triples",
        Text("Triples", context="a Red/Blue pattern"),
        Grade.HARD,
        Text("match in threes", context="a Red/Blue rule in brief"),
        Text("Match, and switch together every third round: three reds, three blues."),
        4,
        _loop("RRRBBB RRRBBB"),
    ),
    Pattern(
        "counting",
        Text("Counting", context="a Red/Blue pattern"),
        Grade.HARD,
        Text("count in binary", context="a Red/Blue rule in brief"),
        Text("{second} switches every round, and {first} switches whenever {second} turns red."),
        2,
        _loop("RRBB RBRB"),
    ),
    Pattern(
        "never-again",
        Text("Never again", context="a Red/Blue pattern"),
        Grade.HARD,
        Text("visit all four pairs", context="a Red/Blue rule in brief"),
        Text("Play the one pair of colours that the last three rounds did not have."),
        4,
        lambda pairs: len(set(pairs)) == len(pairs),
    ),
)
PATTERNS = {pattern.name: pattern for pattern in _FAMILY}
CLASSIC = PATTERNS["classic"]
