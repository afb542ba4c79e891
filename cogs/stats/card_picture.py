"""A player's card as a picture, lettered to be read on a phone."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from math import ceil

from PIL import Image, ImageDraw

from bot.fonts import bold, can_draw

WIDTH, MARGIN, GAP = 840, 32, 14
_HEADER, _CHART, _TILE, _NOTE = 148, 220, 108, 50
_COLUMNS = 3
_SMOOTHING = 2
_TABLE, _PANEL, _AREA = (24, 25, 30), (40, 42, 50), (77, 67, 50)
_WHITE, _GREY, _GOLD = (248, 248, 250), (166, 171, 184), (242, 177, 52)

Colour = tuple[int, int, int]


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
    picture = Image.new("RGB", (WIDTH, notes_top + len(notes) * _NOTE + MARGIN - GAP), _TABLE)
    pen, right = ImageDraw.Draw(picture), WIDTH - MARGIN

    pen.rectangle((0, 0, WIDTH, 7), fill=_GOLD)
    name = card.name if card.name and can_draw(card.name) else "Player card"
    _write(pen, (MARGIN, 80), name, 58, _WHITE, max_width=540)
    _write(pen, (MARGIN, 122), card.subtitle, 28, _GREY, max_width=540)
    _write(pen, (right, 84), card.headline[1], 72, _GOLD, "rs")
    _write(pen, (right, 122), card.rank, 28, _GREY, "rs", max_width=220)
    if len(card.trail) > 1:
        _draw_chart(picture, card)
    for index, (label, value) in enumerate(card.figures):
        row, column = divmod(index, _COLUMNS)
        in_row = min(_COLUMNS, len(card.figures) - row * _COLUMNS)
        width = (right - MARGIN + GAP) / in_row - GAP
        left, top = MARGIN + column * (width + GAP), tiles_top + row * (_TILE + GAP)
        pen.rounded_rectangle((left, top, left + width, top + _TILE), 14, fill=_PANEL)
        _write(pen, (left + width / 2, top + 54), value, 46, _WHITE, "ms", max_width=width - 20)
        _write(pen, (left + width / 2, top + 90), label, 27, _GREY, "ms", max_width=width - 20)
    for index, (label, text) in enumerate(notes):
        baseline = notes_top + index * _NOTE + 34
        _write(pen, (MARGIN, baseline), label, 27, _GREY, max_width=160)
        _write(pen, (MARGIN + 172, baseline), text, 30, _WHITE, max_width=right - MARGIN - 172)

    png = BytesIO()
    picture.save(png, "PNG", compress_level=3)
    return png.getvalue()


def _draw_chart(picture: Image.Image, card: PlayerCard) -> None:
    pen, trail = ImageDraw.Draw(picture), card.trail
    pen.rounded_rectangle((MARGIN, _HEADER, WIDTH - MARGIN, _HEADER + _CHART), 14, fill=_PANEL)
    caption = f"{card.trail_label}, last {len(trail)} matches"
    _write(pen, (MARGIN + 20, _HEADER + 38), caption, 27, _GREY)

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
    plot = Image.new("RGB", (width * _SMOOTHING, height * _SMOOTHING), _PANEL)
    brush = ImageDraw.Draw(plot)
    brush.polygon([(points[0][0], plot.height), *points, (points[-1][0], plot.height)], _AREA)
    brush.line(points, _GOLD, 4 * _SMOOTHING, joint="curve")
    brush.circle(points[-1], 8 * _SMOOTHING, _WHITE)
    picture.paste(plot.reduce(_SMOOTHING), (left, top))
    for value in {low, high}:
        _write(pen, (left - 4, top + level(value)), str(value), 26, _GREY, "rm")


def _write(
    pen: ImageDraw.ImageDraw,
    at: tuple[float, float],
    text: str,
    size: int,
    colour: Colour,
    anchor: str = "ls",
    max_width: float = WIDTH,
) -> None:
    """Text that is too long shrinks by up to a third, and is then cut short."""
    fitting = int(size * max_width / max(bold(size).getlength(text), 1))
    face = bold(max(size * 2 // 3, min(size, fitting)))
    while face.getlength(text) > max_width + GAP / 2:
        text = f"{text[:-2].rstrip()}…"
    pen.text(at, text, fill=colour, font=face, anchor=anchor)
