"""What `/stats` reads. Every query names its server, and none grows with the number of results."""

import json
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from storage.database import Database
from storage.results import RESULT_COLUMNS, STANDING, result_of
from storage.scorecard import ALL_ROLES, PEOPLE, Entrant, Moment, Period, PlayerResult
from storage.standings import Standing

RECENT = 200
"""How many of a player's matches are searched for a partner and a highlight."""
_TABLE = "guild_id = ? AND board = ? AND span = ? AND role = ?"
_LISTED = (
    f"FROM standings INDEXED BY standings_by_merit WHERE {_TABLE} AND person_id > 0"
    " AND person_id NOT IN opt_outs AND person_id NOT IN (SELECT value FROM json_each(?))"
)
_BEST_FIRST = "ORDER BY merit DESC, person_id LIMIT ? OFFSET ?"
_OWN_RESULTS = f"""
    WITH own AS (
        SELECT latest.* FROM (
            SELECT * FROM results WHERE person_id = ? AND guild_id = ? AND board = ?
            ORDER BY scorecard_id DESC LIMIT {RECENT}
        ) AS latest CROSS JOIN scorecards AS card ON card.id = scorecard_id
        WHERE ? IN ('', role) AND ended_at >= ? AND season >= ?
    )
"""


class RankedRow(NamedTuple):
    """One row of a leaderboard."""

    rank: int
    entrant: Entrant
    standing: Standing


class Partner(NamedTuple):
    """A teammate, and how many matches were played and won together."""

    entrant: Entrant
    played: int
    won: int


class FinishedMatch(NamedTuple):
    """A match that counted, with each player's result."""

    match_id: int
    board: str
    ended_at: float
    results: Sequence[PlayerResult]


@dataclass(frozen=True)
class RankedPlayers:
    """Reads one leaderboard for a period and role, leaving out hidden and `departed` people."""

    database: Database
    guild_id: int
    board: str
    now: Moment
    period: Period = Period.SEASON
    role: str = ALL_ROLES
    departed: Collection[int] = ()

    async def size(self) -> int:
        ((size,),) = await self.database.run(f"SELECT count(*) {_LISTED}", *self._listed)
        return int(size)

    async def ids(self, offset: int, limit: int) -> list[int]:
        rows = await self.database.run(
            f"SELECT person_id {_LISTED} {_BEST_FIRST}", *self._listed, limit, offset
        )
        return [person_id for (person_id,) in rows]

    async def people(self, offset: int, limit: int) -> list[RankedRow]:
        """A page of people, best first. Those with equal merit share a rank."""
        rows = await self.database.run(
            f"SELECT merit, person_id, standing {_LISTED} {_BEST_FIRST}",
            *(*self._listed, limit, offset),
        )
        ranks = {row["merit"]: await self.rank(row["merit"]) for row in rows[:1]}
        return [
            RankedRow(ranks.setdefault(merit, rank), Entrant(who), STANDING.validate_json(stored))
            for rank, (merit, who, stored) in enumerate(rows, start=offset + 1)
        ]

    async def standing(self, person_id: int) -> Standing | None:
        """A person's standing, even if they are hidden or have left the server."""
        rows = await self.database.run(
            f"SELECT standing FROM standings WHERE person_id = ? AND bot = '' AND {_TABLE}",
            *(person_id, *self._board_key),
        )
        return STANDING.validate_json(rows[0][0]) if rows else None

    async def highest_score(self) -> int | None:
        """The highest score that a listed person has made in one match."""
        sql = f"SELECT max(json_extract(standing, '$.best_score')) {_LISTED}"
        score: int | None = (await self.database.run(sql, *self._listed))[0][0]
        return score

    async def bots(self) -> list[RankedRow]:
        rows = await self.database.run(
            "SELECT rank() OVER (ORDER BY merit DESC), bot, standing"
            f" FROM standings INDEXED BY standings_by_entrant WHERE person_id = 0 AND {_TABLE}"
            " AND bot != '' ORDER BY merit DESC, bot",
            *self._board_key,
        )
        return [
            RankedRow(rank, Entrant(bot=bot), STANDING.validate_json(stored))
            for rank, bot, stored in rows
        ]

    async def people_versus_bots(self) -> tuple[int, int]:
        """How many matches people have won against bots, and how many they have lost."""
        people = await replace(self, role=ALL_ROLES).standing(PEOPLE.person_id) or Standing()
        return people.won, people.played - people.won

    async def partners(self, person_id: int) -> list[Partner]:
        """Those with whom someone has won lately: most wins first, then people before bots."""
        rows = await self.database.run(
            f"{_OWN_RESULTS} SELECT DISTINCT own.scorecard_id, mate.person_id, mate.bot, own.won"
            " FROM own CROSS JOIN results AS mate USING (scorecard_id)"
            " WHERE mate.side = own.side AND mate.slot != own.slot AND mate.person_id >= 0"
            " AND mate.person_id NOT IN opt_outs",
            *self._own(person_id),
        )
        played = Counter(Entrant(mate, bot) for _, mate, bot, _ in rows)
        won = Counter(Entrant(mate, bot) for _, mate, bot, won in rows if won)
        partners = [Partner(mate, played[mate], wins) for mate, wins in won.items()]
        return sorted(partners, key=lambda mate: (-mate.won, mate.played, mate.entrant.bot))

    async def highlight(self, person_id: int) -> str | None:
        rows = await self.database.run(
            f"{_OWN_RESULTS} SELECT highlight FROM own WHERE highlight IS NOT NULL"
            " ORDER BY merit DESC, scorecard_id DESC LIMIT 1",
            *self._own(person_id),
        )
        return str(rows[0][0]) if rows else None

    async def rank(self, merit: float) -> int:
        ((ahead,),) = await self.database.run(
            f"SELECT count(*) {_LISTED} AND merit > ?", *self._listed, merit
        )
        return int(ahead) + 1

    @property
    def _board_key(self) -> tuple[object, ...]:
        return self.guild_id, self.board, self.now.span(self.period), self.role

    @property
    def _listed(self) -> tuple[object, ...]:
        return *self._board_key, json.dumps(list(self.departed))

    def _own(self, person_id: int) -> tuple[object, ...]:
        since = self.now.start(self.period).timestamp()
        season = self.now.season if self.period is Period.SEASON else 1
        return person_id, self.guild_id, self.board, self.role, since, season


async def latest_board(
    database: Database, guild_id: int, boards: Collection[str], person_id: int | None = None
) -> str | None:
    """Which of `boards` a server, or one of its people, played last."""
    last = "max(scorecard_id) FROM results WHERE person_id = ? AND"
    if person_id is None:
        last = "max(id) FROM scorecards WHERE ? IS NULL AND"
    rows = await database.run(
        f"SELECT value, (SELECT {last} guild_id = ? AND board = value) AS last"
        " FROM json_each(?) WHERE last ORDER BY last DESC",
        *(person_id, guild_id, json.dumps(list(boards))),
    )
    return str(rows[0][0]) if rows else None


async def recent_matches(
    database: Database, guild_id: int, since: float, offset: int, limit: int
) -> list[FinishedMatch]:
    """A page of a server's finished matches, newest first."""
    page = "WHERE guild_id = ? ORDER BY id DESC LIMIT ? OFFSET ?"
    found = await _matches(database, page, guild_id, limit, offset)
    return [match for match in found if match.ended_at >= since]


async def find_match(database: Database, guild_id: int, match_id: int) -> FinishedMatch | None:
    found = await _matches(database, "WHERE guild_id = ? AND match_id = ?", guild_id, match_id)
    return next(iter(found), None)


async def _matches(database: Database, which: str, *parameters: object) -> list[FinishedMatch]:
    rows = await database.run(
        f"SELECT match_id, card.board, ended_at, {RESULT_COLUMNS}"
        f" FROM (SELECT * FROM scorecards {which}) AS card"
        " JOIN results ON scorecard_id = card.id ORDER BY card.id DESC, slot",
        *parameters,
    )
    matches = groupby(rows, lambda row: (row["match_id"], row["board"], row["ended_at"]))
    return [FinishedMatch(*match, [*map(result_of, own)]) for match, own in matches]
