"""Which part of an utterance is its speaker, and not the room behind them."""

import numpy as np

from bot.voice.audio import FRAME_SECONDS, HEARD_RATE, Samples
from bot.voice.endpoint import level_of

_FRAME = int(HEARD_RATE * FRAME_SECONDS)
_SMOOTHING = 3
_WORD_RANGE, _SENTENCE_RANGE = 10, 20
"""The speaker's first and last syllables are within so many decibels of their loudest."""
_LONGEST_WORD_SECONDS = 1.2
_QUIET_PERCENTILE, _CLEAR_OF_BACKGROUND = 10, 20
"""Whatever is this many decibels over the quietest tenth of the sound is the speaker too."""


def foreground(samples: Samples, before: float, after: float) -> Samples:
    """The speaker's part, with so many seconds around it. Chatter would be transcribed too."""
    frames = samples[: len(samples) // _FRAME * _FRAME].reshape(-1, _FRAME)
    if len(frames) < _SMOOTHING:
        return samples
    power = np.convolve([level_of(frame) ** 2 for frame in frames], np.ones(_SMOOTHING), "same")
    decibels = 10 * np.log10(power + 1e-12)
    loudest = np.flatnonzero(decibels >= decibels.max() - _WORD_RANGE)
    is_word = np.ptp(loudest) * FRAME_SECONDS < _LONGEST_WORD_SECONDS
    threshold = min(
        decibels.max() - (_WORD_RANGE if is_word else _SENTENCE_RANGE),
        np.percentile(decibels, _QUIET_PERCENTILE) + _CLEAR_OF_BACKGROUND,
    )
    first, last = np.flatnonzero(decibels >= threshold)[[0, -1]] * _FRAME
    return samples[
        max(0, first - int(before * HEARD_RATE)) : last + _FRAME + int(after * HEARD_RATE)
    ]
