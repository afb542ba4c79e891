"""Codenames' pieces, a host's options, and the deal."""

from collections.abc import Set
from enum import StrEnum
from functools import partial
from random import Random
from typing import Literal

from pydantic import Field

from games.codenames.referee import clash
from games.core import PackOptions
from games.packs import Pack, draw, load_pack
from games.seats import Record
from translations import Text

RED, BLUE = TEAMS = ("red", "blue")
SUN, MOON = "sun", "moon"
_OTHER = {RED: BLUE, BLUE: RED, SUN: MOON, MOON: SUN}
SPYMASTER, OPERATIVE = "spymaster", "operative"
BOARD_SIZE = 25


class CardKind(StrEnum):
    """What the key says that a word is."""

    RED = "red"
    BLUE = "blue"
    BYSTANDER = "bystander"
    ASSASSIN = "assassin"
    AGENT = "agent"
    """An agent in Duet, where both players are looking for the same ones."""

    def is_hit_for(self, team: str) -> bool:
        return self in (team, CardKind.AGENT)

    @property
    def noun(self) -> str:
        return str(_NOUNS[self])


_NOUNS = {
    CardKind.RED: Text("red agent"),
    CardKind.BLUE: Text("blue agent"),
    CardKind.BYSTANDER: Text("bystander"),
    CardKind.ASSASSIN: Text("assassin"),
    CardKind.AGENT: Text("agent"),
}


TEAM_CARDS = (CardKind.RED, CardKind.BLUE, CardKind.BYSTANDER, CardKind.ASSASSIN)


class Timer(StrEnum):
    """Whether a turn has a countdown, and whether it only nudges or ends the turn."""

    OFF = "off"
    ADVISORY = "advisory"
    ENFORCED = "enforced"


class CodenamesOptions(PackOptions):
    """What a host chooses for a Codenames match."""

    timer: Timer = Timer.ADVISORY
    clue_seconds: int = Field(default=180, ge=10, le=600)
    guess_seconds: int = Field(default=120, ge=10, le=600)
    mode: Literal["teams", "solo"] = "teams"
    """In `solo` red plays every turn."""
    agents: int = Field(default=9, ge=2, le=12)
    """How many agents the starting team has. The other team has one fewer."""
    red_starts: bool = False
    may_pass: bool = True
    """If False, a team that has not missed must guess until it reaches the clue's number."""
    extra_guess: bool = True
    bot_picks: Literal["held", "shown"] = "held"
    """Whether bots that play beside people keep their picks back at first, or show them at once."""


class CodenamesSetup(Record):
    """A dealt board: its words, its key and the team that starts."""

    language: str
    first: str
    key: dict[str, CardKind]
    """Every word and its card, in board order."""


def other(team: str) -> str:
    return _OTHER[team]


def draw_words(pack: Pack, rng: Random, seen: Set[str]) -> list[str]:
    """A board's words, using those in `seen` only when the pack has no others left."""
    words = [keep_dots(word, pack.language) for word in pack.words]
    return draw(words, BOARD_SIZE, seen, rng, partial(clash, language=pack.language))


def keep_dots(word: str, language: str) -> str:
    """Keep the dot on a Turkish i, which would be another letter in capitals without it."""
    return word.replace("i", "İ") if language in ("tr", "az") else word


def deal(
    options: CodenamesOptions, rng: Random, seen: Set[str] = frozenset(), pack: Pack | None = None
) -> CodenamesSetup:
    """Deal from `pack`, or else from the built-in one that the options name."""
    pack = pack or load_pack(options.pack)
    words = draw_words(pack, rng, seen)
    first = RED if options.red_starts or options.mode == "solo" else rng.choice(TEAMS)
    agents = [CardKind(first)] * options.agents + [CardKind(other(first))] * (options.agents - 1)
    cards = agents + [CardKind.BYSTANDER] * (BOARD_SIZE - len(agents) - 1) + [CardKind.ASSASSIN]
    rng.shuffle(cards)
    return CodenamesSetup(
        language=pack.language, first=first, key=dict(zip(words, cards, strict=True))
    )
