"""A host's options, and the deal."""

from collections.abc import Sequence, Set
from enum import StrEnum
from random import Random
from typing import NamedTuple

from pydantic import Field

from games.core import PackOptions, Refused
from games.seats import Record
from games.taboo.cards import Card, Difficulty, load_deck
from games.wordforms import squash
from translations import Text

PARTY = "party"
RED, BLUE = TEAMS = ("red", "blue")
PLAYER = "player"
DEALT_PER_ROUND = 150
"""More cards than the largest party can play in a round."""


class Mode(StrEnum):
    """Whether everyone plays for themselves or in two teams."""

    PARTY = "party"
    TEAMS = "teams"


class TabooOptions(PackOptions):
    """What a host chooses for a Taboo match."""

    mode: Mode = Mode.PARTY
    category: str | None = None
    difficulty: Difficulty | None = None
    seconds: int = Field(default=60, ge=10, le=600)
    rounds: int = Field(default=2, ge=1, le=10)
    """How often everyone gives clues."""
    free_skips: bool = False
    """For teams. A party's skips are always free."""
    voice: bool = False
    """The match is played aloud, in a voice channel."""
    reasons: bool = False
    """Bots add a line of reasoning to each guess."""

    @property
    def skips_cost(self) -> bool:
        return self.mode is Mode.TEAMS and not self.free_skips


class Deck(NamedTuple):
    """Cards in one language, to deal from."""

    language: str
    cards: Sequence[Card]


class TabooSetup(Record):
    """The cards that were dealt for a match."""

    language: str
    cards: tuple[Card, ...] = Field(min_length=1)
    """In the order of play. The match ends early if they run out."""
    practice: bool = False
    """The cards were a player's choice, so the match is not ranked."""
    heard: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """By target, the clues that bots have given for these cards in the server's earlier matches."""


def other(team: str) -> str:
    return BLUE if team == RED else RED


def deal(
    options: TabooOptions, rng: Random, seen: Set[str] = frozenset(), deck: Deck | None = None
) -> TabooSetup:
    """Cards of the chosen kind come first, and among them those whose target is not in `seen`."""
    language, cards = deck or Deck(options.pack, load_deck(options.pack))
    unique = list({squash(card.target) or card.target: card for card in cards}.values())
    require_category(options.category, unique)

    def rank(card: Card) -> tuple[bool, bool, bool]:
        return (
            options.category not in (None, card.category),
            options.difficulty not in (None, card.difficulty),
            card.target in seen,
        )

    ranked = sorted(rng.sample(unique, len(unique)), key=rank)
    dealt = ranked[: DEALT_PER_ROUND * options.rounds]
    return TabooSetup(
        language=language, cards=tuple(_with_runs_shuffled(card, rng) for card in dealt)
    )


def require_category(category: str | None, cards: Sequence[Card]) -> None:
    if category and category not in (offered := {card.category for card in cards} - {""}):
        if not offered:
            raise Refused(
                Text("That deck has no {category} cards. It has no categories.", category=category)
            )
        raise Refused(
            Text(
                "That deck has no {category} cards. It has: {categories}.",
                category=category,
                categories=", ".join(sorted(offered)),
            )
        )


def _with_runs_shuffled(card: Card, rng: Random) -> Card:
    """Shuffle a card's runs of hints, so that they vary even where none are recorded."""
    runs = sorted(rng.sample(card.runs, len(card.runs)), key=len, reverse=True)
    return card.model_copy(update={"hints": tuple(hint for run in runs for hint in run)})
