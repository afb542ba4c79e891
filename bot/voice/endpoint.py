"""Where one person's utterances begin and end."""

from bisect import bisect
from collections import deque

import numpy as np

from bot.voice.audio import FRAME_SECONDS, HEARD_RATE, Samples

PAUSE = 0.26
"""This many seconds of quiet end an utterance."""
SHORT_PAUSE = 0.12
"""This is enough to end an utterance that is being ignored, or has lasted `LONG` seconds."""
LONG = 4
TOO_LONG = 15
STALL = 0.8
"""A stream that stops in mid-word is probably delayed, so it is given this long to go on."""
_FEWEST_VOICED_FRAMES = 4
_LEAD_IN_FRAMES = 12
_NOISE_FRAMES = 100
_NOISE_KNOWN_AFTER = 10
_SPEECH_BAND = (200, 5000)
_QUIETEST_SPEECH = 0.0005
_OVER_NOISE = 2.2
_UNDER_PEAK = 0.03


class Endpointer:
    """Finds the utterances in one person's sound, by its loudness against the noise."""

    def __init__(self) -> None:
        self.is_talking = False
        self._is_ignored = False
        self._recent: deque[float] = deque(maxlen=_NOISE_FRAMES)
        self._frames: list[Samples] = []
        self._levels: list[float] = []
        """The loudness of each frame since the utterance began."""
        self._times: list[float] = []
        self.began = 0.0
        self._quiet = 0.0
        self._last_frame_at = 0.0

    def push(self, frame: Samples, now: float, *, muted: bool = False) -> Samples | None:
        """Add a frame, and return the utterance that it ends. `muted` marks a silence frame."""
        level = 0 if muted else level_of(frame)
        if not muted:
            self._recent.append(level)
        self._last_frame_at = now
        self._frames.append(frame)
        if level > self._threshold():
            self.began = self.began if self.is_talking else now
            self.is_talking, self._quiet = True, 0
        else:
            self._quiet += len(frame) / HEARD_RATE
        if self.is_talking:
            self._levels.append(level)
            self._times.append(now)
        else:
            del self._frames[:-_LEAD_IN_FRAMES]
        if len(self._levels) * FRAME_SECONDS > TOO_LONG:
            self.discard()
        return self.poll(now)

    def poll(self, now: float) -> Samples | None:
        """Return the utterance that has ended by now. Most senders go quiet by sending nothing."""
        pause = (
            SHORT_PAUSE if self._is_ignored or len(self._levels) * FRAME_SECONDS > LONG else PAUSE
        )
        waited = max(0, now - self._last_frame_at - FRAME_SECONDS)
        if not self.is_talking or self._quiet + waited < (pause if self._quiet else STALL):
            return None
        return self._end()

    def cut(self, at: float) -> Samples | None:
        """Return the utterance under way as it stood at that time, and ignore the rest of it."""
        kept = bisect(self._times, at)
        del self._frames[len(self._frames) - len(self._times) + kept :], self._levels[kept:]
        was_talking, samples = self.is_talking, self._end()
        self.is_talking = self._is_ignored = was_talking
        return samples

    def _end(self) -> Samples | None:
        # The noise is better known by now, so check again that this was louder than it.
        voiced = np.count_nonzero(np.array(self._levels) > self._threshold())
        is_speech = not self._is_ignored and voiced >= _FEWEST_VOICED_FRAMES
        samples = np.concatenate(self._frames) if is_speech else None
        self._frames = self._frames[-_LEAD_IN_FRAMES // 2 :] if self._quiet >= PAUSE else []
        self.is_talking, self._is_ignored, self._levels, self._times = False, False, [], []
        return samples

    def discard(self) -> None:
        """Forget what is held, and ignore the rest of an utterance that is under way."""
        self._frames, self._levels, self._times, self._is_ignored = [], [], [], self.is_talking

    def interrupt(self, now: float) -> None:
        """Note that sound was not listened to, so that the rest of its utterance is ignored."""
        self.is_talking, self._quiet, self._last_frame_at = True, FRAME_SECONDS, now
        self.discard()

    def _threshold(self) -> float:
        noise = min(self._recent) if len(self._recent) >= _NOISE_KNOWN_AFTER else 0
        peak = max(self._levels, default=0)
        return max(_QUIETEST_SPEECH, noise * _OVER_NOISE, peak * _UNDER_PEAK)


def level_of(frame: Samples) -> float:
    """The loudness of what could be a voice: hum and rumble do not count."""
    low, high = (pitch * len(frame) // HEARD_RATE for pitch in _SPEECH_BAND)
    spectrum = np.fft.rfft(frame * np.hanning(len(frame)), norm="forward")
    return float(np.linalg.norm(spectrum[low:high]))
