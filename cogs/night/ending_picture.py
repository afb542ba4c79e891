"""The end of a night as a picture, lettered to be read on a phone."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from math import ceil, cos, pi, sin
from random import Random
from textwrap import wrap
from typing import NamedTuple
from unicodedata import normalize

from PIL import Image, ImageDraw

from bot.fonts import can_draw
from bot.lettering import GOLD, GREY, PANEL, TABLE, WHITE, Colour, write

WIDTH, MARGIN, GAP = 960, 36, 14
_BANNER, _ROW, _TILE = 430, 58, 176
_ONE_COLUMN_UP_TO = 4
_NAMES_PER_LINE, _NAMES_IN_BANNER = 3, 6
_SMOOTHING = 2
_STAGE, _RAY, _DARK_GOLD, _BAR = (38, 30, 72), (50, 40, 94), (196, 132, 28), (62, 56, 104)
_MEDALS = {1: GOLD, 2: (200, 206, 218), 3: (208, 138, 88)}
_ACCENTS = (GOLD, (88, 166, 255), (240, 98, 98), (94, 210, 150), (190, 140, 255), (255, 150, 200))
_DETAIL_LENGTH = 28
_UNDRAWABLE = "• • •"


class Row(NamedTuple):
    """One line of the standings."""

    rank: int
    name: str
    points: int


class AwardTile(NamedTuple):
    """An award, its holders' names and what earned it."""

    title: str
    names: Sequence[str]
    detail: str


@dataclass(frozen=True)
class NightPicture:
    """What the picture says, already worded."""

    heading: str
    server: str
    summary: str
    title: str
    champions: Sequence[str]
    rows: Sequence[Row]
    awards: Sequence[AwardTile]


def draw_night(night: NightPicture) -> bytes:
    """A name that the font cannot draw is left to the text under the picture."""
    columns = 1 if len(night.rows) <= _ONE_COLUMN_UP_TO else 2
    rows_top = _BANNER + 26
    awards_top = rows_top + ceil(len(night.rows) / columns) * _ROW + GAP
    height = awards_top + ceil(len(night.awards) / 2) * (_TILE + GAP) + MARGIN - GAP
    picture = Image.new("RGB", (WIDTH, height), TABLE)
    picture.paste(_stage(Random(str(night.champions))))
    pen = ImageDraw.Draw(picture)
    _write_banner(pen, night)
    _draw_standings(pen, night.rows, rows_top, columns)
    _draw_awards(pen, night.awards, awards_top)
    png = BytesIO()
    picture.save(png, "PNG", compress_level=3)
    return png.getvalue()


def _stage(rng: Random) -> Image.Image:
    """Rays, confetti and a cup, drawn large and shrunk to soften their edges."""
    width, height = WIDTH * _SMOOTHING, _BANNER * _SMOOTHING
    stage = Image.new("RGB", (width, height), _STAGE)
    pen, x, y = ImageDraw.Draw(stage), width / 2, 130 * _SMOOTHING
    for ray in range(0, 28, 2):
        angles = (ray * pi / 14, (ray + 1) * pi / 14)
        pen.polygon([(x, y), *((x + width * cos(a), y + width * sin(a)) for a in angles)], _RAY)
    for _ in range(70):
        # Confetti keeps clear of the lettering, which is along the top and the bottom.
        centre = (
            x + rng.choice((-1, 1)) * rng.uniform(0.13, 0.49) * width,
            rng.uniform(0.2, 0.53) * height,
        )
        circle = (*centre, rng.uniform(4, 8) * _SMOOTHING)
        pen.regular_polygon(circle, rng.choice((3, 4)), rng.uniform(0, 90), rng.choice(_ACCENTS))
    _draw_cup(pen, x, y)
    return stage.reduce(_SMOOTHING)


def _draw_cup(pen: ImageDraw.ImageDraw, x: float, y: float) -> None:
    def box(left: float, top: float, right: float, bottom: float) -> tuple[float, ...]:
        scale = _SMOOTHING
        return x + left * scale, y + top * scale, x + right * scale, y + bottom * scale

    for handle in (box(-92, -66, -28, 2), box(28, -66, 92, 2)):
        pen.ellipse(handle, outline=_DARK_GOLD, width=11 * _SMOOTHING)
    pen.rectangle(box(-10, 20, 10, 66), _DARK_GOLD)
    pen.pieslice(box(-60, -190, 60, 36), 0, 180, GOLD)
    pen.rounded_rectangle(box(-67, -86, 67, -72), 6 * _SMOOTHING, GOLD)
    pen.rounded_rectangle(box(-32, 58, 32, 72), 6 * _SMOOTHING, GOLD)
    pen.rounded_rectangle(box(-48, 70, 48, 90), 6 * _SMOOTHING, _DARK_GOLD)
    star = [
        (
            x + radius * _SMOOTHING * sin(n * pi / 5),
            y - (32 + radius * cos(n * pi / 5)) * _SMOOTHING,
        )
        for n, radius in enumerate((28, 12) * 5)
    ]
    pen.polygon(star, WHITE)


def _write_banner(pen: ImageDraw.ImageDraw, night: NightPicture) -> None:
    centre, full = WIDTH / 2, WIDTH - 2 * MARGIN
    write(pen, (MARGIN, 58), night.heading.upper(), 36, WHITE, max_width=340)
    write(pen, (WIDTH - MARGIN, 58), _drawable(night.server), 30, GREY, "rs", max_width=340)
    write(pen, (centre, 268), night.title.upper(), 32, GOLD, "ms", max_width=full)
    names = [*map(_name, night.champions)]
    if len(names) > _NAMES_IN_BANNER:
        names[_NAMES_IN_BANNER - 1 :] = [f"+{len(names) - _NAMES_IN_BANNER + 1}"]
    if len(names) <= _NAMES_PER_LINE:
        write(pen, (centre, 352), " · ".join(names), 92 - 12 * (len(names) - 1), WHITE, "ms", full)
    else:
        half = ceil(len(names) / 2)
        for baseline, line in ((318, names[:half]), (366, names[half:])):
            write(pen, (centre, baseline), " · ".join(line), 46, WHITE, "ms", max_width=full)
    write(pen, (centre, 408), night.summary, 28, GREY, "ms", max_width=full)


def _draw_standings(pen: ImageDraw.ImageDraw, rows: Sequence[Row], top: int, columns: int) -> None:
    width, most = _column_width(columns), max(row.points for row in rows)
    for index, (rank, name, points) in enumerate(rows):
        column, line = divmod(index, ceil(len(rows) / columns))
        left, upper = MARGIN + column * (width + GAP), top + line * _ROW
        lower, middle = upper + _ROW - 8, upper + (_ROW - 8) / 2
        pen.rounded_rectangle((left, upper, left + width, lower), 12, PANEL)
        if points:
            pen.rounded_rectangle(
                (left, upper, left + max(56, width * points / most), lower), 12, _BAR
            )
        medal = _MEDALS.get(rank) if points else None
        if medal:
            pen.rounded_rectangle((left, upper, left + 52, lower), 12, medal)
        write(pen, (left + 26, middle), str(rank), 30, TABLE if medal else GREY, "mm")
        write(pen, (left + 66, middle), _name(name), 34, WHITE, "lm", max_width=width - 140)
        write(pen, (left + width - 16, middle), str(points), 36, medal or GREY, "rm")


def _draw_awards(pen: ImageDraw.ImageDraw, awards: Sequence[AwardTile], top: int) -> None:
    for index, (title, names, detail) in enumerate(awards):
        line, column = divmod(index, 2)
        width = _column_width(min(2, len(awards) - 2 * line))
        left, upper = MARGIN + column * (width + GAP), top + line * (_TILE + GAP)
        accent: Colour = _ACCENTS[index % len(_ACCENTS)]
        pen.rounded_rectangle((left, upper, left + width, upper + _TILE), 14, PANEL)
        pen.rounded_rectangle((left, upper + 18, left + 6, upper + _TILE - 18), 3, accent)
        x, room = left + 24, width - 44
        write(pen, (x, upper + 40), title.upper(), 26, accent, max_width=room)
        write(pen, (x, upper + 88), " & ".join(map(_name, names)), 44, WHITE, max_width=room)
        lines = wrap(
            detail, max(_DETAIL_LENGTH, len(detail) // 2 + 4), max_lines=2, placeholder="…"
        )
        for number, text in enumerate(lines if can_draw(detail) else ()):
            write(pen, (x, upper + 126 + 32 * number), text, 29, GREY, max_width=room)


def _column_width(columns: int) -> float:
    return (WIDTH - 2 * MARGIN + GAP) / columns - GAP


def _name(name: str) -> str:
    return _drawable(name) or _UNDRAWABLE


def _drawable(name: str) -> str:
    """A name in plain letters and without its emoji, or nothing if the font lacks its letters."""
    name = normalize("NFKC", name)
    if not all(can_draw(letter) for letter in name if letter.isalnum()):
        return ""
    return " ".join("".join(filter(can_draw, name)).split())
