"""The short call in which `/checkup` says a sentence and listens for one word."""

from collections.abc import Awaitable, Callable
from operator import methodcaller

import discord

from bot.voice import clock
from bot.voice.connection import CouldNotConnect, VoiceConnection, joined
from bot.voice.engine_slot import EngineSlot
from bot.voice.panel import ASK_FOR_DOCTOR, DEAFENED, transcription_terms
from bot.voice.playback import Clip
from bot.voice.receiver import Receiver
from bot.voice.service import VoiceService
from bot.voice.speech import Recogniser, Synthesizer
from games.core import Refused
from games.wordforms import squash
from translations import Text, tr

WORD = "window"
KEYS_SECONDS = 10
LISTEN_SECONDS = 15
_NO_MATCH = 0
_DISCONNECTED = Text("I was disconnected. Try again.")


async def run_trial(
    voice: VoiceService,
    channel: discord.VoiceChannel,
    caller_id: int,
    show: Callable[[str], Awaitable[object]],
) -> tuple[str | None, str | None]:
    """The fixes for speaking and for hearing. Raises `Refused` when neither can be tried."""
    guild_id, engines = channel.guild.id, await voice.engines()
    recogniser = EngineSlot[Recogniser]("listen", lambda _: None)
    synthesizer = EngineSlot[Synthesizer]("speak", lambda _: None)
    await recogniser.load(engines.recogniser(guild_id, _NO_MATCH, "en"))
    await synthesizer.load(engines.synthesizer(guild_id, _NO_MATCH, "en"))
    voice.require_idle(guild_id)
    try:
        async with voice.connection_lock(guild_id), joined(channel) as connection:
            if not await _until(lambda: connection.is_ready, KEYS_SECONDS):
                raise Refused(
                    Text("I got no encryption keys. Stay in the voice channel and try again.")
                )
            speaking = await _speak(connection, synthesizer)
            if recogniser.engine is None:
                return speaking, _with_doctor(tr("My model for listening would not load."))
            if connection.is_deafened:
                return speaking, str(DEAFENED)
            request = tr(
                "Say **{word}** now. I'm listening to you alone, for {seconds} seconds at most.",
                word=WORD,
                seconds=LISTEN_SECONDS,
            )
            await show(f"🔴 {request} {transcription_terms(voice.settings.listen_model)}")
            return speaking, await _hear(connection, recogniser, caller_id)
    except CouldNotConnect:
        raise Refused(
            Text(
                "I couldn't connect. If that happens again, "
                "ask whoever runs me to let UDP through the firewall."
            )
        ) from None


async def _speak(connection: VoiceConnection, synthesizer: EngineSlot[Synthesizer]) -> str | None:
    # Not translated: the voices speak English.
    samples = await synthesizer.use(lambda it: it.say("This is my voice check.", 0))
    if samples is None:
        return _with_doctor(tr("My model for speaking failed."))
    if connection.is_muted:
        return tr("I'm muted in this server. Ask a moderator to unmute me.")
    if not connection.is_ready:
        return str(_DISCONNECTED)
    connection.play(Clip(samples))
    await _until(lambda: not connection.is_playing(), LISTEN_SECONDS)
    return None


async def _hear(
    connection: VoiceConnection, recogniser: EngineSlot[Recogniser], caller_id: int
) -> str | None:
    receiver = Receiver(connection)
    receiver.listen_to({caller_id})
    fix = tr(
        "No sound reached me. Check your microphone. If others can hear you, "
        "ask whoever runs me to let UDP through the firewall."
    )
    deadline = clock.now() + LISTEN_SECONDS
    while clock.now() < deadline and not connection.is_dead:
        for _, said in receiver.take():
            recognition = await recogniser.use(methodcaller("recognise", said.samples))
            if recognition is None:
                return _with_doctor(tr("My model for listening failed."))
            if WORD in squash(" ".join(word.text for word in recognition.words)):
                return None
            fix = tr(
                "I heard you, but not the word “{word}”. Try again, closer to the microphone.",
                word=WORD,
            )
        if receiver.cannot_decrypt:
            return tr("Your sound won't decrypt. Update Discord, rejoin the channel and try again.")
        await clock.next_frame()
    return str(_DISCONNECTED) if connection.is_dead else fix


def _with_doctor(problem: str) -> str:
    return f"{problem} {ASK_FOR_DOCTOR}"


async def _until(condition: Callable[[], bool], seconds: float) -> bool:
    deadline = clock.now() + seconds
    while not condition() and clock.now() < deadline:
        await clock.next_frame()
    return condition()
