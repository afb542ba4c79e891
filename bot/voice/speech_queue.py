"""What the bot is about to say: one thing at a time, and nothing that has gone stale."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.voice.audio import Samples
from bot.voice.connection import VoiceConnection
from bot.voice.playback import Clip

STALE_AFTER = 6
MAX_WAITING = 8

Synthesize = Callable[[], Awaitable[Samples | None]]


@dataclass
class _Sentence:
    synthesize: Synthesize
    phase: int | None
    stale_at: float
    sound: asyncio.Future[Samples | None] | None = None


class SpeechQueue:
    """The sentences and sound effects that are waiting to be played in a call."""

    def __init__(self) -> None:
        self._effects: deque[Samples] = deque(maxlen=1)
        self._waiting: deque[_Sentence] = deque()
        self._saying: _Sentence | None = None

    @property
    def is_empty(self) -> bool:
        """Whether no sentence is being said or is waiting."""
        return not (self._saying or self._waiting)

    def say(self, synthesize: Synthesize, phase: int | None, stale_at: float) -> None:
        """Queue a sentence. It is dropped if it has not begun in time, or if its phase ends."""
        self._waiting.append(_Sentence(synthesize, phase, stale_at))

    def play(self, effect: Samples) -> None:
        """Play an effect at once, over any speech, since it marks a ruling or the time."""
        self._effects.append(effect)

    def clear(self) -> None:
        self._effects.clear()
        self._saying = None
        while self._waiting:
            self._drop_oldest()

    def tick(self, connection: VoiceConnection, phase: int, now: float, *, hold: bool) -> None:
        """Start or stop speaking. A sentence that `hold` cuts short is said again afterwards."""
        if not connection.is_playing():
            self._saying = None
        if self._saying and (hold or self._effects or self._saying.phase not in (phase, None)):
            connection.stop()
            self._waiting.appendleft(self._saying)
            self._saying = None
        while self._waiting and self._is_stale(self._waiting[0], phase, now):
            self._drop_oldest()
        for sentence in self._waiting:
            sentence.sound = sentence.sound or asyncio.ensure_future(sentence.synthesize())
        if not connection.is_ready:
            self._effects.clear()
        elif self._effects:
            connection.stop()
            connection.play(Clip(self._effects.popleft()))
        elif self._waiting and not (hold or connection.is_playing()):
            self._begin(connection)

    def _begin(self, connection: VoiceConnection) -> None:
        sound = self._waiting[0].sound
        if sound and sound.done():
            self._saying = self._waiting.popleft()
            if (samples := sound.result()) is not None:
                connection.play(Clip(samples))

    def _is_stale(self, sentence: _Sentence, phase: int, now: float) -> bool:
        is_late = now > sentence.stale_at or len(self._waiting) > MAX_WAITING
        return is_late or sentence.phase not in (phase, None)

    def _drop_oldest(self) -> None:
        if sound := self._waiting.popleft().sound:
            sound.cancel()
