"""Speech by a provider's model. Every call is booked under the language models' daily caps."""

import asyncio
from dataclasses import dataclass
from typing import Self

from bot.settings import Settings
from bot.voice.audio import HEARD_RATE, SPOKEN_RATE, Samples, from_wav, to_wav
from bot.voice.speech import UNSURE, PlainRecognition, Recognition, Word
from players.llm import provider
from players.llm.budget import Account, Budget
from players.llm.calls import Cost
from players.llm.provider import SpeechPrices

SHORTEST_BILLED = 10
"""Some providers round a short clip up to this many seconds."""
CHARACTERS_PER_SECOND = 10


@dataclass(frozen=True)
class _HostedEngine:
    settings: Settings
    budget: Budget
    account: Account
    language: str
    prices: SpeechPrices

    @classmethod
    async def open(
        cls, settings: Settings, budget: Budget, account: Account, language: str
    ) -> Self:
        prices = await asyncio.to_thread(provider.speech_prices, account.model)
        return cls(settings, budget, account, language, prices)


class HostedRecogniser(_HostedEngine):
    """Sends each utterance to a provider to be transcribed."""

    async def recognise(self, samples: Samples) -> Recognition:
        seconds = max(len(samples) / HEARD_RATE, SHORTEST_BILLED)
        async with self.budget.call(self.account, Cost(dollars=seconds * self.prices.second)):
            passages = await provider.transcribe(
                self.account.model, to_wav(samples, HEARD_RATE), self.language, self.settings
            )
        words = tuple(
            Word(word, UNSURE if log_odds is None else log_odds)
            for text, log_odds in passages
            for word in text.split()
        )
        return PlainRecognition(words)


class HostedSynthesizer(_HostedEngine):
    """Has a provider speak each sentence."""

    async def say(self, text: str, voice: int) -> Samples:
        names = [name.strip() for name in self.settings.speak_voices.split(",")]
        price = self.prices.character or self.prices.second / CHARACTERS_PER_SECOND
        async with self.budget.call(self.account, Cost(dollars=len(text) * price)):
            wav = await provider.speak(
                self.account.model, text, names[voice % len(names)], self.settings
            )
        return await asyncio.to_thread(from_wav, wav, SPOKEN_RATE)
