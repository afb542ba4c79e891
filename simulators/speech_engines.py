"""A recogniser and a synthesizer with no model: each phrase is a tone of its own."""

import math
from dataclasses import dataclass, field

import numpy as np

from bot.voice.audio import HEARD_RATE, SPOKEN_RATE
from bot.voice.speech import Word

LOWEST, STEP, PITCHES = 400, 100, 45


def tone(pitch, seconds=0.3, rate=SPOKEN_RATE):
    """A tone whose loudness rises and falls, so that it is taken for speech and not for noise."""
    time = np.arange(int(seconds * rate)) / rate
    swell = 0.05 + np.abs(np.sin(np.pi * time / 0.15))
    return (0.3 * swell * np.sin(2 * np.pi * pitch * time)).astype(np.float32)


def pitch_of(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * HEARD_RATE / len(samples)


@dataclass
class ScriptedRecognition:
    """A transcript, with a table of odds for other words by their position."""

    words: tuple
    odds: dict = field(default_factory=dict)
    again: object = None

    def log_odds(self, text, at, *, floor, is_last=False):
        return self.odds.get((text, at), -math.inf)

    def heard_again(self):
        return self.again or self


def heard(text, odds=None):
    """A word marked with ~ is one that the recogniser doubts."""
    words = (Word(word.lstrip("~"), -1.5 if word[0] == "~" else -0.01) for word in text.split())
    return ScriptedRecognition(tuple(words), odds or {})


class Tones:
    """Stands in for `SpeechEngines`, and for both of the engines that it makes."""

    def __init__(self):
        self._pitches = {}
        self.recognised = []
        self.said = []
        self.fault = None
        self.delay = None
        """An event that recognition waits for."""

    def sound(self, text, seconds=0.3):
        """When every pitch is taken, the phrase that has gone unused longest gives up its own."""
        if text not in self._pitches and len(self._pitches) == PITCHES:
            self._pitches[text] = self._pitches.pop(next(iter(self._pitches)))
        self._pitches[text] = self._pitches.pop(text, len(self._pitches))
        return tone(LOWEST + STEP * self._pitches[text], seconds)

    def text(self, samples):
        step = round((pitch_of(samples) - LOWEST) / STEP)
        return next(text for text, pitch in self._pitches.items() if pitch == step)

    async def recognise(self, samples):
        self.recognised.append(text := self.text(samples))
        if self.delay:
            await self.delay.wait()
        if self.fault:
            raise self.fault
        return heard(text)

    async def say(self, text, voice):
        self.said.append((text, voice))
        return self.sound(text)

    async def recogniser(self, *whose):
        return self

    synthesizer = recogniser

    def close(self):
        pass
