"""What all calls share. Importing this loads nothing of the `voice` extra."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

import discord

from bot.permissions import require_voice
from bot.settings import Settings
from bot.voice import install
from bot.voice.consent import Consent
from bot.voice.panel import CallStatus
from games.core import Refused
from players.llm.budget import Budget

if TYPE_CHECKING:
    from bot.voice.call import Call
    from bot.voice.engines import SpeechEngines


class VoiceService:
    """The process's speech engines and calls. The bot can be in one voice channel per server."""

    def __init__(self, settings: Settings, budget: Budget) -> None:
        self.settings = settings
        self.calls: dict[int, Call] = {}
        """By match, the calls that have not ended. The bot need not be in their channels."""
        self._budget = budget
        self._engines: SpeechEngines | None = None
        self._attending: dict[Call, asyncio.Task[None]] = {}
        self._locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def engines(self) -> "SpeechEngines":
        """The first call imports the libraries for sound and speech, off the event loop."""
        await asyncio.to_thread(import_module, "bot.voice.call")
        from bot.voice.engines import SpeechEngines

        self._engines = self._engines or SpeechEngines(self.settings, self._budget)
        return self._engines

    def open_call(
        self,
        guild_id: int,
        match_id: int,
        engines: "SpeechEngines",
        show: Callable[[CallStatus], None],
        announce: Callable[[str], None],
    ) -> "Call":
        """A call in which nobody has agreed to be heard yet. It has not joined a channel."""
        from bot.voice.call import Call

        self.calls[match_id] = Call(guild_id, match_id, engines, Consent(), show, announce)
        return self.calls[match_id]

    def end_call(self, match_id: int) -> None:
        if call := self.calls.pop(match_id, None):
            call.end()

    def channel_of(self, user: discord.User | discord.Member) -> discord.VoiceChannel:
        """The voice channel that someone is in. Refused if a match cannot be played there."""
        install.require()
        state = user.voice if isinstance(user, discord.Member) else None
        if state is None or not isinstance(state.channel, discord.VoiceChannel):
            raise Refused("Join a voice channel first. A stage won't do.")
        self._require_free(state.channel)
        return state.channel

    def is_attending(self, call: "Call") -> bool:
        """Whether the bot is in this call's channel, or on its way there."""
        return call in self._attending

    def join(self, call: "Call", channel: discord.VoiceChannel) -> None:
        """Attend a call in the background."""
        if not self.is_attending(call):
            self._require_free(channel)
            self._attending[call] = task = asyncio.create_task(self._attend(call, channel))
            task.add_done_callback(lambda _: self._attending.pop(call))

    def connection_lock(self, guild_id: int) -> asyncio.Lock:
        """Hold it from joining a voice channel of this server until the bot has left."""
        return self._locks[guild_id]

    def require_idle(self, guild_id: int) -> None:
        if self.connection_lock(guild_id).locked():
            raise Refused("I'm in a call in this server. Try again when it has ended.")

    async def aclose(self) -> None:
        tasks = list(self._attending.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        if self._engines:
            self._engines.close()

    async def _attend(self, call: "Call", channel: discord.VoiceChannel) -> None:
        # A rematch waits here until the last match's call has hung up.
        async with self.connection_lock(channel.guild.id):
            await call.attend(channel)

    def _require_free(self, channel: discord.VoiceChannel) -> None:
        for call in self.calls.values():
            if call.guild_id == channel.guild.id and self.is_attending(call):
                raise Refused("I can be in one voice channel per server, and a match has me now.")
        require_voice(channel)
