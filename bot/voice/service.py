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
from games.core import Refused
from players.llm.budget import Budget
from translations import Text

if TYPE_CHECKING:
    from bot.voice.call import Call
    from bot.voice.engines import SpeechEngines


class VoiceService:
    """The process's speech engines and calls. The bot can be in one voice channel per server."""

    def __init__(self, settings: Settings, budget: Budget) -> None:
        self.settings = settings
        self.calls: dict[int, Call] = {}
        """By channel, for as long as a match or consent lasts. The bot need not be there."""
        self._budget = budget
        self._engines: SpeechEngines | None = None
        self._attending: set[asyncio.Task[None]] = set()
        self._locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def engines(self) -> "SpeechEngines":
        """The first call imports the libraries for sound and speech, off the event loop."""
        await asyncio.to_thread(import_module, "bot.voice.call")
        from bot.voice.engines import SpeechEngines

        self._engines = self._engines or SpeechEngines(self.settings, self._budget)
        return self._engines

    async def call_in(self, channel: discord.VoiceChannel, now: Callable[[], float]) -> "Call":
        """The channel's call, which has not joined it if it is new. `now` times its consent."""
        engines = await self.engines()
        from bot.voice.call import Call

        self.calls = {
            channel_id: call
            for channel_id, call in self.calls.items()
            if call.is_attending or call.consent.people or not call.turn.is_over
        }
        if channel.id not in self.calls:
            self.calls[channel.id] = Call(channel.guild.id, engines, Consent(now))
        return self.calls[channel.id]

    async def speaks(self, language: str) -> bool:
        await self.engines()
        from bot.voice.engines import LOCAL_LANGUAGE

        return bool(self.settings.speak_model) or language == LOCAL_LANGUAGE

    def channel_of(self, user: discord.User | discord.Member) -> discord.VoiceChannel:
        """The voice channel that someone is in. Refused if a match cannot be played there."""
        install.require()
        state = user.voice if isinstance(user, discord.Member) else None
        if state is None or not isinstance(state.channel, discord.VoiceChannel):
            raise Refused(Text("Join a voice channel first. A stage won't do."))
        self._require_free(state.channel)
        return state.channel

    def join(self, call: "Call", channel: discord.VoiceChannel) -> None:
        """Attend a call in the background, after leaving any other whose match is over."""
        if call.is_attending:
            return
        self._require_free(channel)
        for other in self._attended(channel.guild.id):
            other.host.then(other.leave)
        call.is_attending = True
        self._attending.add(task := asyncio.create_task(self._attend(call, channel)))
        task.add_done_callback(self._attending.discard)

    def connection_lock(self, guild_id: int) -> asyncio.Lock:
        """Hold it from joining a voice channel of this server until the bot has left."""
        return self._locks[guild_id]

    def require_idle(self, guild_id: int) -> None:
        if self.connection_lock(guild_id).locked():
            raise Refused(Text("I'm in a call in this server. Try again when it has ended."))

    async def aclose(self) -> None:
        tasks = list(self._attending)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        if self._engines:
            self._engines.close()

    async def _attend(self, call: "Call", channel: discord.VoiceChannel) -> None:
        # It waits here until the server's last call has hung up.
        async with self.connection_lock(channel.guild.id):
            await call.attend(channel)

    def _attended(self, guild_id: int) -> list["Call"]:
        return [it for it in self.calls.values() if it.guild_id == guild_id and it.is_attending]

    def _require_free(self, channel: discord.VoiceChannel) -> None:
        if not all(call.turn.is_over for call in self._attended(channel.guild.id)):
            raise Refused(Text("I can be in one voice channel per server, and a match has me now."))
        require_voice(channel)
