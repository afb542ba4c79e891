"""Recognises the recordings that questions name, with the recogniser that a call would use."""

import time
from pathlib import Path

from bot.settings import Settings
from bot.voice import install
from bot.voice.speech import Recogniser, Recognition
from games.core import Refused
from players.llm.budget import Budget
from storage.database import Database
from storage.usage import Usage


class Recordings:
    """Turns WAV files into words. Its model is fetched and loaded for the first of them."""

    def __init__(self, settings: Settings, language: str) -> None:
        self._settings = settings
        self._language = language
        self._recogniser: Recogniser | None = None
        self._database: Database | None = None

    async def recognise(self, path: Path) -> list[Recognition]:
        """What was made of each utterance in the file."""
        if fault := install.fault():
            raise Refused(f"Cannot listen to audio: {fault}. {install.INSTALL}")
        from bot.voice.recording import read_wav, utterances_in

        utterances = utterances_in(read_wav(path))
        self._recogniser = self._recogniser or await self._load()
        return [await self._recogniser.recognise(samples) for samples in utterances]

    async def aclose(self) -> None:
        if self._database:
            await self._database.aclose()

    async def _load(self) -> Recogniser:
        from bot.voice.engines import SpeechEngines

        settings = self._settings
        # What a hosted model spends counts towards the daily caps.
        ledger = settings.database_path if settings.listen_model else ":memory:"
        self._database = self._database or await Database.open(ledger)
        engines = SpeechEngines(settings, Budget(settings, Usage(self._database), time.time))
        try:
            return await engines.recogniser(0, 0, self._language)
        except Exception as error:  # The hub, its client and onnxruntime share no base class.
            raise Refused(f"Cannot load the speech model: {error}") from None
