import zlib
from io import BytesIO
from random import Random

from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from bot.banded_png import Band, join


@given(st.integers(1, 300), st.lists(st.integers(1, 300), min_size=1, max_size=6), st.integers())
def test_the_bands_decode_as_one_picture_with_a_valid_checksum(width, heights, seed):
    rng = Random(seed)
    pixels, palette = [rng.randbytes(width * height) for height in heights], rng.randbytes(768)
    parts = zip(heights, pixels, strict=True)
    png = join([Band.of(Image.frombytes("L", (width, h), data)) for h, data in parts], palette)
    picture = Image.open(BytesIO(png))
    assert picture.size == (width, sum(heights)) and picture.tobytes() == b"".join(pixels)
    assert bytes(picture.getpalette()) == palette
    # Pillow stops before the checksum, and other decoders do not.
    stream = png[png.index(b"IDAT", 800) + 4 : -16]
    assert len(zlib.decompress(stream)) == (width + 1) * sum(heights)
