"""What all calls share. Importing this loads nothing of the `voice` extra."""

import asyncio
from collections import defaultdict
from importlib import import_module
from typing import TYPE_CHECKING

from bot.settings import Settings
from games.core import Refused
from players.llm.budget import Budget

if TYPE_CHECKING:
    from bot.voice.engines import Engines


class VoiceService:
    """The process's speech engines, and the bot's one voice connection in each server."""

    def __init__(self, settings: Settings, budget: Budget) -> None:
        self.settings = settings
        self._budget = budget
        self._engines: Engines | None = None
        self._servers: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    def connection_lock(self, guild_id: int) -> asyncio.Lock:
        """Hold it from joining a voice channel of this server until the bot has left."""
        return self._servers[guild_id]

    def require_idle(self, guild_id: int) -> None:
        if self.connection_lock(guild_id).locked():
            raise Refused("I'm in a call in this server. Try again when it has ended.")

    async def engines(self) -> "Engines":
        """The first call imports the libraries for sound and speech, off the event loop."""
        for module in ("bot.voice.engines", "bot.voice.receiver", "bot.voice.playback"):
            await asyncio.to_thread(import_module, module)
        from bot.voice.engines import Engines

        self._engines = self._engines or Engines(self.settings, self._budget)
        return self._engines

    def close(self) -> None:
        if self._engines:
            self._engines.close()
