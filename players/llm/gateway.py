"""Getting an answer from a model: queueing, deadlines, retries and caps, for any game."""

import asyncio
import logging
import math
import random
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from games.seats import Seat
from players.llm import provider
from players.llm.budget import Account, Budget, Ledger
from players.llm.failures import Fault, ModelFailure
from players.llm.provider import Listing, Style
from players.llm.replies import ReplyT, Unreadable, parse_reply
from players.llm.settings import ModelSettings
from prompts import Prompt, with_correction

log = logging.getLogger(__name__)

T = TypeVar("T")
FIRST_BACK_OFF = 0.5
MAX_RETRY_AFTER = 3600
_WORTH_RETRYING = (Fault.SLOW, Fault.BUSY, Fault.DOWN, Fault.UNREADABLE)


@dataclass(frozen=True)
class Question(Generic[ReplyT, T]):
    prompt: Prompt
    schema: type[ReplyT]
    read: Callable[[ReplyT], T]
    """Makes the answer from a valid reply, or raises `Unreadable` to have it asked again."""


@dataclass
class _Standing:
    """What experience has taught us about a model."""

    style: Style = Style.SCHEMA
    not_before: float = -math.inf
    """When its provider's last 429 runs out."""
    answered_at: float = -math.inf
    rest_until: float = -math.inf
    rest_fault: Fault = Fault.DOWN
    reported: set[Fault] = field(default_factory=set)


class Gateway:
    def __init__(
        self,
        settings: ModelSettings,
        ledger: Ledger,
        *,
        now: Callable[[], float] = time.time,
        sleep: Callable[[float], Awaitable[None]] = asyncio.sleep,
    ) -> None:
        self._settings = settings
        self._budget = Budget(settings, ledger, now)
        self._now = now
        self._sleep = sleep
        self._listings: dict[str, Listing] = {}
        self._standings: defaultdict[str, _Standing] = defaultdict(_Standing)
        self._bad_keys: set[str] = set()
        self._capped_servers: set[int] = set()
        self._queues: defaultdict[tuple[str, int | None], asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(settings.calls_per_provider)
        )

    async def listing(self, model: str) -> Listing:
        if model not in self._listings:
            self._listings[model] = await asyncio.to_thread(provider.look_up, model)
        return self._listings[model]

    async def ask(self, account: Account, question: Question[ReplyT, T]) -> T:
        """The model's answer, or `ModelFailure`."""
        standing, began = self._standings[account.model], self._now()
        if began < standing.rest_until:
            raise ModelFailure(standing.rest_fault)
        try:
            # The first look-up imports litellm, which is no fault of the model's.
            await self.listing(account.model)
            async with asyncio.timeout(self._settings.answer_seconds):
                answer = await self._persist(account, question)
        except TimeoutError:
            failure = ModelFailure(Fault.SLOW, f"no answer in {self._settings.answer_seconds:g} s")
        except ModelFailure as raised:
            failure = raised
        else:
            standing.answered_at = self._now()
            standing.reported.clear()
            self._capped_servers.discard(account.guild_id)
            return answer
        # Spare the next moves the same wait, unless others got answers and this was only a queue.
        if failure.fault in (Fault.SLOW, Fault.DOWN) and standing.answered_at <= began:
            standing.rest_until = self._now() + self._settings.rest_seconds
            standing.rest_fault = failure.fault
        self._report(account, failure)
        raise failure

    async def aclose(self) -> None:
        await self._budget.drain()
        await provider.disconnect()

    async def _persist(self, account: Account, question: Question[ReplyT, T]) -> T:
        standing = self._standings[account.model]
        deadline = self._now() + self._settings.answer_seconds
        asked, style, failures = question, standing.style, 0
        while True:
            try:
                async with self._turn(account, deadline):
                    answer = await self._call(account, asked, style)
            except ModelFailure as failure:
                if failure.fault is Fault.BAD_REQUEST and style is not Style.PLAIN:
                    style = Style(style.value + 1)
                    continue
                failures += 1
                pause = self._back_off(standing, failure, failures)
                spent = failures >= self._settings.attempts or self._now() + pause >= deadline
                if spent or failure.fault not in _WORTH_RETRYING:
                    raise
                if failure.fault is Fault.UNREADABLE:
                    asked = replace(asked, prompt=with_correction(question.prompt, failure.detail))
                else:
                    await self._sleep(pause)
            else:
                standing.style = style
                return answer

    @asynccontextmanager
    async def _turn(self, account: Account, deadline: float) -> AsyncIterator[None]:
        """Wait until the provider may be called."""
        standing, name = self._standings[account.model], self._listings[account.model].provider
        # A server's backlog waits in its own queue, so it is never ahead of another's call.
        async with self._queues[name, account.guild_id], self._queues[name, None]:
            while (wait := standing.not_before - self._now()) > 0:
                if standing.not_before >= deadline:
                    raise ModelFailure(Fault.BUSY, retry_after=wait)
                await self._sleep(wait)
            if name in self._bad_keys:
                raise ModelFailure(Fault.BAD_KEY)
            yield

    async def _call(self, account: Account, question: Question[ReplyT, T], style: Style) -> T:
        listing, prompt, schema = self._listings[account.model], question.prompt, question.schema
        worst_case = self._budget.worst_case(listing, prompt, schema)
        async with self._budget.call(account, worst_case) as bill:
            text, cost = await provider.complete(listing, prompt, schema, style, self._settings)
            bill.cost = cost or worst_case
            try:
                return question.read(parse_reply(text, schema))
            except Unreadable as problem:
                raise ModelFailure(Fault.UNREADABLE, str(problem), billable=True) from None

    def _back_off(self, standing: _Standing, failure: ModelFailure, failures: int) -> float:
        """How long to wait before a retry. A 429 holds back every caller of the model."""
        pause: float = FIRST_BACK_OFF * 2 ** (failures - 1) * random.uniform(1, 1.5)
        if failure.retry_after is not None:
            pause = min(failure.retry_after, MAX_RETRY_AFTER)
        if failure.fault is Fault.BUSY:
            standing.not_before = max(standing.not_before, self._now() + pause)
        return pause

    def _report(self, account: Account, failure: ModelFailure) -> None:
        """Tell the operator, once for as long as the trouble lasts."""
        standing = self._standings[account.model]
        if failure.fault is Fault.BAD_KEY:
            name = self._listings[account.model].provider
            if name not in self._bad_keys:
                self._bad_keys.add(name)
                log.error(
                    "The key for %s is missing or wrong. Mend it in .env and restart.",
                    name,
                )
        elif failure.fault is Fault.CAPPED:
            if account.guild_id not in self._capped_servers:
                self._capped_servers.add(account.guild_id)
                log.warning("A daily cap has stopped model calls for server %d", account.guild_id)
        elif failure.fault not in standing.reported:
            standing.reported.add(failure.fault)
            log.warning("%s could not move: %s", account.model, failure)


@dataclass(frozen=True)
class Model:
    """One model's line to the gateway, in one match."""

    gateway: Gateway
    name: str
    guild_id: int = 0
    match_id: int = 0
    offered: bool = True

    async def ask(
        self, seat: Seat | None, prompt: Prompt, schema: type[ReplyT], read: Callable[[ReplyT], T]
    ) -> T:
        if not self.offered:
            raise ModelFailure(Fault.NOT_OFFERED)
        account = Account(self.guild_id, self.match_id, seat, self.name)
        return await self.gateway.ask(account, Question(prompt, schema, read))
