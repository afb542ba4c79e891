"""The process's recogniser and synthesizer: local unless the operator has named a hosted model."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Lock

from bot.settings import Settings
from bot.voice.audio import Samples
from bot.voice.espeak import Espeak
from bot.voice.hosted import HostedRecogniser, HostedSynthesizer
from bot.voice.install import installed
from bot.voice.memory import release_memory
from bot.voice.models import MOONSHINE, VOICES
from bot.voice.moonshine import Moonshine
from bot.voice.piper import Piper
from bot.voice.sound_alikes import pronunciations
from bot.voice.speech import Recogniser, Recognition, Synthesizer, in_recognition_thread
from games.core import Refused
from players.llm.budget import Account, Budget
from translations import Text

LOCAL_LANGUAGE = "en"
PITCHES = (1.0, 1.12, 0.9, 1.24)
"""Three local voices at four pitches give twelve different voices."""


class LocalRecogniser:
    """Recognises English on this computer. Making one blocks."""

    def __init__(self, models: Path) -> None:
        self._model = Moonshine(models)
        pronunciations()

    async def recognise(self, samples: Samples) -> Recognition:
        return await in_recognition_thread(lambda: self._model.recognise(samples))


class LocalSynthesizer:
    """Speaks English on this computer. Making one blocks."""

    def __init__(self, models: Path) -> None:
        self._espeak = Espeak() if installed("piper-tts") else None
        self._voices = [Piper(voice, models, self._espeak) for voice in VOICES]
        self._thread = ThreadPoolExecutor(1, "speaking")
        for voice in self._voices:
            voice.say("Ready in 3.")  # The first sentence, and the first number, are slow.

    async def say(self, text: str, voice: int) -> Samples:
        pitch, speaker = divmod(voice, len(self._voices))
        work = self._thread.submit(self._voices[speaker].say, text, PITCHES[pitch % len(PITCHES)])
        self._thread.submit(release_memory)
        return await asyncio.wrap_future(work)

    def close(self) -> None:
        if self._espeak:
            self._espeak.close()


class SpeechEngines:
    """Provides each call's engines. Local ones are loaded when first asked for, and shared."""

    def __init__(self, settings: Settings, budget: Budget) -> None:
        self._settings = settings
        self._budget = budget
        self._loading = Lock()
        self._recogniser: LocalRecogniser | None = None
        self._synthesizer: LocalSynthesizer | None = None

    async def recogniser(self, guild_id: int, match_id: int, language: str) -> Recogniser:
        if model := self._settings.listen_model:
            account = Account(guild_id, match_id, None, model)
            return await HostedRecogniser.open(self._settings, self._budget, account, language)
        _require_local(language)
        await MOONSHINE.fetch_async(self._settings.models_dir)
        return await asyncio.to_thread(self._local_recogniser)

    async def synthesizer(self, guild_id: int, match_id: int, language: str) -> Synthesizer:
        if model := self._settings.speak_model:
            account = Account(guild_id, match_id, None, model)
            return await HostedSynthesizer.open(self._settings, self._budget, account, language)
        _require_local(language)
        for voice in VOICES:
            await voice.fetch_async(self._settings.models_dir)
        return await asyncio.to_thread(self._local_synthesizer)

    def close(self) -> None:
        if self._synthesizer:
            self._synthesizer.close()

    def _local_recogniser(self) -> LocalRecogniser:
        with self._loading:
            self._recogniser = self._recogniser or LocalRecogniser(self._settings.models_dir)
            return self._recogniser

    def _local_synthesizer(self) -> LocalSynthesizer:
        with self._loading:
            self._synthesizer = self._synthesizer or LocalSynthesizer(self._settings.models_dir)
            return self._synthesizer


def _require_local(language: str) -> None:
    if language != LOCAL_LANGUAGE:
        raise Refused(
            Text("my own speech models only know English", context="why voice does not work")
        )
