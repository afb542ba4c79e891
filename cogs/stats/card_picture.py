"""A player's card as a picture, lettered to be read on a phone."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from math import ceil

from PIL import Image, ImageDraw

from bot.fonts import can_draw
from bot.lettering import GOLD, GREY, PANEL, TABLE, WHITE, write
from translations import tr

WIDTH, MARGIN, GAP = 840, 32, 14
_HEADER, _CHART, _TILE, _NOTE = 148, 220, 108, 50
_COLUMNS = 3
_SMOOTHING = 2
_AREA = (77, 67, 50)


@dataclass(frozen=True)
class PlayerCard:
    """The figures and notes on a player's card, already worded."""

    name: str
    subtitle: str
    headline: tuple[str, str]
    rank: str
    trail_label: str
    trail: Sequence[int]
    figures: list[tuple[str, str]]
    notes: list[tuple[str, str]]


def draw_card(card: PlayerCard) -> bytes:
    """A name or a note that the font cannot draw is left to the card's text."""
    notes = [(label, text) for label, text in card.notes if can_draw(text)]
    tiles_top = _HEADER + (_CHART + GAP if len(card.trail) > 1 else 0)
    notes_top = tiles_top + ceil(len(card.figures) / _COLUMNS) * (_TILE + GAP)
    picture = Image.new("RGB", (WIDTH, notes_top + len(notes) * _NOTE + MARGIN - GAP), TABLE)
    pen, right = ImageDraw.Draw(picture), WIDTH - MARGIN

    pen.rectangle((0, 0, WIDTH, 7), fill=GOLD)
    name = card.name if card.name and can_draw(card.name) else tr("Player card")
    write(pen, (MARGIN, 80), name, 58, WHITE, max_width=540)
    write(pen, (MARGIN, 122), card.subtitle, 28, GREY, max_width=540)
    write(pen, (right, 84), card.headline[1], 72, GOLD, "rs")
    write(pen, (right, 122), card.rank, 28, GREY, "rs", max_width=220)
    if len(card.trail) > 1:
        _draw_chart(picture, card)
    for index, (label, value) in enumerate(card.figures):
        row, column = divmod(index, _COLUMNS)
        in_row = min(_COLUMNS, len(card.figures) - row * _COLUMNS)
        width = (right - MARGIN + GAP) / in_row - GAP
        left, top = MARGIN + column * (width + GAP), tiles_top + row * (_TILE + GAP)
        pen.rounded_rectangle((left, top, left + width, top + _TILE), 14, fill=PANEL)
        write(pen, (left + width / 2, top + 54), value, 46, WHITE, "ms", max_width=width - 20)
        write(pen, (left + width / 2, top + 90), label, 27, GREY, "ms", max_width=width - 20)
    for index, (label, text) in enumerate(notes):
        baseline = notes_top + index * _NOTE + 34
        write(pen, (MARGIN, baseline), label, 27, GREY, max_width=160)
        write(pen, (MARGIN + 172, baseline), text, 30, WHITE, max_width=right - MARGIN - 172)

    png = BytesIO()
    picture.save(png, "PNG", compress_level=3)
    return png.getvalue()


def _draw_chart(picture: Image.Image, card: PlayerCard) -> None:
    pen, trail = ImageDraw.Draw(picture), card.trail
    pen.rounded_rectangle((MARGIN, _HEADER, WIDTH - MARGIN, _HEADER + _CHART), 14, fill=PANEL)
    caption = tr(
        "{figure}, last {count} match",
        "{figure}, last {count} matches",
        figure=card.trail_label,
        count=len(trail),
    )
    write(pen, (MARGIN + 20, _HEADER + 38), caption, 27, GREY)

    # Pillow's lines have hard edges, so the plot is drawn large and shrunk.
    left, top = MARGIN + 96, _HEADER + 52
    width, height, inset = WIDTH - MARGIN - 14 - left, _CHART - 66, 14
    low, high = min(trail), max(trail)

    def level(value: int) -> float:
        share = (value - low) / (high - low) if high > low else 0.5
        return height - inset - share * (height - 2 * inset)

    step = (width - 2 * inset) / (len(trail) - 1)
    points = [
        ((inset + index * step) * _SMOOTHING, level(value) * _SMOOTHING)
        for index, value in enumerate(trail)
    ]
    plot = Image.new("RGB", (width * _SMOOTHING, height * _SMOOTHING), PANEL)
    brush = ImageDraw.Draw(plot)
    brush.polygon([(points[0][0], plot.height), *points, (points[-1][0], plot.height)], _AREA)
    brush.line(points, GOLD, 4 * _SMOOTHING, joint="curve")
    brush.circle(points[-1], 8 * _SMOOTHING, WHITE)
    picture.paste(plot.reduce(_SMOOTHING), (left, top))
    for value in {low, high}:
        write(pen, (left - 4, top + level(value)), str(value), 26, GREY, "rm")
