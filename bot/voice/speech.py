"""What a call needs of a recogniser and a speaker, local or hosted."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeVar

from bot.voice.audio import Samples

T = TypeVar("T")
UNSURE = -1.0
"""The log-odds of a word from a recogniser that gives none: enough to pass on, never to buzz."""


class Word(NamedTuple):
    text: str
    log_odds: float
    """How sure the recogniser is: 0 is certain."""


BLANK = Word("something", 0)
"""In place of a word that nothing may be ruled on."""


class Hearing(Protocol):
    """One utterance as it was recognised. Never post it or log it."""

    @property
    def words(self) -> tuple[Word, ...]: ...

    def log_odds(self, text: str, at: int, *, floor: float, is_last: bool = False) -> float:
        """That `text` was said in place of the words from `at` on. It may block.

        Odds below `floor` may be given as minus infinity. `is_last` means that a phrase ends there.
        """


@dataclass(frozen=True, repr=False)
class Transcript:
    """A hearing that weighs no words but its own."""

    words: tuple[Word, ...]

    def log_odds(self, text: str, at: int, *, floor: float, is_last: bool = False) -> float:
        return -math.inf


def cut_short(hearing: Hearing) -> Hearing:
    """What can be trusted of sound that may end in a stump: "pen" for "pencil"."""
    return Transcript((*hearing.words[:-1], BLANK))


class Recogniser(Protocol):
    async def hear(self, samples: Samples, read: Callable[[Hearing], T]) -> T:
        """Recognise sound at `HEARD_RATE`, and call `read` off the event loop."""


class Speaker(Protocol):
    async def say(self, text: str, voice: int) -> Samples:
        """Sound at `SPOKEN_RATE`. Each number is a voice of its own, as far as they go round."""
