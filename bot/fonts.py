"""The typeface of every picture."""

from functools import cache
from importlib.resources import files

from PIL import ImageFont


@cache
def bold(size: int) -> ImageFont.FreeTypeFont:
    path = files("font_source_sans_pro").joinpath("files", "SourceSansPro-Bold.ttf")
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)
