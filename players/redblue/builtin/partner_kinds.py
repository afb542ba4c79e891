"""The kinds of partner that the built-in AI can recognise."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from games.redblue.patterns import Colour
from games.redblue.thoughts import PartnerKind

Row = Sequence[Colour]


class Habit(NamedTuple):
    """A simple rule that a partner may be following, whatever the pattern is."""

    kind: PartnerKind
    prior: float
    next_colour: Callable[[Row, Row, bool], Colour | None]
    """From the partner's last few colours, the AI's, and whether they just scored."""


def _switched(row: Row) -> bool:
    return len(row) > 1 and row[-1] != row[-2]


def _after(row: Row, *, switch: bool) -> Colour:
    return row[-1].other if switch else row[-1]


HABITS = (
    Habit(PartnerKind.SWITCHES, 0.05, lambda own, ai, won: own[-1].other),
    Habit(PartnerKind.HOLDS, 0.03, lambda own, ai, won: own[-1]),
    Habit(
        PartnerKind.PLAYS_IN_TWOS,
        0.02,
        lambda own, ai, won: own[-2].other if len(own) > 1 else None,
    ),
    Habit(
        PartnerKind.LOOPS_IN_THREES,
        0.01,
        lambda own, ai, won: own[-3] if len(own) > 2 else None,
    ),
    Habit(
        PartnerKind.PLAYS_IN_THREES,
        0.01,
        lambda own, ai, won: own[-3].other if len(own) > 2 else None,
    ),
    Habit(PartnerKind.COPIES_COLOURS, 0.04, lambda own, ai, won: ai[-1]),
    Habit(PartnerKind.AVOIDS_COLOURS, 0.02, lambda own, ai, won: ai[-1].other),
    Habit(
        PartnerKind.COPIES_MOVES,
        0.03,
        lambda own, ai, won: _after(own, switch=_switched(ai)),
    ),
    Habit(
        PartnerKind.KEEPS_WINNING_COLOURS,
        0.04,
        lambda own, ai, won: _after(own, switch=not won),
    ),
    Habit(
        PartnerKind.REPEATS_WINNING_MOVES,
        0.04,
        lambda own, ai, won: _after(own, switch=_switched(own) == won),
    ),
    Habit(PartnerKind.UNREADABLE, 0.03, lambda own, ai, won: None),
)

# Two more kinds depend on the pattern: one who has found it, and one who searches as the AI does.
KNOWER, PEER = len(HABITS), len(HABITS) + 1
KINDS = (*(habit.kind for habit in HABITS), PartnerKind.KNOWS, PartnerKind.THINKS_ALIKE)
PRIORS = (*(habit.prior for habit in HABITS), 0.1, 0.58)
