"""The typeface of every picture."""

from functools import cache, lru_cache
from importlib.resources import files

from PIL import ImageFont

_NOT_A_CHARACTER = "\uffff"


@cache
def bold(size: int) -> ImageFont.FreeTypeFont:
    path = files("font_source_sans_pro").joinpath("files", "SourceSansPro-Bold.ttf")
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def can_draw(text: str) -> bool:
    """False if any character would come out as the font's empty box."""
    return all(_glyph(character) != _glyph(_NOT_A_CHARACTER) for character in set(text))


@lru_cache(maxsize=4096)
def _glyph(character: str) -> bytes:
    return bytes(bold(24).getmask(character))
