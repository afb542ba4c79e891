"""Sound as mono floats, and a few sound effects."""

import io
import wave

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]

HEARD_RATE = 16_000
SPOKEN_RATE = 48_000
FRAME_SECONDS = 0.02
_FULL_SCALE = 32_767


def from_pcm(pcm: bytes) -> Samples:
    return np.asarray(np.frombuffer(pcm, "<i2") / _FULL_SCALE, np.float32)


def to_pcm(samples: Samples) -> bytes:
    return np.asarray(samples.clip(-1, 1) * _FULL_SCALE, "<i2").tobytes()


def to_wav(samples: Samples, rate: int) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, rate, 0, "NONE", ""))
        writer.writeframes(to_pcm(samples))
    return file.getvalue()


def from_wav(data: bytes, rate: int) -> Samples:
    with wave.open(io.BytesIO(data)) as reader:
        if reader.getsampwidth() != 2:
            raise wave.Error("the samples are not 16-bit")
        samples = from_pcm(reader.readframes(reader.getnframes()))
        return resample(samples[:: reader.getnchannels()], reader.getframerate(), rate)


def resample(samples: Samples, old_rate: float, new_rate: float) -> Samples:
    # Not scipy.signal's, which takes 50 MB to import.
    size = round(len(samples) * new_rate / old_rate)
    return np.fft.irfft(np.fft.rfft(samples, norm="forward"), size, norm="forward").astype("f4")


def _note(pitch: float, seconds: float, overtones: int, decay: float) -> Samples:
    time = np.arange(int(seconds * SPOKEN_RATE)) / SPOKEN_RATE
    orders = np.arange(1, overtones + 2)[:, None]
    wave = (np.sin(2 * np.pi * pitch * orders * time) / orders).sum(axis=0)
    without_clicks = np.minimum(time, seconds - time).clip(max=0.005) / 0.005
    return np.asarray(0.2 * wave * np.exp(-decay * time) * without_clicks, np.float32)


BUZZER = _note(130, 0.5, overtones=20, decay=0)
DING = np.concatenate([_note(1047, 0.1, 1, decay=6), _note(1568, 0.4, 1, decay=8)])
TICKS = np.tile(_note(880, 0.18, overtones=0, decay=25), 3)
