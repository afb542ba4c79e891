"""A game as a strip: red squares and blue circles, over a tick for each round that scored."""

from collections.abc import Sequence
from io import BytesIO
from math import ceil

from PIL import Image, ImageDraw

from bot.fonts import bold
from games.redblue.patterns import Answer, Colour
from games.redblue.view import Round

PER_BAND = 15
# Drawn at twice the size and then halved, which smooths the edges.
CELL, MARGIN, BAND = 112, 32, 456
_TABLE, _SCORED, _FAINT, _BRIGHT = "#1e1f22", "#24432f", "#9aa0aa", "#6fe39a"
_ROWS = (124, 236, 344)


def draw_strip(rounds: Sequence[Round]) -> bytes:
    size = ((PER_BAND + 1) * CELL + MARGIN, ceil(len(rounds) / PER_BAND) * BAND + MARGIN)
    picture = Image.new("RGB", size, _TABLE)
    pen = ImageDraw.Draw(picture)
    for index, (pair, answer) in enumerate(rounds):
        band, column = divmod(index, PER_BAND)
        x, top = (column + 1) * CELL + CELL // 2, band * BAND + MARGIN
        if answer is Answer.CORRECT:
            pen.rectangle((x - CELL // 2, top + 62, x + CELL // 2, top + 400), _SCORED)
        pen.text((x, top + 24), str(index + 1), _FAINT, bold(48), anchor="mm")
        for seat, colour in enumerate(pair):
            _draw_choice(pen, x, top + _ROWS[seat], colour)
            if column == 0:
                pen.text((CELL // 2, top + _ROWS[seat]), str(seat + 1), "white", bold(72), "mm")
        _draw_answer(pen, x, top + _ROWS[2], answer)
    png = BytesIO()
    picture.reduce(2).save(png, "PNG", compress_level=3)
    return png.getvalue()


def _draw_choice(pen: ImageDraw.ImageDraw, x: int, y: int, colour: Colour) -> None:
    if colour is Colour.RED:
        pen.rounded_rectangle((x - 44, y - 44, x + 44, y + 44), 8, "#dd2e44")
    else:
        pen.circle((x, y), 46, "#55acee")


def _draw_answer(pen: ImageDraw.ImageDraw, x: int, y: int, answer: Answer) -> None:
    if answer is Answer.CORRECT:
        pen.line((x - 28, y, x - 8, y + 22, x + 28, y - 24), _BRIGHT, 14, joint="curve")
    elif answer is Answer.WRONG:
        pen.line((x - 18, y - 18, x + 18, y + 18), _FAINT, 9)
        pen.line((x - 18, y + 18, x + 18, y - 18), _FAINT, 9)
    else:
        pen.line((x - 18, y, x + 18, y), _FAINT, 9)
