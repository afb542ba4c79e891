"""Getting an answer from a model: queueing, deadlines, retries and caps, for any game."""

import asyncio
import logging
import math
import random
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Generic, TypeVar

from tenacity import AsyncRetrying, RetryCallState, retry_if_exception, wait_exponential

from games.seats import Seat
from players.llm import completions, provider
from players.llm.budget import Account, Budget, Ledger
from players.llm.calls import CallRecord, CallWatcher, Tuning
from players.llm.failures import Fault, ModelFailure
from players.llm.forms import Form
from players.llm.listing import Listing
from players.llm.negotiation import Lessons, Negotiation
from players.llm.replies import ReplyT, Unreadable, parse_reply
from players.llm.settings import ModelSettings
from prompts import Prompt, with_correction

log = logging.getLogger(__name__)

T = TypeVar("T")
FIRST_BACK_OFF = 0.5
MAX_RETRY_AFTER = 3600
_OUTAGES = (Fault.SLOW, Fault.DOWN, Fault.OVERLOADED)
_ACCOUNT_LIMITS = (Fault.NO_CREDIT, Fault.QUOTA)
_BAD_REPLIES = (Fault.UNREADABLE, Fault.CUT_OFF, Fault.EMPTY)
_WORTH_RETRYING = (*_OUTAGES, *_BAD_REPLIES, Fault.BUSY, Fault.BAD_REQUEST)


@dataclass(frozen=True)
class ModelRequest(Generic[ReplyT, T]):
    """A prompt, the shape of the reply, and how to turn that reply into an answer."""

    prompt: Prompt
    schema: type[ReplyT]
    read: Callable[[ReplyT], T]
    """Makes the answer from a valid reply, or raises `Unreadable` to have it asked again."""
    tuning: Tuning | None = None
    on_call: CallWatcher | None = None


@dataclass
class _ModelHealth:
    """What recent calls have shown about a model: its rate limit and outages."""

    not_before: float = -math.inf
    """When its provider's last 429 runs out."""
    answered_at: float = -math.inf
    rest_until: float = -math.inf
    rest_fault: Fault = Fault.DOWN
    reported: set[Fault] = field(default_factory=set)


class Gateway:
    """Calls language models within the queues, deadlines, retries and caps that are set."""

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
        self._health: defaultdict[str, _ModelHealth] = defaultdict(_ModelHealth)
        self._lessons: dict[tuple[str, Tuning], Lessons] = {}
        self._bad_keys: set[str] = set()
        self._capped_servers: set[int] = set()
        self._queues: defaultdict[tuple[str, int | None], asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(settings.calls_per_provider)
        )

    async def listing(self, model: str) -> Listing:
        if model not in self._listings:
            self._listings[model] = await asyncio.to_thread(provider.look_up, model)
        return self._listings[model]

    async def ask(self, account: Account, request: ModelRequest[ReplyT, T]) -> T:
        """The model's answer, or `ModelFailure`."""
        health, began = self._health[account.model], self._now()
        if began < health.rest_until:
            raise ModelFailure(health.rest_fault)
        try:
            # The first look-up imports litellm, which is no fault of the model's.
            await self.listing(account.model)
            async with asyncio.timeout(self._settings.answer_seconds):
                answer = await self._ask_with_retries(account, request)
        except TimeoutError:
            failure = ModelFailure(Fault.SLOW, f"no answer in {self._settings.answer_seconds:g} s")
        except ModelFailure as raised:
            failure = raised
        else:
            health.answered_at = self._now()
            health.reported.clear()
            self._capped_servers.discard(account.guild_id)
            return answer
        # Spare the next moves the same wait, unless others got answers and this was only a queue.
        if failure.fault in (*_OUTAGES, *_ACCOUNT_LIMITS) and health.answered_at <= began:
            health.rest_until = self._now() + self._settings.rest_seconds
            health.rest_fault = failure.fault
        self._report(account, failure)
        raise failure

    async def aclose(self) -> None:
        await self._budget.drain()
        await provider.disconnect()

    async def _ask_with_retries(self, account: Account, request: ModelRequest[ReplyT, T]) -> T:
        health = self._health[account.model]
        deadline = self._now() + self._settings.answer_seconds
        negotiation = Negotiation(self._lessons_for(account.model, request.tuning))
        prompt, attempts = request.prompt, 0
        mishaps: list[ModelFailure] = []

        async def try_once() -> T:
            """Make one attempt. A request that is mended and sent again is part of it."""
            nonlocal prompt, attempts
            attempts += 1
            while True:
                form = negotiation.form
                record = CallRecord(account.model, account.seat, prompt, form.effort, form.limit)
                try:
                    async with self._provider_slot(account, deadline):
                        answer = await self._call(account, request, form, record)
                except ModelFailure as failure:
                    if negotiation.amend(record, may_guess=attempts >= self._settings.attempts):
                        continue
                    if not failure.fault.is_bad_play:
                        mishaps.append(failure)
                    if failure.fault in _BAD_REPLIES:
                        is_unreadable = failure.fault is Fault.UNREADABLE
                        problem = failure.detail if is_unreadable else "it held no whole answer"
                        prompt = with_correction(request.prompt, problem)
                    raise
                negotiation.amend(record, may_guess=False)
                return answer

        def should_stop(state: RetryCallState) -> bool:
            is_last = state.attempt_number >= self._settings.attempts
            return is_last or self._now() + state.upcoming_sleep >= deadline

        retrying = AsyncRetrying(
            retry=retry_if_exception(_is_worth_retrying),
            wait=partial(self._back_off, health),
            stop=should_stop,
            sleep=self._sleep,
            reraise=True,
        )
        try:
            return await retrying(try_once)
        except ModelFailure as failure:
            if not (failure.fault.is_bad_play and mishaps):
                raise
            # The model did not have all its tries, so it is not to blame. Nor is it down.
            health.answered_at = self._now()
            raise mishaps[-1] from None

    def _lessons_for(self, model: str, tuning: Tuning | None) -> Lessons:
        key = model, tuning or self._settings.tuning
        if key not in self._lessons:
            self._lessons[key] = Lessons(self._listings[model], key[1])
        return self._lessons[key]

    @asynccontextmanager
    async def _provider_slot(self, account: Account, deadline: float) -> AsyncIterator[None]:
        """Wait until the provider may be called."""
        health, name = self._health[account.model], self._listings[account.model].provider
        # A server's backlog waits in its own queue, so it is never ahead of another's call.
        async with self._queues[name, account.guild_id], self._queues[name, None]:
            while (wait := health.not_before - self._now()) > 0:
                if health.not_before >= deadline:
                    raise ModelFailure(Fault.BUSY, retry_after=wait)
                await self._sleep(wait)
            if name in self._bad_keys:
                raise ModelFailure(Fault.BAD_KEY)
            yield

    async def _call(
        self, account: Account, request: ModelRequest[ReplyT, T], form: Form, record: CallRecord
    ) -> T:
        listing, schema, began = self._listings[account.model], request.schema, None
        try:
            async with self._budget.model_call(account, listing, schema, record):
                began = self._now()
                await provider.complete(listing, form, schema, self._settings, record)
                try:
                    return request.read(parse_reply(record.reply, schema))
                except Unreadable as problem:
                    raise completions.unusable(record, str(problem)) from None
        except ModelFailure as failure:
            record.failure = failure
            raise
        except asyncio.CancelledError:
            record.cancelled = True
            raise
        finally:
            if began is not None and request.on_call:
                record.seconds = self._now() - began
                request.on_call(record)

    def _back_off(self, health: _ModelHealth, state: RetryCallState) -> float:
        """How long to wait before a retry. A 429 holds back every caller of the model."""
        failure = state.outcome and state.outcome.exception()
        assert isinstance(failure, ModelFailure)
        if failure.fault in _BAD_REPLIES:
            return 0
        pause = wait_exponential(FIRST_BACK_OFF)(state) * random.uniform(1, 1.5)
        if failure.retry_after is not None:
            pause = min(failure.retry_after, MAX_RETRY_AFTER)
        if failure.fault is Fault.BUSY:
            health.not_before = max(health.not_before, self._now() + pause)
        return pause

    def _report(self, account: Account, failure: ModelFailure) -> None:
        """Tell the operator, once for as long as the trouble lasts."""
        health = self._health[account.model]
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
        elif failure.fault not in health.reported:
            health.reported.add(failure.fault)
            log.warning("%s could not move: %s", account.model, failure)


def _is_worth_retrying(error: BaseException) -> bool:
    return isinstance(error, ModelFailure) and error.fault in _WORTH_RETRYING


@dataclass(frozen=True)
class Model:
    """A named model, with the server and match that its calls are charged to."""

    gateway: Gateway
    name: str
    guild_id: int = 0
    match_id: int = 0
    offered: bool = True
    tuning: Tuning | None = None
    """With None, the operator's settings apply."""
    on_call: CallWatcher | None = None

    async def ask(
        self, seat: Seat | None, prompt: Prompt, schema: type[ReplyT], read: Callable[[ReplyT], T]
    ) -> T:
        if not self.offered:
            raise ModelFailure(Fault.NOT_OFFERED)
        account = Account(self.guild_id, self.match_id, seat, self.name)
        request = ModelRequest(prompt, schema, read, self.tuning, self.on_call)
        return await self.gateway.ask(account, request)
