"""Codenames' pieces, a host's options, and the deal."""

from collections.abc import Set
from enum import StrEnum
from functools import partial
from random import Random
from typing import Literal

from games.codenames.referee import clash
from games.core import Options
from games.packs import draw, load_pack
from games.seats import Record

RED, BLUE = TEAMS = ("red", "blue")
SPYMASTER, OPERATIVE = "spymaster", "operative"
BOARD_SIZE = 25


class Card(StrEnum):
    RED = "red"
    BLUE = "blue"
    BYSTANDER = "bystander"
    ASSASSIN = "assassin"

    @property
    def noun(self) -> str:
        return f"{self} agent" if self in TEAMS else self.value


class Timer(StrEnum):
    OFF = "off"
    ADVISORY = "advisory"
    ENFORCED = "enforced"


class CodenamesOptions(Options):
    pack: str = "en"
    timer: Timer = Timer.ADVISORY
    mode: Literal["teams", "solo"] = "teams"
    """In `solo` red plays every turn."""


class Setup(Record):
    language: str
    first: str
    key: dict[str, Card]
    """Every word and its card, in board order."""


def other(team: str) -> str:
    return BLUE if team == RED else RED


def deal(options: CodenamesOptions, rng: Random, seen: Set[str] = frozenset()) -> Setup:
    """Lay out a board, using words in `seen` only when the pack has no others left."""
    pack = load_pack(options.pack)
    words = draw(pack.words, BOARD_SIZE, seen, rng, partial(clash, language=pack.language))
    first = RED if options.mode == "solo" else rng.choice(TEAMS)
    cards = [Card(first)] * 9 + [Card(other(first))] * 8 + [Card.BYSTANDER] * 7 + [Card.ASSASSIN]
    rng.shuffle(cards)
    return Setup(language=pack.language, first=first, key=dict(zip(words, cards, strict=True)))
