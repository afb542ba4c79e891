"""The kinds of partner that the built-in AI can recognise."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from games.redblue.patterns import Colour

Row = Sequence[Colour]


class Habit(NamedTuple):
    """A simple rule that a partner may be following, whatever the pattern is."""

    remark: str
    """What the AI says of such a partner, in six words at most."""
    prior: float
    next_colour: Callable[[Row, Row, bool], Colour | None]
    """From the partner's last few colours, the AI's, and whether they just scored."""


def _switched(row: Row) -> bool:
    return len(row) > 1 and row[-1] != row[-2]


def _after(row: Row, *, switch: bool) -> Colour:
    return row[-1].other if switch else row[-1]


HABITS = (
    Habit("Following: my partner always switches.", 0.05, lambda own, ai, won: own[-1].other),
    Habit("Following: my partner never switches.", 0.03, lambda own, ai, won: own[-1]),
    Habit(
        "Following: my partner plays in twos.",
        0.02,
        lambda own, ai, won: own[-2].other if len(own) > 1 else None,
    ),
    Habit(
        "Following: my partner loops in threes.",
        0.01,
        lambda own, ai, won: own[-3] if len(own) > 2 else None,
    ),
    Habit(
        "Following: my partner plays in threes.",
        0.01,
        lambda own, ai, won: own[-3].other if len(own) > 2 else None,
    ),
    Habit("Leading: my partner copies my colours.", 0.04, lambda own, ai, won: ai[-1]),
    Habit("Leading: my partner avoids my colours.", 0.02, lambda own, ai, won: ai[-1].other),
    Habit(
        "Leading: my partner copies my moves.",
        0.03,
        lambda own, ai, won: _after(own, switch=_switched(ai)),
    ),
    Habit(
        "Steering: my partner keeps winning colours.",
        0.04,
        lambda own, ai, won: _after(own, switch=not won),
    ),
    Habit(
        "Steering: my partner repeats winning moves.",
        0.04,
        lambda own, ai, won: _after(own, switch=_switched(own) == won),
    ),
    Habit("I can't read my partner yet.", 0.03, lambda own, ai, won: None),
)

# Two more kinds depend on the pattern: one who has found it, and one who searches as the AI does.
KNOWER, PEER = len(HABITS), len(HABITS) + 1
REMARKS = (*(habit.remark for habit in HABITS), "My partner seems to know.", "We think alike.")
PRIORS = (*(habit.prior for habit in HABITS), 0.1, 0.58)
