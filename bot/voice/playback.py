"""Sound as Opus frames for discord.py's player, which then needs no ffmpeg or system libopus."""

from collections.abc import Iterator

import discord
import numpy as np
from opuslib_next import Encoder

from bot.voice.audio import FRAME_SECONDS, SPOKEN_RATE, Samples, to_pcm

BITRATE = 64_000
_FRAME = int(SPOKEN_RATE * FRAME_SECONDS)


def opus_frames(samples: Samples) -> Iterator[bytes]:
    encoder = Encoder(SPOKEN_RATE, 2, "voip")
    encoder.bitrate = BITRATE
    for frame in np.pad(samples, (0, -len(samples) % _FRAME)).reshape(-1, _FRAME):
        yield encoder.encode(to_pcm(frame.repeat(2)), _FRAME)


class Clip(discord.AudioSource):
    """Sound for discord.py to play. It is encoded as it is read, on the player's thread."""

    def __init__(self, samples: Samples) -> None:
        self._frames = opus_frames(samples)

    def read(self) -> bytes:
        return next(self._frames, b"")

    def is_opus(self) -> bool:
        return True
