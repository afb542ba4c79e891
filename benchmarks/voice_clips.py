"""Synthetic players for the voice benchmarks: what they say, in which voice, over what noise."""

import subprocess
import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from bot.voice.audio import SPOKEN_RATE, Samples, from_wav
from bot.voice.dictionary import sounds
from bot.voice.espeak import Espeak
from bot.voice.models import piper_voice
from bot.voice.piper import Piper
from games.taboo.buzzer import buzz
from games.taboo.cards import Card, load_deck
from games.taboo.judge import judge
from games.wordforms import fold, words


class Split(NamedTuple):
    """Half of the benchmark. The halves share no speaker, card, phrasing or kind of noise."""

    half: int
    voices: tuple[str, ...]
    """Piper's, and then Flite's."""
    noises: tuple[str, ...]
    guesses: tuple[str, ...]
    clues: tuple[str, ...]


SPLITS = {
    "tune": Split(
        0,
        ("en_US-ljspeech-medium", "en_US-john-medium", "en_US-norman-medium", "rms", "kal16"),
        ("hiss", "rumble"),
        ("Is it a {}?", "Maybe {}?", "I think it's {}."),
        ("Think of a {} and go from there.", "You need the {} for this.", "It's like {}."),
    ),
    "test": Split(
        1,
        ("en_GB-cori-high", "en_US-kristin-medium", "en_US-bryce-medium", "slt", "awb"),
        ("fan", "typing", "chatter"),
        ("Is it {}?", "How about {}?", "Oh, a {}!"),
        ("It goes with {} most of the time.", "Not a {}, but close.", "Something to do with {}."),
    ),
}
SIGNAL_OVER_NOISE = (15, 20, 30)
"""Decibels."""


class ScriptLine(NamedTuple):
    """Something that a player says about a card."""

    kind: str
    card: Card
    text: str


def script(split: Split, cards: int) -> Iterator[ScriptLine]:
    """Right and wrong guesses, and clean and taboo clues, for each of so many cards."""
    rng = Random(split.half)
    deck = [card for card in load_deck("en") if zlib.crc32(card.target.encode()) % 2 == split.half]
    for card in rng.sample(deck, cards):
        target, taboo = card.target, card.taboo
        framed, either = rng.choice(split.guesses), rng.choice(["{}.", rng.choice(split.guesses)])
        near = [word for word in near_misses(target) if not judge(word, target, "en").correct]
        traps = [
            clue
            for entry in (target, *taboo)
            for word in near_misses(entry)
            if not buzz(clue := rng.choice(split.clues).format(word), target, taboo, "en")
        ]
        yield ScriptLine("right, alone", card, f"{target}.")
        yield ScriptLine("right, in a phrase", card, framed.format(target))
        yield ScriptLine("wrong, related", card, either.format(rng.choice(taboo)))
        if near:
            yield ScriptLine("wrong, near miss", card, either.format(rng.choice(near)))
        yield ScriptLine("taboo", card, rng.choice(split.clues).format(rng.choice(taboo)))
        yield ScriptLine("clean, hint", card, f"{rng.choice(card.hints)}.")
        if traps:
            yield ScriptLine("clean, near miss", card, rng.choice(traps))


def near_misses(word: str) -> list[str]:
    """The deck's words that rhyme with this one, or are one sound away from it."""
    own = sounds(word) or ()
    return [
        other
        for other, heard in _vocabulary().items()
        if len(own) > 1
        and heard != own
        and (Levenshtein.distance(heard, own) == 1 or heard[-3:] == own[-3:] == own[1:])
    ]


@cache
def _vocabulary() -> dict[str, tuple[str, ...]]:
    entries = {entry for card in load_deck("en") for entry in (card.target, *card.taboo)}
    found = sorted({word for entry in entries for word in words(fold(entry))})
    return {word: heard for word in found if len(word) > 2 and (heard := sounds(word))}


class SyntheticVoices:
    """Speaks the players' lines. It needs `piper-tts`, and the `flite` program."""

    def __init__(self, models: Path) -> None:
        self._models = models
        self._espeak = Espeak()
        self._pipers: dict[str, Piper] = {}

    def say(self, text: str, voice: str) -> Samples:
        if "-" not in voice:
            command = ["flite", "-voice", voice, "-t", text, "-o", "/dev/stdout"]
            return from_wav(subprocess.check_output(command), SPOKEN_RATE)
        if voice not in self._pipers:
            self._pipers[voice] = Piper(piper_voice(voice), self._models, self._espeak)
        return self._pipers[voice].say(text)

    def with_noise(self, text: str, voice: str, noise: str, rng: np.random.Generator) -> Samples:
        """Speech over noise, with half a second of the noise alone before and after."""
        speech = self.say(text, voice)
        level = speech.std() / 10 ** (rng.choice(SIGNAL_OVER_NOISE) / 20)
        speech = np.pad(speech, SPOKEN_RATE // 2)
        room = self.noise(noise, len(speech), rng) * level
        return np.asarray((speech + room) * rng.uniform(0.2, 1), np.float32)

    def noise(self, kind: str, size: int, rng: np.random.Generator) -> Samples:
        # Imported here to keep it out of the bot's memory, which `voice_night` measures.
        from scipy.signal import lfilter

        white = rng.standard_normal(size)
        match kind:
            case "hiss":
                sound = white
            case "rumble":
                sound = lfilter([1], [1, -0.99], white)
            case "fan":
                hum = np.sin(np.arange(size) * 2 * np.pi * 120 / SPOKEN_RATE)
                sound = lfilter([1], [1, -0.9], white) + 2 * hum
            case "typing":
                keys = lfilter([1], [1, -0.995], rng.random(size) < 5 / SPOKEN_RATE)
                sound = white * (keys + 0.03)
            case _:
                crowd = _crowd(self)
                shifts = rng.integers(len(crowd), size=6)
                sound = np.sum([np.resize(np.roll(crowd, at), size) for at in shifts], axis=0)
        return np.asarray(sound / sound.std(), np.float32)


@cache
def _crowd(synthesizer: SyntheticVoices) -> Samples:
    return synthesizer.say("We could order some more and then walk back before it gets late", "slt")
