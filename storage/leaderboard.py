"""Leaderboard queries."""

from dataclasses import dataclass
from math import sqrt

from storage.database import Database

_Z = 1.96


@dataclass(frozen=True)
class Standing:
    person_id: int
    played: int
    won: int

    @property
    def rating(self) -> int:
        """The win rate that the record proves (Wilson's lower bound), so one win does not lead."""
        rate, slack = self.won / self.played, _Z**2 / self.played
        margin = sqrt(slack * rate * (1 - rate) + slack**2 / 4)
        return round(100 * (rate + slack / 2 - margin) / (1 + slack))


async def standings(database: Database, guild_id: int, game: str) -> list[Standing]:
    """A server's people, best first."""
    rows = await database.run(
        "SELECT person_id, count(*), sum(won) FROM results"
        " WHERE guild_id = ? AND board = ? AND person_id > 0 GROUP BY person_id",
        guild_id,
        game,
    )
    return sorted((Standing(*row) for row in rows), key=lambda row: (-row.rating, -row.played))
