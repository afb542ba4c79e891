"""A WAV file of one microphone, cut into utterances as a call cuts them."""

import warnings
from pathlib import Path

import numpy as np
from scipy.io import wavfile

from bot.voice.audio import FRAME_SECONDS, HEARD_RATE, Samples, from_pcm, resample
from bot.voice.endpoint import STALL, Endpointer
from games.core import Refused

MAX_SECONDS = 600
MAX_MEGABYTES = 200
_FRAME = int(HEARD_RATE * FRAME_SECONDS)


def read_wav(path: Path) -> Samples:
    """The file's channels mixed into one, at `HEARD_RATE`."""
    try:
        if not path.is_file() or path.stat().st_size > MAX_MEGABYTES * 1e6:
            raise ValueError(f"it is not a file of at most {MAX_MEGABYTES} MB")
        with warnings.catch_warnings(action="ignore", category=wavfile.WavFileWarning):
            rate, sound = wavfile.read(path)
    except Exception as error:  # scipy's errors for a damaged file share no base class.
        raise Refused(f"Cannot read {path} as a WAV file: {error}") from None
    if sound.dtype != np.int16:
        raise Refused(f"{path} is not a 16-bit WAV file.")
    if len(sound) >= rate * MAX_SECONDS:
        raise Refused(f"{path} must be shorter than {MAX_SECONDS} seconds.")
    if len(sound) < rate * FRAME_SECONDS:
        return np.zeros(0, np.float32)
    return resample(from_pcm(sound.tobytes()).reshape(len(sound), -1).mean(1), rate, HEARD_RATE)


def utterances_in(samples: Samples) -> list[Samples]:
    """The utterances in a recording. The end of the sound counts as a pause."""
    endpointer = Endpointer()
    frames = np.pad(samples, (0, -len(samples) % _FRAME)).reshape(-1, _FRAME)
    found = [endpointer.push(frame, at * FRAME_SECONDS) for at, frame in enumerate(frames)]
    found.append(endpointer.poll((len(frames) + 1) * FRAME_SECONDS + STALL))
    return [utterance for utterance in found if utterance is not None]
