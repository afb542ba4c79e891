"""Vectors kept at a few bits a number, and compared without being unpacked."""

import numpy as np
from numpy.typing import NDArray

from players.local.table import Floats, unit

Planes = NDArray[np.uint64]
"""Bits of a number, by groups of 64 numbers, by vectors. A bit stands for plus or minus."""

_CHUNK = 2048
_STEP = {2: 1.0, 3: 0.59}
"""In standard deviations, the step that loses least of a normal distribution."""


def to_planes(vectors: Floats | NDArray[np.int8], bits: int) -> Planes:
    """The vectors' width must be a multiple of 64."""
    chunks = (vectors[start : start + _CHUNK] for start in range(0, len(vectors), _CHUNK))
    return np.concatenate([_packed(chunk, bits) for chunk in chunks], axis=2)


def _packed(vectors: Floats | NDArray[np.int8], bits: int) -> Planes:
    steps = unit(vectors) * np.sqrt(vectors.shape[1]) / _STEP[bits]
    levels = np.floor(steps + 2 ** (bits - 1)).clip(0, 2**bits - 1).astype(np.uint8)
    packed = [np.packbits(levels >> bit & 1, axis=1).view(np.uint64).T for bit in range(bits)]
    return np.ascontiguousarray(packed)


def from_planes(planes: Planes) -> Floats:
    """The vectors again, roughly, and at any scale."""
    packed = np.ascontiguousarray(planes.transpose(0, 2, 1)).view(np.uint8)
    levels = sum(bits << place for place, bits in enumerate(np.unpackbits(packed, axis=2)))
    vectors: Floats = np.subtract(levels, (2 ** len(planes) - 1) / 2, dtype=np.float32)
    return vectors


def cosines(planes: Planes, vector: Floats) -> Floats:
    """Roughly, the cosine between `vector` and each of the vectors in `planes`."""
    asked = to_planes(vector[None], 3)
    bits, groups, count = planes.shape
    differing = np.zeros(count, dtype=np.uint16)
    for bit, asked_bit, group in np.ndindex(bits, len(asked), groups):
        unlike = np.bitwise_count(planes[bit, group] ^ asked[asked_bit, group])
        differing += unlike * np.uint16(1 << bit + asked_bit)
    width, scale = 64 * groups, _STEP[bits] * _STEP[3] / 4
    most = width * (2**bits - 1) * (2 ** len(asked) - 1)
    return np.asarray((most - 2 * differing.astype(np.float32)) * scale / width, dtype=np.float32)
