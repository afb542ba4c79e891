"""A palette PNG joined from bands that are compressed separately.

Compression is nearly all the cost of a picture. When one band changes, the others are reused,
which Pillow cannot do.
"""

import struct
from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple, Self

from isal import isal_zlib as zlib
from PIL import Image, ImageOps
from PIL.PngImagePlugin import putchunk

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"
_ADLER_BASE = 65521
_BITS, _PALETTE_COLOUR = 8, 3


class Band(NamedTuple):
    """Some whole rows of a picture, compressed."""

    width: int
    height: int
    deflated: bytes
    checksum: int

    @classmethod
    def of(cls, indices: Image.Image) -> Self:
        """Compress a picture in mode L whose values are positions in the palette."""
        # In a PNG, each row begins with a byte that names its filter, and 0 is none.
        rows = ImageOps.expand(indices, (1, 0, 0, 0), fill=0).tobytes()
        packer = zlib.compressobj(1, wbits=-zlib.MAX_WBITS)
        deflated = packer.compress(rows) + packer.flush(zlib.Z_SYNC_FLUSH)
        return cls(*indices.size, deflated, zlib.adler32(rows))


def join(bands: Sequence[Band], palette: bytes) -> bytes:
    """The PNG of these bands, top first."""
    size = bands[0].width, sum(band.height for band in bands)
    png = BytesIO()
    png.write(_SIGNATURE)
    putchunk(png, b"IHDR", struct.pack(">2I2B3x", *size, _BITS, _PALETTE_COLOUR))
    putchunk(png, b"PLTE", palette)
    deflated = (band.deflated for band in bands)
    putchunk(png, b"IDAT", _ZLIB_HEADER, *deflated, _LAST_BLOCK, _checksum(bands))
    putchunk(png, b"IEND")
    return png.getvalue()


def _checksum(bands: Sequence[Band]) -> bytes:
    """The Adler-32 of all the rows, from that of each band."""
    low, high = 1, 0
    for band in bands:
        own_high, own_low = divmod(band.checksum, 1 << 16)
        high += own_high + (band.width + 1) * band.height * (low - 1)
        low += own_low - 1
    return struct.pack(">2H", high % _ADLER_BASE, low % _ADLER_BASE)
