"""From one person's decrypted packets to their utterances. Sound is only ever held in memory."""

from collections.abc import Iterator
from typing import NamedTuple

from opuslib_next import Decoder, OpusError

from bot.voice.audio import FRAME_SECONDS, HEARD_RATE, Samples, from_pcm
from bot.voice.endpoint import Endpointer
from bot.voice.rtp import SILENCE, Packet, Reorderer

_FRAME = int(HEARD_RATE * FRAME_SECONDS)
_LONGEST_FRAME = 6 * _FRAME


class Utterance(NamedTuple):
    """The sound of one person's speech between two pauses."""

    samples: Samples
    began: float
    is_cut: bool
    """The speaker had not paused, so the sound may stop in the middle of a word."""


class Track:
    """Puts one audio stream in order, decodes it and cuts it at the pauses."""

    def __init__(self) -> None:
        self._endpointer = Endpointer()
        self._order = Reorderer()
        self._decoder = Decoder(HEARD_RATE, 1)

    @property
    def is_talking(self) -> bool:
        return self._endpointer.is_talking

    def add(self, packet: Packet) -> None:
        self._order.add(packet)

    def skip(self, packet: Packet) -> None:
        """Note a packet that may not be listened to, so that the rest of its utterance is not."""
        if packet.has_sound:
            self._endpointer.interrupt(packet.arrived)

    def discard(self) -> None:
        """Forget the sound that is held, and ignore the rest of an utterance that is under way."""
        self._order = Reorderer()
        self._endpointer.discard()

    def take(self, now: float) -> Iterator[Utterance]:
        """The utterances that have ended by now."""
        for packet in self._order.take(now):
            if packet is None:
                yield from self._utterance(self._endpointer.push(self._conceal(), now))
            elif packet.frame:  # An empty one is all padding.
                frame, muted = self._decode(packet.frame), packet.frame == SILENCE
                yield from self._utterance(self._endpointer.push(frame, now, muted=muted))
        yield from self._utterance(self._endpointer.poll(now))

    def cut(self, at: float) -> Iterator[Utterance]:
        """What had been said by that time of an utterance that is still under way."""
        return self._utterance(self._endpointer.cut(at), is_cut=True)

    def _utterance(self, samples: Samples | None, *, is_cut: bool = False) -> Iterator[Utterance]:
        if samples is not None:
            yield Utterance(samples, self._endpointer.began, is_cut)

    def _decode(self, frame: bytes) -> Samples:
        try:
            return from_pcm(self._decoder.decode(frame, _LONGEST_FRAME))
        except OpusError:
            return self._conceal()

    def _conceal(self) -> Samples:
        return from_pcm(self._decoder.decode(b"", _FRAME))
