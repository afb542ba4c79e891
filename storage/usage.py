"""The ledger of calls to language models."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from games.seats import Seat
from storage.database import Database

DAY = 24 * 60 * 60
_NO_SEAT = Seat("", "")
_TOTALS = "count(*), total(tokens_in + tokens_out), total(dollars)"
_FITS = "count(*) + 1 <= ? AND total(tokens_in + tokens_out) + ? <= ? AND total(dollars) + ? <= ?"
_RESERVE = f"""
    INSERT INTO model_calls
        (at, guild_id, match_id, team, role, number, model, tokens_in, tokens_out, dollars)
    SELECT ?, ?, ?, ?, ?, ?, ?, ?, ?, ?
    WHERE (SELECT {_FITS} FROM model_calls WHERE at >= ? AND guild_id = ?)
      AND (SELECT {_FITS} FROM model_calls WHERE at >= ?)
    RETURNING id
"""

Account = tuple[int, int, Seat | None, str]
"""Server, match, seat and model."""
Cost = tuple[int, int, float]
"""Tokens in, tokens out and dollars."""
Cap = tuple[int, int, float]
"""Calls, tokens and dollars."""


class Spent(NamedTuple):
    """The calls, tokens and dollars used in a day."""

    calls: int
    tokens: int
    dollars: float


class Usage:
    """Stores a row for each model call, and checks the daily caps against those rows."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def reserve(
        self, account: Account, at: float, cost: Cost, server_cap: Cap, overall_cap: Cap
    ) -> int | None:
        """Book a call if it fits under both caps. One statement, so it holds across processes."""
        guild_id, match_id, seat, model = account
        tokens_in, tokens_out, dollars = cost

        def under(cap: Cap) -> tuple[float, ...]:
            return cap[0], tokens_in + tokens_out, cap[1], dollars, cap[2], _midnight(at)

        row = (at, guild_id, match_id, *(seat or _NO_SEAT), model, *cost)
        booked = await self._database.run(
            _RESERVE, *row, *under(server_cap), guild_id, *under(overall_cap)
        )
        return booked[0]["id"] if booked else None

    async def settle(self, call_id: int, cost: Cost, seconds: float, result: str) -> None:
        await self._database.run(
            "UPDATE model_calls SET tokens_in = ?, tokens_out = ?, dollars = ?, seconds = ?,"
            " result = ? WHERE id = ?",
            *(*cost, seconds, result, call_id),
        )

    async def latest(self, model: str, at: float, results: Sequence[str], count: int) -> list[Cost]:
        """The costs of a model's latest calls with one of these results, in the day before `at`."""
        rows = await self._database.run(
            "SELECT tokens_in, tokens_out, dollars FROM model_calls WHERE at >= ? AND model = ?"
            " AND result IN (SELECT value FROM json_each(?)) ORDER BY at DESC LIMIT ?",
            *(at - DAY, model, json.dumps(results), count),
        )
        return [(tokens_in, tokens_out, dollars) for tokens_in, tokens_out, dollars in rows]

    async def today(self, now: float, guild_id: int | None = None) -> Spent:
        """What one server, or else all of them, has used since midnight UTC."""
        ((calls, tokens, dollars),) = await self._database.run(
            f"SELECT {_TOTALS} FROM model_calls WHERE at >= ? AND guild_id = coalesce(?, guild_id)",
            _midnight(now),
            guild_id,
        )
        return Spent(calls, int(tokens), dollars)


def _midnight(at: float) -> float:
    return at - at % DAY
