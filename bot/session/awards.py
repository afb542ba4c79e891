"""How a game describes the awards that it adds to a game night."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from games.core import Event
from games.seats import Bot, Person
from translations import Text

Timeline = Sequence[tuple[float, Event]]
"""A match's events, each with its match time in seconds."""


class Best(Enum):
    """What wins an award."""

    HIGHEST = auto()
    LOWEST = auto()
    TOTAL = auto()
    """The most over the whole night."""


class Award(NamedTuple):
    """A title for whoever did something best in a night. Games may share one."""

    key: str
    emoji: str
    title: Text
    detail: Text
    """What earned it. It may name the amount as {count}, and the {first} word and the {rest}."""
    best: Best
    bar: float
    """The amount that earns it at all: the least, or where the lowest wins, the most."""


class Feat(NamedTuple):
    """Something that a player did which counts towards an award."""

    by: Person | Bot
    award: Award
    amount: float = 1
    words: Sequence[str] = ()


FASTEST_GUESS = Award(
    "fastest_guess",
    "⚡",
    Text("Fastest guess"),
    Text("{first} in {count} second", "{first} in {count} seconds"),
    Best.LOWEST,
    20,
)
