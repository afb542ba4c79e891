"""The bot in a voice channel: joining, listening, speaking and leaving."""

import asyncio
import logging
import math
from collections.abc import Hashable, Iterable
from typing import NamedTuple, Protocol

import discord

from bot.voice import clock, lines
from bot.voice.audio import Samples
from bot.voice.connection import CouldNotConnect, VoiceConnection, joined
from bot.voice.consent import Consent
from bot.voice.engine_slot import EngineSlot
from bot.voice.engines import SpeechEngines
from bot.voice.listener import Speech, SpeechListener
from bot.voice.panel import CallStatus, VoicePanel
from bot.voice.receiver import Receiver
from bot.voice.speech import Recogniser, Synthesizer
from bot.voice.speech_queue import STALE_AFTER, SpeechQueue
from bot.voice.spoken_host import SpokenHost
from games.seats import Bot, Person
from players.personas import PERSONAS
from translations import Text

log = logging.getLogger(__name__)

NO_SOUND_SECONDS = 10
LONGEST_COMMAND = 4
HOST_VOICE, BOT_VOICES = 0, 11


class VoiceTurn(NamedTuple):
    """All that a call knows of the game that is being played in it."""

    language: str = ""
    moment: Hashable = None
    """When it changes, whatever was still being heard, said or planned is dropped."""
    in_play: tuple[Person, ...] = ()
    """Whose words count now. They are listened to if they have agreed."""
    for_commands: bool = False
    """Only commands count, so longer speech is not even transcribed."""
    main_speaker: Person | None = None
    """Who is meant to be talking. The bot never talks over them, and reports their silence."""
    is_over: bool = False


class CallUser(Protocol):
    """The match that is being played in a call."""

    @property
    def match_id(self) -> int: ...
    def post(self, text: Text) -> None: ...
    def on_joined(self) -> None: ...
    async def on_speech(self, speech: Speech) -> None: ...


class Call:
    """One voice channel's call, which passes from each match there to the next."""

    def __init__(self, guild_id: int, engines: SpeechEngines, consent: Consent) -> None:
        self.guild_id = guild_id
        self.consent = consent
        self.recogniser = EngineSlot[Recogniser]("listen", self._post)
        self.synthesizer = EngineSlot[Synthesizer]("speak", self._post)
        self.host = SpokenHost(lambda text, patience: self.say(text, patience=patience))
        self.connection: VoiceConnection | None = None
        self.listener: SpeechListener | None = None
        self.user: CallUser | None = None
        self.turn = VoiceTurn()
        self.is_attending = False
        """The bot is in the channel, or on its way there."""
        self._engines = engines
        self._panel: VoicePanel | None = None
        self.listens = self._must_leave = False
        self._phase = 0
        self._queue = SpeechQueue()
        self._loaded_language = ""
        self._loading: asyncio.Task[None] | None = None

    @property
    def is_quiet(self) -> bool:
        return self._queue.is_empty

    def hand_to(self, user: CallUser, panel: VoicePanel | None) -> None:
        """Give the call to a match. One without a panel is only narrated: nobody is listened to."""
        if panel and self._panel:
            self._panel.retire()
        self.user, self._panel, self.listens = user, panel or self._panel, panel is not None
        # Hosted speech is booked to a match, so the engines are asked for again.
        self._loaded_language, self._must_leave = "", False

    def set_turn(self, turn: VoiceTurn) -> None:
        if turn.moment != self.turn.moment:
            self._phase += 1
            self.host.drop_plan()
        self.turn = turn
        self.refresh()

    async def leave(self) -> None:
        """Stop listening, say goodbye and hang up."""

        async def hang_up() -> None:
            self._must_leave = True

        self.set_turn(VoiceTurn(self.turn.language, is_over=True))
        self.host.reply(self.host.word(lines.GOODBYE))
        self.host.then(hang_up)

    def say(
        self,
        text: str,
        voice: int = HOST_VOICE,
        *,
        patience: float = STALE_AFTER,
        outlasts_moment: bool = False,
    ) -> None:
        async def synthesize() -> Samples | None:
            if self._loading:
                await asyncio.wait([self._loading])
            return await self.synthesizer.use(lambda it: it.say(text, voice))

        if self.connection:
            phase = None if outlasts_moment else self._phase
            self._queue.say(synthesize, phase, clock.now() + patience)

    def play(self, effect: Samples) -> None:
        if self.connection:
            self._queue.play(effect)

    def interrupt(self) -> None:
        """Drop what is being said and what is waiting, since someone has answered it."""
        self._queue.clear()
        if self.connection:
            self.connection.stop()

    async def finish_speaking(self, seconds: float) -> None:
        """Wait for what is being said, and what the host does next, for so many seconds at most."""
        is_busy = self.host.has_plan or not self.is_quiet
        if is_busy and self.connection and self.synthesizer.engine:
            await self.host.finished(seconds)

    def heard_among(self, people: Iterable[Person]) -> tuple[Person, ...]:
        """Those who have agreed and are in the channel, if the bot can hear at all."""
        connection = self.connection
        if not (connection and self.listens) or connection.is_deafened or self.recogniser.fault:
            return ()
        heard = connection.people & {who.id for who in self.consent.people}
        return tuple(who for who in people if who.id in heard)

    def agree(self, person: Person) -> None:
        """Record a person's consent, and retry any speech model that has failed."""
        self.consent.give(person)
        if self.recogniser.fault or self.synthesizer.fault:
            self._loaded_language = ""
        self.refresh()

    def withdraw(self, person_id: int) -> None:
        self.consent.withdraw(person_id)
        self.refresh()

    def refresh(self) -> None:
        """Work out who is listened to, and show it."""
        connection, listener, turn = self.connection, self.listener, self.turn
        status = CallStatus(
            is_ready=self.recogniser.engine is not None,
            fault=self.recogniser.fault,
            agreed=self.consent.people,
            agreed_until=self.consent.ends_at,
            for_commands=turn.for_commands,
            is_over=turn.is_over or not self.listens,
        )
        if connection and listener:
            listening = self.heard_among(turn.in_play) if status.is_ready else ()
            listener.listen_to(listening, self._phase)
            listener.receiver.longest = LONGEST_COMMAND if turn.for_commands else math.inf
            main = turn.main_speaker
            is_silent = main and listener.receiver.silence(main.id) >= NO_SOUND_SECONDS
            status = status._replace(
                channel_id=connection.channel.id,
                is_deafened=connection.is_deafened,
                listening=listening,
                silent=main if is_silent else None,
            )
        if self._panel:
            self._panel.show(status)

    async def attend(self, channel: discord.VoiceChannel) -> None:
        """Join, and stay until `leave`, or until the channel empties or the bot is put out."""
        try:
            async with joined(channel) as connection:
                await self._stay(connection)
        except CouldNotConnect:
            self.is_attending = False
            self._post(Text("I couldn't connect to the voice channel. Play goes on in the chat."))
            self.refresh()
        except Exception:
            log.exception("A voice call failed")
            self._post(Text("Something went wrong with voice. Play goes on in the chat."))

    async def _stay(self, connection: VoiceConnection) -> None:
        listener = SpeechListener(Receiver(connection), self.recogniser, self._pass_on)
        self.connection, self.listener = connection, listener
        try:
            self._must_leave = self.turn.is_over
            if self.user:
                self.user.on_joined()
            while not self._must_leave:
                if connection.is_dead:
                    self._post(Text("I was disconnected from voice. Play goes on in the chat."))
                    break
                if not connection.people:
                    self._post(Text("The voice channel is empty, so I've left it."))
                    break
                self._run_frame(connection, listener)
                await clock.next_frame()
        finally:
            self.connection, self.listener, self._loaded_language = None, None, ""
            self.is_attending = False
            listener.listen_to((), self._phase)
            self._queue.clear()
            self.host.drop_plan()
            self.host.tick(is_quiet=True)
            self._cancel_loading()
            self.refresh()

    def _run_frame(self, connection: VoiceConnection, listener: SpeechListener) -> None:
        turn = self.turn
        if self._loaded_language != turn.language and self.user:
            self._loaded_language = turn.language
            self._cancel_loading()
            self._loading = asyncio.create_task(self._load_engines(self.user, turn.language))
        connection.keep_alive()
        self.refresh()
        listener.poll()
        if listener.receiver.cannot_decrypt:
            self.recogniser.give_up(
                Text("this channel's sound won't decrypt", context="why voice does not work")
            )
        hold = bool(turn.main_speaker and listener.receiver.is_talking(turn.main_speaker.id))
        self._queue.tick(connection, self._phase, clock.now(), hold=hold)
        is_hearing = self.host.has_plan and any(
            listener.is_busy_with(who.id) for who in turn.in_play
        )
        self.host.tick(is_quiet=self.is_quiet, is_hearing=is_hearing)

    async def _load_engines(self, user: CallUser, language: str) -> None:
        whose = self.guild_id, user.match_id, language
        if self.listens:
            await self.recogniser.load(self._engines.recogniser(*whose))
        await self.synthesizer.load(self._engines.synthesizer(*whose))

    def _cancel_loading(self) -> None:
        if self._loading:
            self._loading.cancel()

    def _post(self, text: Text) -> None:
        if self.user and not self.turn.is_over:
            self.user.post(text)

    async def _pass_on(self, speech: Speech) -> None:
        if self.user and speech.phase == self._phase:
            await self.user.on_speech(speech)


def voice_of(bot: Bot) -> int:
    """The number of a bot's voice, which never changes and is never the host's."""
    return HOST_VOICE + 1 + list(PERSONAS).index(bot.name) % BOT_VOICES
