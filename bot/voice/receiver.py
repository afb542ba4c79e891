"""From datagrams to each person's utterances. Sound is only ever held in memory."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from opuslib_next import Decoder, OpusError

from bot.voice.audio import FRAME_SECONDS, HEARD_RATE, Samples, from_pcm
from bot.voice.endpoint import Endpointer
from bot.voice.line import Line
from bot.voice.rtp import SILENCE, Packet, Reorderer, open_packet

UNCLAIMED_SECONDS = 1
"""How long a stream's first packets wait for the gateway to say whose they are."""
DEAF_AFTER = 150
"""This many frames in a row that cannot be decrypted are no passing change of keys."""
_MAX_UNCLAIMED = 500
_FRAME = int(HEARD_RATE * FRAME_SECONDS)
_LONGEST_FRAME = 6 * _FRAME

Cue = Callable[[int], int | None]
"""The phase for which a person is being listened to, or None while they are not."""


class Utterance(NamedTuple):
    person_id: int
    phase: int
    samples: Samples
    began: float
    is_cut: bool
    """It may stop in the middle of a word."""


class Track:
    """One person's stream."""

    def __init__(self, person_id: int, unseal: Callable[[int, bytes], bytes | None]) -> None:
        self.person_id = person_id
        self.endpointer = Endpointer()
        self.failures = 0
        self.is_clear = False
        self._unseal = unseal
        self._phase: int | None = None
        self._order = Reorderer()
        self._decoder = Decoder(HEARD_RATE, 1)

    def aim(self, phase: int | None) -> None:
        """Speech belongs to the phase in which it began, and to no other."""
        if phase != self._phase:
            self._phase, self._order = phase, Reorderer()
            self.endpointer.discard()
        if phase is None:
            self.failures = 0

    def add(self, packet: Packet) -> None:
        if self._phase is not None:
            self._order.add(packet)
        elif packet.frame not in (SILENCE, b""):
            self.endpointer.interrupt(packet.arrived)

    def take(self, now: float) -> Iterator[Utterance]:
        for packet in self._order.take(now):
            if packet is None:
                yield from self._utterance(self.endpointer.push(self._conceal(), now))
            elif packet.frame:  # An empty one is all padding.
                frame, muted = self._decode(packet), packet.frame == SILENCE
                yield from self._utterance(self.endpointer.push(frame, now, muted=muted))
        yield from self._utterance(self.endpointer.poll(now))

    def cut(self, at: float) -> Iterator[Utterance]:
        return self._utterance(self.endpointer.cut(at), is_cut=True)

    def _utterance(self, samples: Samples | None, *, is_cut: bool = False) -> Iterator[Utterance]:
        if samples is not None and self._phase is not None:
            yield Utterance(self.person_id, self._phase, samples, self.endpointer.began, is_cut)

    def _decode(self, packet: Packet) -> Samples:
        frame: bytes | None = packet.frame
        if frame != SILENCE:
            frame = self._unseal(self.person_id, packet.frame)
            self.failures = 0 if frame else self.failures + 1
            self.is_clear = bool(frame)
        with suppress(OpusError):
            if frame:
                return from_pcm(self._decoder.decode(frame, _LONGEST_FRAME))
        return self._conceal()

    def _conceal(self) -> Samples:
        return from_pcm(self._decoder.decode(b"", _FRAME))


class Receiver:
    def __init__(self, line: Line, cue: Cue) -> None:
        self._line = line
        self._cue = cue
        self._inbox: deque[Packet] = deque(maxlen=_MAX_UNCLAIMED)
        self._tracks: dict[int, Track] = {}
        self._key = b""

    @property
    def is_deaf(self) -> bool:
        """One person's bad keys are no reason to stop listening to the others."""
        tracks = self._tracks.values()
        is_failing = any(track.failures >= DEAF_AFTER for track in tracks)
        return is_failing and not any(track.is_clear for track in tracks)

    def is_talking(self, person_id: int) -> bool:
        """For someone who is not listened to, this only tells that packets are arriving."""
        return any(track.endpointer.is_talking for track in self._tracks_of(person_id))

    def cut(self, person_id: int, at: float) -> list[Utterance]:
        """What someone who has yet to pause had said by that time."""
        return [utterance for track in self._tracks_of(person_id) for utterance in track.cut(at)]

    def feed(self, data: bytes, now: float) -> None:
        if (key := bytes(self._line.secret_key)) != self._key:
            self._key, self._tracks = key, {}
        if packet := open_packet(data, key, now):
            self._inbox.append(packet)
            self._deliver(now)

    def take(self, now: float) -> list[Utterance]:
        """The utterances that have ended. Call it about once a frame."""
        self._deliver(now)
        return [utterance for track in self._tracks.values() for utterance in track.take(now)]

    def _tracks_of(self, person_id: int) -> Iterator[Track]:
        return (track for track in self._tracks.values() if track.person_id == person_id)

    def _deliver(self, now: float) -> None:
        self._tracks = {
            ssrc: track
            if (track := self._tracks.get(ssrc)) and track.person_id == person_id
            else Track(person_id, self._line.unseal)
            for ssrc, person_id in self._line.speakers.items()
        }
        for track in self._tracks.values():
            track.aim(self._cue(track.person_id))
        for _ in range(len(self._inbox)):
            packet = self._inbox.popleft()
            if packet.ssrc in self._tracks:
                self._tracks[packet.ssrc].add(packet)
            elif now - packet.arrived < UNCLAIMED_SECONDS:
                self._inbox.append(packet)
