"""What the bot is about to say: one thing at a time, and nothing that has gone stale."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.voice.audio import Samples
from bot.voice.connection import VoiceConnection
from bot.voice.playback import Clip

STALE_AFTER = 6
MAX_WAITING = 4


@dataclass
class _Remark:
    speak: Callable[[], Awaitable[Samples | None]]
    phase: int
    at: float
    sound: asyncio.Future[Samples | None] | None = None


class Mouth:
    def __init__(self) -> None:
        self._effects: deque[Samples] = deque(maxlen=1)
        self._waiting: deque[_Remark] = deque()
        self._saying: _Remark | None = None

    def say(self, speak: Callable[[], Awaitable[Samples | None]], phase: int, now: float) -> None:
        self._waiting.append(_Remark(speak, phase, now))

    def play(self, effect: Samples) -> None:
        """An effect is a ruling or the clock, so it waits for nobody."""
        self._effects.append(effect)

    def clear(self) -> None:
        self._effects.clear()
        while self._waiting:
            self._drop_oldest()

    def tick(self, line: VoiceConnection, phase: int, now: float, *, hush: bool) -> None:
        """Start or stop speaking. What is cut short by `hush` is said again afterwards."""
        if not line.is_playing():
            self._saying = None
        if self._saying and (hush or self._effects or self._saying.phase != phase):
            line.stop()
            self._waiting.appendleft(self._saying)
            self._saying = None
        while self._waiting and self._is_stale(self._waiting[0], phase, now):
            self._drop_oldest()
        for remark in self._waiting:
            remark.sound = remark.sound or asyncio.ensure_future(remark.speak())
        if not line.is_ready:
            self._effects.clear()
        elif self._effects:
            line.stop()
            line.play(Clip(self._effects.popleft()))
        elif self._waiting and not (hush or line.is_playing()):
            self._begin(line)

    def _begin(self, line: VoiceConnection) -> None:
        sound = self._waiting[0].sound
        if sound and sound.done():
            self._saying = self._waiting.popleft()
            if (samples := sound.result()) is not None:
                line.play(Clip(samples))

    def _is_stale(self, remark: _Remark, phase: int, now: float) -> bool:
        is_late = now - remark.at > STALE_AFTER or len(self._waiting) > MAX_WAITING
        return is_late or remark.phase != phase

    def _drop_oldest(self) -> None:
        if sound := self._waiting.popleft().sound:
            sound.cancel()
