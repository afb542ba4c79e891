"""Daily caps. A call is booked at its worst case before it is made, and corrected after."""

import asyncio
import json
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Protocol

from pydantic import BaseModel

from games.seats import Seat
from players.llm.calls import CallRecord, Cap, Cost
from players.llm.failures import Fault, ModelFailure
from players.llm.listing import Listing
from players.llm.settings import ModelSettings

DRAIN_SECONDS = 2
FRAMING_TOKENS = 500
"""Room for what a provider adds to a prompt: roles, and its own words about the schema."""
RECENT_BILLS = 20
ANSWERED = ("ok", "unreadable", "cut_off", "declined", "empty")
"""The results of calls that came back with a bill."""


class Account(NamedTuple):
    """The server, match, seat and model that a call is charged to."""

    guild_id: int
    match_id: int
    seat: Seat | None
    model: str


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

    async def latest(
        self, model: str, at: float, results: Sequence[str], count: int
    ) -> Sequence[tuple[int, int, float]]:
        """The costs of a model's latest calls that ended with one of these results."""


@dataclass
class Bill:
    """The cost of a call in flight, which the caller corrects once it is known."""

    cost: Cost
    is_known: bool = False


class Budget:
    """Books each call against the daily caps, and refuses one that would pass them."""

    def __init__(self, settings: ModelSettings, ledger: Ledger, now: Callable[[], float]) -> None:
        self._ledger = ledger
        self._now = now
        self._unsettled: dict[asyncio.Future[None], Account] = {}
        self._first_calls: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._caps = settings.caps

    @asynccontextmanager
    async def model_call(
        self, account: Account, listing: Listing, schema: type[BaseModel], record: CallRecord
    ) -> AsyncIterator[None]:
        """Book a call to a language model, and settle it at the cost that `record` ends with."""
        async with AsyncExitStack() as stack:
            bills = await self._bills(account.model)
            if not (bills or listing.is_price_sure):
                # Calls cannot be booked at their cost until one has been billed, so one goes alone.
                await stack.enter_async_context(self._first_calls[account.model])
                if bills := await self._bills(account.model):
                    await stack.aclose()
            record.cost = worst_case(listing, schema, record, bills)
            async with self.call(account, record.cost) as bill:
                try:
                    yield
                except ModelFailure as failure:
                    if not (failure.billable or record.is_billed):
                        record.cost = Cost()
                    raise
                finally:
                    bill.cost, bill.is_known = record.cost, record.is_billed

    @asynccontextmanager
    async def call(self, account: Account, booking: Cost) -> AsyncIterator[Bill]:
        """Book one call. If it is cancelled it keeps its worst-case cost, as it may be billed."""
        call_id = await self._reserve(account, booking)
        bill, result, started = Bill(booking), "cancelled", self._now()
        settled = asyncio.get_running_loop().create_future()
        self._unsettled[settled] = account
        settled.add_done_callback(self._unsettled.pop)
        try:
            yield bill
            result = "ok"
        except ModelFailure as failure:
            result = failure.fault.name.lower()
            if not (failure.billable or bill.is_known):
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

    async def _reserve(self, account: Account, cost: Cost) -> int:
        while True:
            earlier = dict(self._unsettled)
            call_id = await self._ledger.reserve(account, self._now(), cost, *self._caps)
            if call_id is not None:
                return call_id
            # The server's calls in flight will mostly cost far less than their bookings.
            in_flight = [
                settled
                for settled, payer in (earlier | self._unsettled).items()
                if payer.guild_id == account.guild_id
            ]
            if not in_flight:
                tokens = cost.tokens_in + cost.tokens_out
                detail = f"the next call could take {tokens:,} tokens and ${cost.dollars:.4f}"
                raise ModelFailure(Fault.CAPPED, detail)
            await asyncio.wait(in_flight, return_when=asyncio.FIRST_COMPLETED)

    async def _bills(self, model: str) -> list[Cost]:
        latest = await self._ledger.latest(model, self._now(), ANSWERED, RECENT_BILLS)
        return [Cost(*bill) for bill in latest]


def worst_case(
    listing: Listing, schema: type[BaseModel], record: CallRecord, bills: Sequence[Cost]
) -> Cost:
    """The most that a call could cost, going by the listed prices and the model's last bills."""
    # No tokenizer makes more tokens than there are bytes.
    size = sum(len(part.encode()) for part in record.prompt) + _schema_size(schema)
    cost = listing.cost(size + FRAMING_TOKENS, record.limit, bills)
    # Some providers bill thinking beyond the limit.
    return cost._replace(dollars=max([cost.dollars, *(bill.dollars for bill in bills)]))


@cache
def _schema_size(schema: type[BaseModel]) -> int:
    return len(json.dumps(schema.model_json_schema()))
