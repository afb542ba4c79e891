"""How a game describes its leaderboards, and what it counts for each player."""

from enum import StrEnum
from typing import NamedTuple

from games.seats import Bot, Person


class RankingMethod(StrEnum):
    """What a leaderboard is sorted by."""

    SKILL = "skill"
    """Sides compete, and a rating ranks them."""
    HIGH_SCORE = "high score"
    LOW_SCORE = "low score"


class Measure(NamedTuple):
    """A figure on a player's card: one tally, or its ratio to another."""

    label: str
    tally: str
    per: str | None = None
    percent: bool = False


class Leaderboard(NamedTuple):
    """A ranking of players over matches whose results can be compared."""

    key: str
    """Stored with results: up to 20 letters and underscores, unique among all games."""
    title: str
    ranking: RankingMethod = RankingMethod.SKILL
    roles: tuple[str, ...] = ()
    """The roles that are also ranked on their own."""
    measures: tuple[Measure, ...] = ()
    highlight: str = "Best clue"
    """What a card calls a player's best `Highlight`."""
    unit: str = "points"
    """What a score counts."""
    forfeit: int = 0
    """Where scores rank: the score of someone who walks out of a match that is not won."""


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
    text: str


Stat = Tally | Highlight
