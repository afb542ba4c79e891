"""Runs servers' timers when they come due, through restarts and downtime.

A timer is moved on in the database before its job runs, so no job ever runs twice.
"""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable
from hashlib import blake2s
from typing import NamedTuple

import aiohttp
import discord
from tenacity import AsyncRetrying, retry_if_exception, stop_after_attempt, wait_fixed

from bot.delivery.rest import Rest, RolePing
from bot.layout import Page
from bot.server import Servers
from matches.clock import Clock
from storage.timers import Timer, TimerStore
from translations import set_language

log = logging.getLogger(__name__)

_LONGEST_SLEEP = 60 * 60
"""Sleep does not follow the wall clock when a machine is suspended or its time is set."""
_RETRY_AFTER = 30
_ATTEMPTS = 4
"""They all fall within the few minutes for which Discord remembers a message's nonce."""
_AT_ONCE = 4
"""Many servers share a morning, and their posts must not crowd out play."""
DISCORD_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)
"""What a request raises when Discord refuses it or cannot be reached."""

Task = Callable[[discord.Guild, Timer], Awaitable[None]]


class Job(NamedTuple):
    """What is done for one kind of timer."""

    run: Task
    grace: float
    """How many seconds late it is still worth doing."""
    missed: Task | None = None
    """What is done instead when it is later than that."""


class Scheduler:
    """Sleeps until the next timer, and runs those of the servers that this process serves."""

    def __init__(
        self, client: discord.Client, store: TimerStore, servers: Servers, clock: Clock
    ) -> None:
        self.jobs: dict[str, Job] = {}
        """By kind of timer."""
        self.timers = store
        self._client = client
        self._servers = servers
        self._clock = clock
        self._watcher: asyncio.Task[None] | None = None
        self._firing: dict[Timer, asyncio.Task[None]] = {}
        self._slots = asyncio.Semaphore(_AT_ONCE)

    async def set(self, timer: Timer) -> None:
        await self.timers.put(timer)
        self.wake()

    def wake(self) -> None:
        """Look at the timers afresh, as when one was set or a server has come back."""
        if self._watcher:
            self._watcher.cancel()
        if self._client.is_ready():
            self._watcher = asyncio.create_task(self._watch())

    def stop(self) -> None:
        self.jobs.clear()
        if self._watcher:
            self._watcher.cancel()

    async def post(self, timer: Timer, channel_id: int, message: Page | RolePing) -> None:
        """Post a timer's one message, trying again through a short outage."""
        nonce = blake2s(repr(timer).encode(), digest_size=12).hexdigest()
        retrying = AsyncRetrying(
            sleep=self._clock.sleep,
            retry=retry_if_exception(_is_outage),
            wait=wait_fixed(_RETRY_AFTER),
            stop=stop_after_attempt(_ATTEMPTS),
            reraise=True,
        )
        await retrying(Rest(self._client).send, channel_id, message, nonce)

    async def _watch(self) -> None:
        """This only reads, so it can be cancelled at any point."""
        while self.jobs:
            now = self._clock.now()
            try:
                due, next_due = await self.timers.due(now), await self.timers.next_due(now)
            except sqlite3.Error as error:
                log.warning("Could not read the timers: %s", error)
                due, next_due = [], now + _RETRY_AFTER
            for timer in due:
                self._start(timer)
            if next_due is None:
                return
            await self._clock.sleep(min(next_due - self._clock.now(), _LONGEST_SLEEP))

    def _start(self, timer: Timer) -> None:
        # A process has only its own shards' servers. Any other timer is left as it is.
        guild, job = self._client.get_guild(timer.guild_id), self.jobs.get(timer.kind)
        if guild and not guild.unavailable and job and timer not in self._firing:
            self._firing[timer] = asyncio.create_task(self._fire(guild, timer, job))

    async def _fire(self, guild: discord.Guild, timer: Timer, job: Job) -> None:
        try:
            async with self._slots:
                await self._claim_and_run(guild, timer, job)
        except DISCORD_FAULTS as error:
            log.warning("Discord refused the %s of server %d: %s", timer.kind, guild.id, error)
        except Exception:
            log.exception("The %s of server %d failed", timer.kind, guild.id)
            # A timer that could not be claimed is still due, and must not be tried in a tight loop.
            await self._clock.sleep(_RETRY_AFTER)
        finally:
            del self._firing[timer]
        if not self._firing:
            self.wake()

    async def _claim_and_run(self, guild: discord.Guild, timer: Timer, job: Job) -> None:
        now = self._clock.now()
        if self._client.is_closed() or not await self.timers.claim(timer, now):
            return
        latest = timer.latest(now)
        set_language((await self._servers.get(guild.id)).language)
        if now - latest.due_at <= job.grace:
            await job.run(guild, latest)
        else:
            log.info("Skipped the %s of server %d, which is too late now", timer.kind, guild.id)
            if job.missed:
                await job.missed(guild, latest)


def _is_outage(error: BaseException) -> bool:
    if isinstance(error, discord.HTTPException):
        return error.status >= 500
    return isinstance(error, DISCORD_FAULTS)
