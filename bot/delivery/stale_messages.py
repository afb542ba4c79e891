"""Deletes messages that have been replaced, when nothing more urgent is waiting."""

from collections import deque
from contextlib import suppress

import discord

from bot.delivery.destination import Destination
from bot.delivery.rate_limiter import Priority
from bot.delivery.update_worker import UpdateWorker


class StaleMessages:
    """The bot's own messages in one channel that are waiting to be deleted."""

    def __init__(self, destination: Destination) -> None:
        self._destination = destination
        self._ids: deque[int] = deque()
        self.worker = UpdateWorker(self._catch_up)

    def discard(self, message_id: int | None) -> None:
        if message_id:
            self._ids.append(message_id)
            self.worker.wake()

    async def _catch_up(self) -> None:
        while self._ids and await self._destination.rate_limiter.acquire(Priority.GAME_TALK):
            with suppress(discord.NotFound):
                await self._destination.rest.delete(self._destination.channel.id, self._ids[0])
            self._ids.popleft()
