"""A run's spending. Its cap covers all that the folder has ever spent, and no day resets it."""

import asyncio
import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from arena.folder import SPENT
from players.llm.budget import ANSWERED, Account
from players.llm.calls import Cap, Cost
from storage.database import Database


class CapReached(Exception):
    """The run has spent its cap. It is no `ModelFailure`, so no model is blamed or replaced."""


@dataclass
class Spend:
    """A running total of dollars and tokens."""

    dollars: float = 0
    unpriced_tokens: int = 0
    tokens: int = 0

    def add(self, cost: Cost, *, priced: bool, times: int = 1) -> None:
        tokens = times * (cost.tokens_in + cost.tokens_out)
        self.dollars += times * cost.dollars
        self.tokens += tokens
        self.unpriced_tokens += 0 if priced else tokens


class SpendLimit(NamedTuple):
    """The most that a folder may spend: dollars, and tokens of models with no known price."""

    dollars: float
    unpriced_tokens: int


class _OpenCall(NamedTuple):
    cost: Cost
    spend: Spend


class RunBudget:
    """The `Ledger` of a run. A call is stored at its worst-case cost before it is made."""

    def __init__(self, database: Database, limit: SpendLimit, spent: Spend, last_id: int) -> None:
        self.spent = spent
        """It includes the calls under way, at their worst-case cost."""
        self.answered = Spend()
        """What the calls that this run has had answered cost."""
        self.answered_calls = 0
        self.last_booking = Spend()
        """The worst-case cost of the latest call."""
        self.refused = Cost()
        """The worst-case cost of the latest call that the cap had no room for."""
        self.on_answer: Callable[[], None] = lambda: None
        self._database = database
        self._limit = limit
        self._last_id = last_id
        self._open: dict[int, _OpenCall] = {}
        self._by_game: defaultdict[int, defaultdict[str, Spend]] = defaultdict(
            lambda: defaultdict(Spend)
        )
        self._settled = asyncio.Event()

    @classmethod
    async def open(cls, database: Database, limit: SpendLimit) -> Self:
        ((dollars, tokens),) = await database.run(SPENT)
        ((last_id,),) = await database.run("SELECT coalesce(max(id), 0) FROM calls")
        return cls(database, limit, Spend(dollars, int(tokens)), last_id)

    def affords(self, dollars: float, unpriced_tokens: float) -> bool:
        """Whether the limit allows this cost.

        Each cap applies only to calls that count towards it.
        """
        return (not dollars or self.spent.dollars + dollars <= self._limit.dollars) and (
            not unpriced_tokens
            or self.spent.unpriced_tokens + unpriced_tokens <= self._limit.unpriced_tokens
        )

    def take_spend(self, game: int) -> defaultdict[str, Spend]:
        """What each team has spent on a game, which is then forgotten."""
        return self._by_game.pop(game, defaultdict(Spend))

    async def reserve(
        self, account: Account, at: float, cost: Cost, server_cap: Cap, overall_cap: Cap
    ) -> int:
        """Book a call against the run's limit. The bot's daily caps are ignored."""
        assert account.seat is not None
        priced = cost.dollars > 0
        while not self.affords(cost.dollars, 0 if priced else cost.tokens_in + cost.tokens_out):
            if not self._open:
                self.refused = cost
                raise CapReached
            # Calls under way will mostly cost far less than their booking.
            self._settled.clear()
            await self._settled.wait()
        call_id = self._last_id = self._last_id + 1
        spend = self._by_game[account.match_id][account.seat.team]
        self._open[call_id] = _OpenCall(cost, spend)
        self.last_booking = Spend()
        for total in (self.spent, spend, self.last_booking):
            total.add(cost, priced=priced)
        try:
            await self._database.run(
                "INSERT INTO calls VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)",
                *(call_id, account.match_id, *account.seat[:2], account.model, priced, *cost),
            )
        except BaseException:
            self._correct(call_id, cost)
            raise
        return call_id

    async def settle(self, call_id: int, cost: Cost, seconds: float, result: str) -> None:
        priced = self._correct(call_id, cost)
        if result in ANSWERED:
            self.answered.add(cost, priced=priced)
            self.answered_calls += 1
            self.on_answer()
        await self._database.run(
            "UPDATE calls SET priced = ?, tokens_in = ?, tokens_out = ?, dollars = ?, seconds = ?,"
            " result = ? WHERE id = ?",
            *(priced, *cost, seconds, result, call_id),
        )

    async def latest(self, model: str, at: float, results: Sequence[str], count: int) -> list[Cost]:
        """The costs of a model's latest calls with one of these results, however long ago."""
        rows = await self._database.run(
            "SELECT tokens_in, tokens_out, dollars FROM calls WHERE model = ?"
            " AND result IN (SELECT value FROM json_each(?)) ORDER BY id DESC LIMIT ?",
            *(model, json.dumps(results), count),
        )
        return [Cost(*row) for row in rows]

    def _correct(self, call_id: int, cost: Cost) -> bool:
        """Replace a booking with its cost, and say whether the call turned out to have a price."""
        booked, spend = self._open.pop(call_id)
        priced = booked.dollars > 0 or cost.dollars > 0
        for total in (self.spent, spend):
            total.add(booked, priced=booked.dollars > 0, times=-1)
            total.add(cost, priced=priced)
        self._settled.set()
        return priced
