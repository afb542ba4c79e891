"""Daily caps. A call is booked at its worst case before it is made, and corrected after."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Protocol

from pydantic import BaseModel

from games.seats import Seat
from players.llm.calls import Cost
from players.llm.failures import Fault, ModelFailure
from players.llm.provider import Listing
from players.llm.settings import ModelSettings
from prompts import Prompt

DRAIN_SECONDS = 2
FRAMING_TOKENS = 500
"""Room for what a provider adds to a prompt: roles, and its own words about the schema."""


class Account(NamedTuple):
    """The server, match, seat and model that a call is charged to."""

    guild_id: int
    match_id: int
    seat: Seat | None
    model: str


class Cap(NamedTuple):
    """The most calls, tokens and dollars allowed in a day."""

    calls: int
    tokens: int
    dollars: float


class Ledger(Protocol):
    """Where calls are booked and their costs recorded."""

    async def reserve(
        self, account: Account, at: float, cost: Cost, server_cap: Cap, overall_cap: Cap
    ) -> int | None:
        """Book a call and return its id, unless that would pass a cap on the UTC day of `at`.

        Checking and booking are one atomic step.
        """

    async def settle(self, call_id: int, cost: Cost, seconds: float, result: str) -> None:
        """Correct a booking once the call is over."""


@dataclass
class Bill:
    """The cost of a call in flight, which the caller corrects once it is known."""

    cost: Cost


class Budget:
    """Books each call against the daily caps, and refuses one that would pass them."""

    def __init__(self, settings: ModelSettings, ledger: Ledger, now: Callable[[], float]) -> None:
        self._ledger = ledger
        self._now = now
        self._unsettled: set[asyncio.Future[None]] = set()
        self._max_reply_tokens = settings.max_reply_tokens
        self._caps = (
            Cap(
                settings.server_daily_calls,
                settings.server_daily_tokens,
                settings.server_daily_dollars,
            ),
            Cap(settings.daily_calls, settings.daily_tokens, settings.daily_dollars),
        )

    def worst_case(self, listing: Listing, prompt: Prompt, schema: type[BaseModel]) -> Cost:
        # No tokenizer makes more tokens than there are bytes.
        size = sum(len(part.encode()) for part in prompt) + _schema_size(schema)
        return listing.cost(size + FRAMING_TOKENS, self._max_reply_tokens)

    @asynccontextmanager
    async def call(self, account: Account, worst_case: Cost) -> AsyncIterator[Bill]:
        """Book one call. If it is cancelled it keeps its worst-case cost, as it may be billed."""
        started = self._now()
        call_id = await self._ledger.reserve(account, started, worst_case, *self._caps)
        if call_id is None:
            raise ModelFailure(Fault.CAPPED)
        bill, result = Bill(worst_case), "cancelled"
        self._unsettled.add(settled := asyncio.get_running_loop().create_future())
        settled.add_done_callback(self._unsettled.discard)
        try:
            yield bill
            result = "ok"
        except ModelFailure as failure:
            result = failure.fault.name.lower()
            if not failure.billable:
                bill.cost = Cost()
            raise
        finally:
            seconds = self._now() - started
            settling = asyncio.create_task(self._ledger.settle(call_id, bill.cost, seconds, result))
            settling.add_done_callback(lambda _: settled.set_result(None))
            await asyncio.shield(settling)

    async def drain(self) -> None:
        """Let calls that have just been cancelled reach the ledger, before it is closed."""
        if self._unsettled:
            await asyncio.wait(self._unsettled, timeout=DRAIN_SECONDS)


@cache
def _schema_size(schema: type[BaseModel]) -> int:
    return len(json.dumps(schema.model_json_schema()))
