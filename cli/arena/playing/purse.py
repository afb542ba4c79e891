"""A run's ledger. Its cap covers all that the folder has ever spent, and no day resets it."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple, Self

from cli.arena.folder import SPENT
from players.llm.budget import Account, Cap
from players.llm.provider import Cost
from storage.database import Database


class CapReached(Exception):
    """No `ModelFailure`, so that nothing stands in for the model and nobody is blamed."""


@dataclass
class Tab:
    dollars: float = 0
    unpriced_tokens: int = 0
    tokens: int = 0

    def add(self, cost: Cost, *, priced: bool, times: int = 1) -> None:
        tokens = times * (cost.tokens_in + cost.tokens_out)
        self.dollars += times * cost.dollars
        self.tokens += tokens
        self.unpriced_tokens += 0 if priced else tokens


class Limit(NamedTuple):
    dollars: float
    unpriced_tokens: int


class _Booking(NamedTuple):
    cost: Cost
    tab: Tab


class Purse:
    """A `Ledger`. A call is on disk at its worst case before it is made: a kill hides none."""

    def __init__(self, database: Database, limit: Limit, spent: Tab, last_id: int) -> None:
        self.spent = spent
        """With the calls under way at their worst case."""
        self._database = database
        self._limit = limit
        self._last_id = last_id
        self._open: dict[int, _Booking] = {}
        self._tabs: defaultdict[int, defaultdict[str, Tab]] = defaultdict(lambda: defaultdict(Tab))
        self._settled = asyncio.Event()

    @classmethod
    async def open(cls, database: Database, limit: Limit) -> Self:
        ((dollars, tokens),) = await database.run(SPENT)
        ((last_id,),) = await database.run("SELECT coalesce(max(id), 0) FROM calls")
        return cls(database, limit, Tab(dollars, int(tokens)), last_id)

    def affords(self, dollars: float, unpriced_tokens: float) -> bool:
        """Each cap binds only the calls that count towards it."""
        return (not dollars or self.spent.dollars + dollars <= self._limit.dollars) and (
            not unpriced_tokens
            or self.spent.unpriced_tokens + unpriced_tokens <= self._limit.unpriced_tokens
        )

    def close_tabs(self, game: int) -> defaultdict[str, Tab]:
        """What each team has spent on a game."""
        return self._tabs.pop(game, defaultdict(Tab))

    async def reserve(
        self, account: Account, at: float, cost: Cost, server_cap: Cap, overall_cap: Cap
    ) -> int:
        """The daily caps are the bot's, and play no part."""
        assert account.seat is not None
        priced = cost.dollars > 0
        while not self.affords(cost.dollars, 0 if priced else cost.tokens_in + cost.tokens_out):
            if not self._open:
                raise CapReached
            # Calls under way will mostly cost far less than their booking.
            self._settled.clear()
            await self._settled.wait()
        call_id = self._last_id = self._last_id + 1
        tab = self._tabs[account.match_id][account.seat.team]
        self._open[call_id] = _Booking(cost, tab)
        for total in (self.spent, tab):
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
        self._correct(call_id, cost)
        await self._database.run(
            "UPDATE calls SET tokens_in = ?, tokens_out = ?, dollars = ?, seconds = ?, result = ?"
            " WHERE id = ?",
            *(*cost, seconds, result, call_id),
        )

    def _correct(self, call_id: int, cost: Cost) -> None:
        booked, tab = self._open.pop(call_id)
        for total in (self.spent, tab):
            total.add(booked, priced=booked.dollars > 0, times=-1)
            total.add(cost, priced=booked.dollars > 0)
        self._settled.set()
