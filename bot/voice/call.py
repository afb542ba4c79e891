"""The bot in a voice channel: joining, listening, speaking and leaving."""

import asyncio
import logging
from collections.abc import Callable
from typing import NamedTuple

import discord

from bot.voice import clock
from bot.voice.audio import Samples
from bot.voice.connection import CouldNotConnect, VoiceConnection, joined
from bot.voice.consent import Consent
from bot.voice.engine_slot import EngineSlot
from bot.voice.engines import SpeechEngines
from bot.voice.listener import Listener, Speech, SpeechHandler
from bot.voice.panel import CallStatus
from bot.voice.receiver import Receiver
from bot.voice.speech import Recogniser, Synthesizer
from bot.voice.speech_queue import SpeechQueue
from games.seats import Bot, Person
from players.base import PERSONAS

log = logging.getLogger(__name__)

NO_SOUND_SECONDS = 10


class VoiceTurn(NamedTuple):
    """All that a call knows of the game that is being played in it."""

    language: str = ""
    phase: int = 0
    """When it changes, whatever was still being heard or said is dropped."""
    seated: tuple[Person, ...] = ()
    in_play: tuple[Person, ...] = ()
    """Whose words count now. They are listened to if they have agreed."""
    main_speaker: Person | None = None
    """Who is meant to be talking. The bot never talks over them, and reports their silence."""


class Call:
    """One match's voice call. A game calls `set_turn`, and is given what people say."""

    def __init__(
        self,
        guild_id: int,
        match_id: int,
        engines: SpeechEngines,
        consent: Consent,
        show: Callable[[CallStatus], None],
        announce: Callable[[str], None],
    ) -> None:
        """`show` draws the panel, and `announce` posts a line in the chat."""
        self.guild_id = guild_id
        self.recogniser = EngineSlot[Recogniser]("listen", announce)
        self.synthesizer = EngineSlot[Synthesizer]("speak", announce)
        self.connection: VoiceConnection | None = None
        self.listener: Listener | None = None
        self.on_speech: SpeechHandler | None = None
        self._match_id = match_id
        self._engines = engines
        self._consent = consent
        self._show = show
        self._announce = announce
        self._turn = VoiceTurn()
        self._queue = SpeechQueue()
        self._loaded_language = ""
        self._loading: asyncio.Task[None] | None = None
        self._is_over = False

    def set_turn(self, turn: VoiceTurn) -> None:
        self._turn = turn
        self.refresh()

    def end(self) -> None:
        """Stop listening for good, and leave."""
        self._is_over = True
        self.set_turn(VoiceTurn())

    def say(self, text: str, voice: int) -> None:
        async def synthesize() -> Samples | None:
            return await self.synthesizer.use(lambda it: it.say(text, voice))

        if self.connection:
            self._queue.say(synthesize, self._turn.phase, clock.now())

    def play(self, effect: Samples) -> None:
        if self.connection:
            self._queue.play(effect)

    def agree(self, person_id: int) -> None:
        """Agreeing also has another try at a speech model that has failed."""
        self._consent.give(person_id)
        if self.recogniser.fault or self.synthesizer.fault:
            self._loaded_language = ""
        self.refresh()

    def withdraw(self, person_id: int) -> None:
        self._consent.withdraw(person_id)
        self.refresh()

    def refresh(self) -> None:
        """Work out who is listened to, and show it."""
        connection, listener, turn = self.connection, self.listener, self._turn
        status = CallStatus(
            is_ready=self.recogniser.engine is not None,
            fault=self.recogniser.fault,
            agreed=self._consent.among(turn.seated),
            is_over=self._is_over,
        )
        if connection and listener:
            is_deafened = connection.is_deafened
            present = connection.people if status.is_ready and not is_deafened else set()
            listening = self._consent.among(who for who in turn.in_play if who.id in present)
            listener.listen_to(listening, turn.phase)
            main = turn.main_speaker
            is_silent = main and listener.receiver.silence(main.id) >= NO_SOUND_SECONDS
            status = status._replace(
                channel_id=connection.channel.id,
                is_deafened=is_deafened,
                listening=listening,
                silent=main if is_silent else None,
            )
        self._show(status)

    async def attend(self, channel: discord.VoiceChannel) -> None:
        """Join, and stay until the call ends, the channel empties or the bot is disconnected."""
        try:
            async with joined(channel) as connection:
                await self._stay(connection)
        except CouldNotConnect:
            self._announce("I couldn't connect to the voice channel. Play goes on in the chat.")
            self.refresh()
        except Exception:
            log.exception("A voice call failed")
            self._announce("Something went wrong with voice. Play goes on in the chat.")

    async def _stay(self, connection: VoiceConnection) -> None:
        listener = Listener(Receiver(connection), self.recogniser, self._pass_on)
        self.connection, self.listener = connection, listener
        try:
            while not self._is_over:
                if connection.is_dead:
                    self._announce("I was disconnected from voice. Play goes on in the chat.")
                    break
                if not connection.people:
                    self._announce("The voice channel is empty, so I've left it.")
                    break
                self._run_frame(connection, listener)
                await clock.next_frame()
        finally:
            self.connection, self.listener, self._loaded_language = None, None, ""
            listener.listen_to((), self._turn.phase)
            self._queue.clear()
            self._cancel_loading()
            self.refresh()

    def _run_frame(self, connection: VoiceConnection, listener: Listener) -> None:
        turn = self._turn
        if self._loaded_language != turn.language:
            self._loaded_language = turn.language
            self._cancel_loading()
            self._loading = asyncio.create_task(self._load_engines(turn.language))
        connection.keep_alive()
        self.refresh()
        listener.poll()
        if listener.receiver.cannot_decrypt:
            self.recogniser.give_up("this channel's sound won't decrypt")
        hold = bool(turn.main_speaker and listener.receiver.is_talking(turn.main_speaker.id))
        self._queue.tick(connection, turn.phase, clock.now(), hold=hold)

    async def _load_engines(self, language: str) -> None:
        whose = self.guild_id, self._match_id, language
        await self.recogniser.load(self._engines.recogniser(*whose))
        await self.synthesizer.load(self._engines.synthesizer(*whose))

    def _cancel_loading(self) -> None:
        if self._loading:
            self._loading.cancel()

    async def _pass_on(self, speech: Speech) -> None:
        if self.on_speech:
            await self.on_speech(speech)


def voice_of(bot: Bot) -> int:
    """A bot always speaks in the same voice."""
    return list(PERSONAS).index(bot.name)
