"""Discord's RTP: opening packets, and putting them back in order."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

from nacl.exceptions import CryptoError
from nacl.secret import Aead

SILENCE = b"\xf8\xff\xfe"
"""The frame with which a sender says that it has stopped. It is never end-to-end encrypted."""
REORDER_SECONDS = 0.06
MAX_CONCEALED = 5
_HEADER = struct.Struct(">BBH4xI")
_VERSION, _PADDED, _EXTENDED, _OPUS = 2, 0x20, 0x10, 120
_NONCE_SIZE = 4
_SEQUENCES = 1 << 16
_MAX_LATENESS = 100


class Packet(NamedTuple):
    """One frame of one audio stream."""

    ssrc: int
    sequence: int
    frame: bytes
    arrived: float

    @property
    def has_sound(self) -> bool:
        return self.frame not in (SILENCE, b"")


def open_packet(data: bytes, key: bytes, now: float) -> Packet | None:
    """Undo the transport encryption. None for anything but an authentic audio packet."""
    if len(data) < _HEADER.size:
        return None
    flags, kind, sequence, ssrc = _HEADER.unpack_from(data)
    size = _HEADER.size + 4 * (flags & 0x0F) + (4 if flags & _EXTENDED else 0)
    if (flags >> 6, kind & 0x7F) != (_VERSION, _OPUS):
        return None
    if len(data) < size + Aead.MACBYTES + _NONCE_SIZE:
        return None
    nonce = data[-_NONCE_SIZE:].ljust(Aead.NONCE_SIZE, b"\0")
    try:
        frame = Aead(key).decrypt(data[size:-_NONCE_SIZE], data[:size], nonce)
    except CryptoError:
        return None
    if flags & _EXTENDED:
        frame = frame[4 * int.from_bytes(data[size - 2 : size]) :]
    if flags & _PADDED and frame:
        frame = frame[: -frame[-1]]
    return Packet(ssrc, sequence, frame, now)


class Reorderer:
    """Puts one stream's packets in order, and waits a moment for one that is missing."""

    def __init__(self) -> None:
        self._waiting: dict[int, Packet] = {}
        self._next: int | None = None

    def add(self, packet: Packet) -> None:
        if self._next is None:
            self._next = packet.sequence
        if self._ahead(packet.sequence) < _SEQUENCES - _MAX_LATENESS:
            self._waiting[packet.sequence] = packet

    def take(self, now: float) -> Iterator[Packet | None]:
        """The packets that are ready, with None in place of a lost one."""
        while self._waiting:
            packet = self._waiting[min(self._waiting, key=self._ahead)]
            lost = self._ahead(packet.sequence)
            if lost and now - packet.arrived < REORDER_SECONDS:
                return
            del self._waiting[packet.sequence]
            self._next = packet.sequence + 1
            yield from [None] * min(lost, MAX_CONCEALED)
            yield packet

    def _ahead(self, sequence: int) -> int:
        return (sequence - (self._next or 0)) % _SEQUENCES
