"""Taboo aloud on simcord, with the real `VoiceClient` on a loopback voice gateway."""

import asyncio
from contextlib import ExitStack, asynccontextmanager
from contextvars import copy_context
from itertools import count
from math import ceil
from unittest.mock import patch

import discord
from discord.player import AudioPlayer
from simcord._runtime import _BOT_SCOPE

from bot.delivery.update_worker import UpdateWorker
from bot.voice import clock, trial_call
from bot.voice import engines as speech_engines
from bot.voice.receiver import Receiver
from bot.voice.service import VoiceService
from bot.voice.spoken_host import SpokenHost
from bot.voice.voice_match import REMATCH_SECONDS
from matches.match import Match
from simulators.loopback_voice import until, voice_gateway
from simulators.night import text
from simulators.taboo_night import TabooNight
from simulators.voice_transcript import Transcript

QUICK_FRAME = 0.003


class IdleRoster:
    """A roster of bots that never move by themselves."""

    def make_player(self, game, bot, **_):
        return self

    async def act(self, view):
        return None

    async def aclose(self):
        pass


class VoiceNight(TabooNight):
    """A game night in a voice channel and its chat."""

    def __init__(self, night, gateway):
        super().__init__(night)
        self.gateway = gateway
        self.text_channel = night.channel
        night.channel = night.guild.create_voice_channel("Lounge")
        self._sessions = 0
        self._skipped = 0
        self._readings = count()
        self._restrictions = {}
        self.transcript = Transcript()

    @property
    def call(self):
        return self.bot.voice.calls[self.channel.id]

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
        await until(lambda: self.call.connection and self.call.connection.is_ready)
        await until(lambda: self.call.synthesizer.engine or self.call.synthesizer.fault, 600)
        await self.shows("istening")
        await self.quiet()

    async def quiet(self):
        """Wait until the bot has said all that it has to say."""
        while True:
            await until(lambda: self.call.is_quiet and not self.call.host._tasks, 60)
            await _frames_pass()
            connection = self.call.connection
            if self.call.is_quiet and not (connection and connection.is_playing()):
                return await self.env.settle()

    async def hung_up(self):
        """Let the bot wait in vain for a rematch, and leave."""
        await self.quiet()
        await self.wait(1.5 * REMATCH_SECONDS)
        await until(lambda: self.whereabouts is None)

    async def shows(self, words):
        await until(lambda: words in self.chat)
        await self.env.settle()

    def now(self):
        """The call's time, which stands all but still until `wait` moves it on."""
        return self._skipped + next(self._readings) * 1e-7

    async def wait(self, seconds=0):
        """Let time pass in the call, but not on the match's timer."""
        if clock.now != self.now:
            return await asyncio.sleep(seconds)
        await _frames_pass()
        steps = max(4, ceil(seconds / 10)) if seconds else 0
        for _ in range(steps):
            self._skipped += seconds / steps
            await _frames_pass()
        return None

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
    """With `engines`, nothing takes real time. Without, the real models hear and speak in it."""
    async with voice_gateway(night.bot.user.id) as (gateway, connect):
        aloud = VoiceNight(night, gateway)

        async def change_voice_state(guild, *, channel, **flags):
            asyncio.get_running_loop().call_soon(aloud.place_bot, channel)

        def feed(receiver, data, feed=Receiver._feed):
            feed(receiver, data)
            if data == gateway.in_flight:
                gateway.in_flight = None

        env = night.env
        replacements = [
            (discord.Guild, "change_voice_state", change_voice_state),
            (type(night.bot.http), "ws_connect", staticmethod(connect)),
            (Receiver, "_feed", feed),
            (clock, "wait", _outside_simcord(clock.wait, env)),
            (VoiceService, "_attend", _outside_simcord(VoiceService._attend, env)),
            (trial_call, "run_trial", _outside_simcord(trial_call.run_trial, env)),
            (Match, "submit", _inside_simcord(Match.submit, env)),
            (SpokenHost, "run", _steps_inside_simcord(SpokenHost.run, env)),
            *aloud.transcript.replacements(engines),
            (UpdateWorker, "wake", env._bot_scope()(UpdateWorker.wake)),
        ]
        if engines:
            replacements += [
                (speech_engines, "SpeechEngines", lambda *_: engines),
                (clock, "now", aloud.now),
                (clock, "next_frame", lambda: asyncio.sleep(QUICK_FRAME)),
                (AudioPlayer, "DELAY", 0.0002),
            ]
        with ExitStack() as patches:
            for target, name, replacement in replacements:
                patches.enter_context(patch.object(target, name, replacement))
            try:
                yield aloud
            finally:
                await aloud.bot.voice.aclose()


async def _frames_pass():
    for _ in range(2):
        await asyncio.sleep(QUICK_FRAME)


def _outside_simcord(work, env):
    """simcord waits for a bot's tasks to finish, and owns their clock. `work` is exempted."""

    async def unwatched(*arguments):
        if _BOT_SCOPE.get() is None:
            return await work(*arguments)
        context = copy_context()
        context.run(_BOT_SCOPE.set, None)
        task = context.run(asyncio.create_task, work(*arguments))
        return await env.external_wait(task, reason="a voice call")

    return unwatched


def _steps_inside_simcord(run, env):
    return lambda host, step: run(host, _inside_simcord(step, env))


def _inside_simcord(submit, env):
    async def watched(*arguments):
        with env._bot_scope():
            task = asyncio.create_task(submit(*arguments))
        return await task

    return watched
