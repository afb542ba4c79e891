"""Whether a word that is listened for was said, whatever the transcript has in its place."""

import math
from collections.abc import Iterable

import numpy as np

from bot.voice.dictionary import sounds
from bot.voice.sound_alikes import is_form_of, sound_alikes
from bot.voice.speech import Recognition
from games.wordforms import fold, words

ANY_OTHER_WORD = -4
"""The log-odds allowed for a word that is neither transcribed nor a sound-alike."""
TRANSCRIPT_HANDICAP = 1
HOPELESS, CLEAR = -5, 0.5
"""Between these leads, a guess or a lone word is listened to a second time."""
_NEGLIGIBLE = 1.5
"""A rival that is so far behind the word itself is not worth the decoder's time."""


def lead_of_last(recognition: Recognition, text: str, at: int) -> float:
    """The same as `lead`, for words that stand alone or end a guess.

    No sentence tells them from their homophones, so those count for them.
    """
    first = lead(recognition, text, at, HOPELESS, is_last=True)
    if not HOPELESS < first < CLEAR:
        return first
    second = lead(recognition.heard_again(), text, at, 2 * HOPELESS, is_last=True)
    return (first + second) / 2


def lead(
    recognition: Recognition, text: str, at: int, least: float, *, is_last: bool = False
) -> float:
    """By how much `text` is likelier at this position than what it could be mistaken for.

    It is in log-odds, and `least` is given for anything lower. It blocks.
    """

    def odds(phrases: Iterable[str], floor: float) -> list[float]:
        return [recognition.log_odds(it, at, floor=floor, is_last=is_last) for it in phrases]

    heard, alikes = recognition.words[at], sound_alikes(text)
    rivals: list[float] = [ANY_OTHER_WORD]
    if not _stands_for(heard.text, text, homophones=is_last):
        rivals.append(heard.log_odds - TRANSCRIPT_HANDICAP)
    floor = _together(rivals) + least
    own = _together(odds((text, *(alikes.same if is_last else ())), floor))
    if own <= floor:
        return least
    return max(least, own - _together(rivals + odds(alikes.rivals, own - _NEGLIGIBLE)))


def _together(log_odds: list[float]) -> float:
    return float(np.logaddexp.reduce([-math.inf, *log_odds]))


def _stands_for(heard: str, text: str, *, homophones: bool) -> bool:
    if homophones and (said := sounds(heard)) and said == sounds(text):
        return True
    return is_form_of(" ".join(words(fold(heard))), fold(text))
