"""Red/Blue's seats, a host's options, and the deal."""

from enum import StrEnum
from random import Random
from typing import Annotated

from pydantic import AfterValidator, Field

from games.core import Options
from games.redblue.patterns import PATTERNS, Grade
from games.seats import Record, Seat

TEAM, PLAYER = "duo", "player"
SEATS = (Seat(TEAM, PLAYER, 0), Seat(TEAM, PLAYER, 1))
FULL_GAME, SHORT_GAME, MOST_ROUNDS = 30, 15, 100
SECRET = "secret"
POOLS: dict[str, list[str]] = {
    SECRET: list(PATTERNS),
    **{grade: [name for name in PATTERNS if PATTERNS[name].grade is grade] for grade in Grade},
    **{name: [name] for name in PATTERNS},
}
"""What a host can ask for, and the patterns that each request draws from."""


def known_pool(name: str) -> str:
    if name not in POOLS:
        raise ValueError(f"There is no such pattern. Choose from: {', '.join(POOLS)}.")
    return name


class RedBlueOptions(Options):
    """What a host chooses for a Red/Blue match."""

    pattern: Annotated[str, AfterValidator(known_pool)] = SECRET
    """`secret`, a grade to draw a secret pattern from, or a pattern's name."""
    rounds: int = Field(default=FULL_GAME, ge=2, le=MOST_ROUNDS)


class EarlyEnd(StrEnum):
    """When a match ends before its last round."""

    NEVER = "never"
    """As in the study, and so in the arena."""
    CRACKED = "cracked"
    """Later points count in a ranked game, so a settled one ends only if its people agree."""
    CRACKED_OR_SETTLED = "cracked or settled"


class RedBlueSetup(Record):
    """The pattern that was drawn for a match, its bots' random seeds, and what it is played for."""

    pattern: str
    seeds: tuple[int, int]
    """One for each seat, which its bot alone sees."""
    early_end: EarlyEnd = EarlyEnd.NEVER
    record: int | None = None
    """The best score on the match's leaderboard. It says nothing about the pattern."""


def deal(
    options: RedBlueOptions,
    rng: Random,
    early_end: EarlyEnd = EarlyEnd.NEVER,
    record: int | None = None,
) -> RedBlueSetup:
    seeds = (rng.getrandbits(32), rng.getrandbits(32))
    pattern = rng.choice(POOLS[options.pattern])
    return RedBlueSetup(pattern=pattern, seeds=seeds, early_end=early_end, record=record)
