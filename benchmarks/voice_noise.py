"""What a microphone picks up besides its player."""

from collections.abc import Sequence

import numpy as np

from bot.voice.audio import SPOKEN_RATE, Samples

SIGNAL_OVER_NOISE = (15, 20, 30)
"""Decibels."""


def with_noise(
    speech: Samples, kind: str, crowd: Sequence[Samples], rng: np.random.Generator
) -> Samples:
    """Speech over noise, with half a second of the noise alone before and after."""
    level = speech.std() / 10 ** (rng.choice(SIGNAL_OVER_NOISE) / 20)
    speech = np.pad(speech, SPOKEN_RATE // 2)
    background = noise(kind, len(speech), crowd, rng) * level
    return np.asarray((speech + background) * rng.uniform(0.2, 1), np.float32)


def noise(kind: str, size: int, crowd: Sequence[Samples], rng: np.random.Generator) -> Samples:
    """Chatter is two to six of the crowd's sentences at once."""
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
            sound = np.zeros(size)
            for at in rng.integers(len(crowd), size=rng.integers(2, 7)):
                talker = crowd[at] / crowd[at].std()
                sound += np.resize(np.roll(talker, rng.integers(len(talker))), size)
    return np.asarray(sound / sound.std(), np.float32)
