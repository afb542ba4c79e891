"""The voice gateway's part in DAVE: an MLS external sender that adds and removes (RFC 9420)."""

import struct

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

_ADD, _REMOVE = 1, 3


def vector(data):
    size = len(data)
    return (bytes([size]) if size < 64 else struct.pack(">H", 0x4000 | size)) + data


def split_commit(data):
    """A client sends its commit and any welcome as one. A welcome is a suite and two vectors."""

    def past_vector(at):
        width = 1 << (data[at] >> 6) if at < len(data) else 1
        return at + width + int.from_bytes(data[at : at + width]) % (1 << (8 * width - 2))

    for at in range(len(data)):
        if data[at : at + 2] == b"\0\2" and past_vector(past_vector(at + 2)) == len(data):
            return data[:at], data[at:]
    return data, b""


class ExternalSender:
    """Signs the proposals with which the gateway changes a group's members."""

    def __init__(self):
        self._key = ec.generate_private_key(ec.SECP256R1())
        public = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.package = vector(public) + struct.pack(">H", 1) + vector(b"\0")

    def add(self, session, *key_packages):
        adds = (struct.pack(">H", _ADD) + package for package in key_packages)
        return vector(b"".join(self._propose(session, add) for add in adds))

    def remove(self, session, leaf):
        return vector(self._propose(session, struct.pack(">HI", _REMOVE, leaf)))

    def _propose(self, session, proposal):
        """For the group that `session` is in, at its present epoch."""
        body = (
            struct.pack(">HH", 1, 1)
            + vector(session.channel_id.to_bytes(8))
            + struct.pack(">QBI", session.epoch or 0, 2, 0)
            + vector(b"")
            + b"\2"
            + proposal
        )
        signed = vector(b"MLS 1.0 FramedContentTBS") + vector(body)
        return body + vector(self._key.sign(signed, ec.ECDSA(hashes.SHA256())))
