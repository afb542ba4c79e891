"""Synthetic players for the voice benchmarks: what they say, in which voice, over what noise."""

import subprocess
import zlib
from collections.abc import Iterator
from functools import cache
from itertools import cycle
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import onnxruntime
from rapidfuzz.distance import Levenshtein

from benchmarks.voice_noise import noise, with_noise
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
CHATTER = "We could order some more and then walk back before it gets late"


class ScriptLine(NamedTuple):
    """Something that a player says about a card."""

    kind: str
    card: Card
    text: str


class Clip(NamedTuple):
    """What one microphone picked up, and the cards to rule on it with."""

    lines: list[ScriptLine]
    groups: tuple[str, ...]
    """Its voice, noise or source, by which the figures are broken down."""
    sound: Samples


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
        for other, heard in deck_words().items()
        if len(own) > 1
        and heard != own
        and (Levenshtein.distance(heard, own) == 1 or heard[-3:] == own[-3:] == own[1:])
    ]


@cache
def deck_words() -> dict[str, tuple[str, ...]]:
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


def synthetic_clips(split: Split, cards: int, models: Path) -> Iterator[Clip]:
    """The script over noise, and for each card a second of the noise alone."""
    onnxruntime.set_seed(split.half)
    synthesizer, rng = SyntheticVoices(models), np.random.default_rng(split.half)
    crowd, voices = [synthesizer.say(CHATTER, "slt")], cycle(split.voices)
    for line in script(split, cards):
        kind = str(rng.choice(split.noises))
        if line.kind == "right, alone":
            voice = next(voices)
            burst = np.pad(noise(kind, SPOKEN_RATE, crowd, rng) * 0.05, SPOKEN_RATE // 2)
            yield Clip([ScriptLine("noise", line.card, "")], (), burst)
        speech = synthesizer.say(line.text, voice)
        yield Clip([line], (voice,), with_noise(speech, kind, crowd, rng))
