"""Stand-ins for the avatars that Discord would fetch, drawn from Noto Color Emoji."""

from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from players.personas import PERSONAS

_NOTO_SIZE = 109


@cache
def face(bot_name: str) -> bytes:
    picture, png = Image.new("RGBA", (150, 150)), BytesIO()
    font = ImageFont.truetype("NotoColorEmoji.ttf", _NOTO_SIZE)
    ImageDraw.Draw(picture).text(
        (75, 75), PERSONAS[bot_name].face, font=font, anchor="mm", embedded_color=True
    )
    picture.save(png, "PNG")
    return png.getvalue()
