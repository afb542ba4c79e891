"""How a game describes its leaderboards, and what it counts for each player."""

import json
from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import NamedTuple

from games.seats import Bot, Person
from translations import Text


class RankingMethod(StrEnum):
    """What a leaderboard is sorted by."""

    SKILL = "skill"
    """Sides compete, and a rating ranks them."""
    HIGH_SCORE = "high score"
    LOW_SCORE = "low score"


class Unit(StrEnum):
    """What a score counts."""

    POINTS = "points"
    TURNS = "turns"


class Measure(NamedTuple):
    """A figure on a player's card: one tally, or its ratio to another."""

    label: Text
    tally: str
    per: str | None = None
    percent: bool = False


class Leaderboard(NamedTuple):
    """A ranking of players over matches whose results can be compared."""

    key: str
    """Stored with results: up to 20 letters and underscores, unique among all games."""
    title: Text
    ranking: RankingMethod = RankingMethod.SKILL
    roles: tuple[str, ...] = ()
    """The roles that are also ranked on their own."""
    measures: tuple[Measure, ...] = ()
    highlight: Text = Text("Best clue")
    """What a card calls a player's best `Highlight`."""
    word_highlight: Callable[..., Text] | None = None
    """Puts a `Highlight` into words, given its facts by name."""
    unit: Unit = Unit.POINTS
    forfeit: int = 0
    """Where scores rank: the score of someone who walks out of a match that is not won."""

    def highlight_text(self, stored: str) -> str:
        """Older results hold an English phrase in place of facts, which is shown as it is."""
        if self.word_highlight and stored.startswith("{"):
            return str(self.word_highlight(**json.loads(stored)))
        return stored


class Placing(NamedTuple):
    """How a seat finished. Seats on one `side` are partners."""

    side: str
    won: bool
    score: int | None = None


class Tally(NamedTuple):
    """An amount to add to one of a player's counts, such as their right guesses."""

    by: Person | Bot
    name: str
    amount: int = 1


class Highlight(NamedTuple):
    """A notable move. A player's stats card shows their one of greatest `merit`."""

    by: Person | Bot
    merit: int
    facts: str | Mapping[str, str | int]
    """A string only if it reads the same in every language."""

    @property
    def stored(self) -> str:
        return self.facts if isinstance(self.facts, str) else json.dumps(self.facts)


Stat = Tally | Highlight
