"""Taboo aloud on simcord, with the real `VoiceClient` on a loopback voice gateway."""

import asyncio
from contextlib import ExitStack, asynccontextmanager
from contextvars import copy_context
from time import perf_counter
from unittest.mock import patch

import discord
from simcord._runtime import _BOT_SCOPE

from bot.delivery.update_worker import UpdateWorker
from bot.voice import clock, trial_call
from cogs.taboo.voice import VoiceCog
from matches.match import Match
from simulators.loopback_voice import until, voice_gateway
from simulators.night import text
from simulators.taboo_night import TabooNight


class Puppets:
    """A roster of bots that never move by themselves."""

    def make_player(self, game, bot, **_):
        return self

    async def act(self, view):
        return None

    async def aclose(self):
        pass


class VoiceNight(TabooNight):
    def __init__(self, night, gateway):
        super().__init__(night)
        self.gateway = gateway
        self.text_channel = night.channel
        night.channel = night.guild.create_voice_channel("Lounge")
        self._sessions = 0
        self.skipped = 0
        self._restrictions = {}

    @property
    def cog(self):
        return self.bot.get_cog("VoiceCog")

    @property
    def call(self):
        return self.cog.calls[self.session.id]

    @property
    def panel(self):
        return self.night._message(self.session.destination.posted.ids["voice"])

    @property
    def chat(self):
        return "\n".join(map(text, self.channel.history(viewer=self.eve)))

    @property
    def whereabouts(self):
        state = self.guild.voice_states().get(self.bot.user.id)
        return state and state.channel_id

    def peer(self, who):
        return self.gateway.peers[who.id]

    async def enter(self, who, channel=None, **how):
        await who.join_voice(channel or self.channel)
        return await self.gateway.join(who.id, **how)

    async def walk_out(self, who):
        await who.leave_voice()
        await self.gateway.leave(who.id)

    async def agree(self, *people):
        for who in people:
            reply = await who.click(self.panel, label="Play by voice")
        return reply

    async def gather(self, *people, **options):
        """They enter the channel, Alice opens a lobby, and they all agree to be heard."""
        for who in people:
            await self.enter(who)
        await self.open("taboo", voice=True, **options)
        await self.connected()
        await self.agree(*people)

    async def connected(self):
        """Wait for the bot's next voice session, and for its models."""
        await until(lambda: self.gateway.sessions > self._sessions)
        self._sessions = self.gateway.sessions
        await until(lambda: self.call.line and self.call.line.is_ready)
        await until(lambda: self.call.voice.engine or self.call.voice.trouble, 600)
        await self.shows("Not listening" if not self.match.started else "istening")

    async def shows(self, words):
        await until(lambda: words in self.chat)
        await self.env.settle()

    async def wait(self, seconds):
        """Let time pass in the call, but not on the match's timer."""
        while seconds > 0:
            self.skipped += min(seconds, 10)
            seconds -= 10
            await asyncio.sleep(0.03)

    def restrict_bot(self, *, deaf=False, mute=False):
        """A moderator deafens or mutes the bot."""
        self.gateway.is_bot_deafened, self._restrictions = deaf, {"deaf": deaf, "mute": mute}
        if self.whereabouts:
            self._set_voice_state(self.whereabouts)

    def _set_voice_state(self, channel_id):
        backend = self.env.backend
        backend.set_voice_state(self.guild.id, self.bot.user.id, channel_id, **self._restrictions)

    def place_bot(self, channel):
        """What Discord tells a bot that has joined a channel, been moved, or been put out."""
        self._set_voice_state(channel and channel.id)
        if channel:
            self.gateway.channel_id = channel.id
            server = {"guild_id": str(self.guild.id), "token": "loopback", "endpoint": "127.0.0.1"}
            self.env.backend.emit("VOICE_SERVER_UPDATE", server)


@asynccontextmanager
async def voice_night(night, engines=None):
    """Without `engines`, the real speech models are used."""
    async with voice_gateway(night.bot.user.id) as (gateway, connect):
        aloud = VoiceNight(night, gateway)

        async def change_voice_state(guild, *, channel, **flags):
            asyncio.get_running_loop().call_soon(aloud.place_bot, channel)

        with ExitStack() as patches:
            for target, name, replacement in (
                (discord.Guild, "change_voice_state", change_voice_state),
                (type(night.bot.http), "ws_connect", staticmethod(connect)),
                (clock, "now", lambda: perf_counter() + aloud.skipped),
                (clock, "wait", _in_real_time(clock.wait, night.env)),
                (VoiceCog, "_attend", _in_real_time(VoiceCog._attend, night.env)),
                (trial_call, "run_trial", _in_real_time(trial_call.run_trial, night.env)),
                (Match, "submit", _in_simcords_time(Match.submit, night.env)),
                (UpdateWorker, "wake", night.env._bot_scope()(UpdateWorker.wake)),
            ):
                patches.enter_context(patch.object(target, name, replacement))
            if engines:
                patches.enter_context(patch("bot.voice.engines.Engines", return_value=engines))
            try:
                yield aloud
            finally:
                await aloud.cog.cog_unload()


def _in_real_time(attend, env):
    """simcord waits for a bot's tasks to finish, and owns their clock. A call is left out."""

    async def unwatched(*arguments):
        if _BOT_SCOPE.get() is None:
            return await attend(*arguments)
        context = copy_context()
        context.run(_BOT_SCOPE.set, None)
        task = context.run(asyncio.create_task, attend(*arguments))
        return await env.external_wait(task, reason="a voice call")

    return unwatched


def _in_simcords_time(submit, env):
    async def watched(*arguments):
        with env._bot_scope():
            task = asyncio.create_task(submit(*arguments))
        return await task

    return watched
