"""What a call needs of a recogniser and a synthesizer, local or hosted."""

import asyncio
import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeVar

from bot.voice.audio import Samples

T = TypeVar("T")
UNSURE = -1.0
"""The log-odds of a word from a recogniser that gives none: probably right, but not surely."""
_RECOGNITION_THREADS = ThreadPoolExecutor(2, "recognition")


class Word(NamedTuple):
    """One word of a transcript."""

    text: str
    log_odds: float
    """How sure the recogniser is: 0 is certain."""


BLANK = Word("something", 0)
"""Stands in for a word that is too doubtful to act on."""


class Recognition(Protocol):
    """What a recogniser made of one utterance. Never post it or log it."""

    @property
    def words(self) -> tuple[Word, ...]: ...

    def log_odds(self, text: str, at: int, *, floor: float, is_last: bool = False) -> float:
        """The odds that `text` was said in place of the words from position `at` on.

        Odds below `floor` may be given as minus infinity. `is_last` means that a phrase ends there.
        It may run the model, so call it through `in_recognition_thread`.
        """

    def heard_again(self) -> "Recognition":
        """The same words, with odds from a second hearing. It may run the model too."""


@dataclass(frozen=True, repr=False)
class PlainRecognition:
    """A transcript alone, which gives no odds for any other words."""

    words: tuple[Word, ...]

    def log_odds(self, text: str, at: int, *, floor: float, is_last: bool = False) -> float:
        return -math.inf

    def heard_again(self) -> Recognition:
        return self


def without_last_word(recognition: Recognition) -> Recognition:
    """Drop the last word of sound that was cut off: "pen" may be the start of "pencil"."""
    return PlainRecognition((*recognition.words[:-1], BLANK))


async def in_recognition_thread(work: Callable[[], T]) -> T:
    """Recognition has threads of its own, so that it never queues behind the bots' thinking."""
    return await asyncio.wrap_future(_RECOGNITION_THREADS.submit(work))


class Recogniser(Protocol):
    """Turns speech into words."""

    async def recognise(self, samples: Samples) -> Recognition:
        """Recognise sound that is sampled at `HEARD_RATE`."""


class Synthesizer(Protocol):
    """Turns text into speech."""

    async def say(self, text: str, voice: int) -> Samples:
        """Speak at `SPOKEN_RATE`. Voices are numbered from 0, and repeat if there are too few."""
