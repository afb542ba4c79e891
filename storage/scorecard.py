"""The results of a finished match, and the periods that they count towards."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from games.core import Level
from games.scoring import Leaderboard

ALL_ROLES = ""


class Entrant(NamedTuple):
    """Who is ranked: a person, or a model at a level. An erased person's id is negative."""

    person_id: int = 0
    bot: str = ""

    @classmethod
    def playing_as(cls, model: str, level: Level) -> "Entrant":
        return cls(bot=f"{model} {level}")

    @property
    def model(self) -> str:
        return self.bot.rpartition(" ")[0]

    @property
    def level(self) -> str:
        return self.bot.rpartition(" ")[2]


PEOPLE = Entrant()
"""The entrant that totals all people's results against bots."""


class PlayerResult(NamedTuple):
    """What one player is credited with for one match."""

    entrant: Entrant
    name: str
    side: str
    role: str
    won: bool
    score: int | None = None
    tallies: Mapping[str, int] = {}
    highlight: str | None = None
    merit: int = 0
    """How good the highlight is, for choosing a player's best."""


class Scorecard(NamedTuple):
    """Every player's result in one match, and the leaderboard that it counts for."""

    board: Leaderboard
    results: Sequence[PlayerResult]
    thrown: bool | None = False
    """A person who lost played as if to lose. None if it was recorded before gains were limited."""


class Period(StrEnum):
    """A stretch of time that a leaderboard can cover."""

    WEEK = "week"
    MONTH = "month"
    SEASON = "season"
    ALL = "all"


class Moment(NamedTuple):
    """A time, and the season that a server is in at that time."""

    at: float
    season: int

    def start(self, period: Period) -> datetime:
        """Weeks begin on Monday, and days at midnight UTC."""
        day = datetime.fromtimestamp(self.at, UTC).replace(
            hour=0, minute=0, second=0, microsecond=0
        )
        if period is Period.WEEK:
            return day - timedelta(days=day.weekday())
        return day.replace(day=1) if period is Period.MONTH else datetime.fromtimestamp(0, UTC)

    def span(self, period: Period) -> str:
        """The stored name of the period that holds this moment. Season 1 is all time."""
        if period in (Period.WEEK, Period.MONTH):
            return f"{period} {self.start(period):%Y-%m-%d}"
        return f"season {self.season}" if period is Period.SEASON and self.season > 1 else "all"

    @property
    def spans(self) -> frozenset[str]:
        return frozenset(map(self.span, Period))
