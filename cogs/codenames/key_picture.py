"""The key as a picture. Every card shows a shape and a name as well as a colour.

Tiles and rows are cached, so a guess draws one tile and compresses one row.
"""

from collections.abc import Mapping, Set
from functools import cache, lru_cache
from textwrap import wrap

from PIL import Image, ImageDraw, ImageFont

from bot.banded_png import Band, join
from bot.fonts import bold
from cogs.codenames.word_layout import Rows
from games.codenames.setup import CardKind
from translations import Text

TILE_HEIGHT, GAP = 78, 6
_FONT_SIZE, _TEXT_HEIGHT = 36, 51
_WIDTH = 786
_SHADES = 16
_LONGEST_UNBROKEN = 14
_BACKGROUND = (30, 31, 34)
_PAPER_AND_INK = {
    CardKind.RED: ((204, 42, 52), (255, 255, 255)),
    CardKind.BLUE: ((36, 98, 214), (255, 255, 255)),
    CardKind.AGENT: ((22, 128, 72), (255, 255, 255)),
    CardKind.BYSTANDER: ((228, 216, 190), (66, 56, 40)),
    CardKind.ASSASSIN: ((0, 0, 0), (255, 221, 64)),
    None: ((44, 46, 51), (128, 132, 142)),
}
_NAMES = {
    CardKind.RED: Text("RED", context="a card in the key's picture: keep it short"),
    CardKind.BLUE: Text("BLUE", context="a card in the key's picture: keep it short"),
    CardKind.AGENT: Text("AGENT", context="a card in the key's picture: keep it short"),
    CardKind.BYSTANDER: Text("BYSTANDER", context="a card in the key's picture: keep it short"),
    CardKind.ASSASSIN: Text("ASSASSIN", context="a card in the key's picture: keep it short"),
}
_STYLES = list(_PAPER_AND_INK)
_PALETTE = bytes(
    round(paper + (ink - paper) * shade / (_SHADES - 1))
    for colours in _PAPER_AND_INK.values()
    for shade in range(_SHADES)
    for paper, ink in zip(*colours, strict=True)
) + bytes(_BACKGROUND)
_BACKGROUND_INDEX = len(_STYLES) * _SHADES


def draw_key(rows: Rows, key: Mapping[str, CardKind], covered: Set[str]) -> bytes:
    """The key, with its words where they are on a phone's board."""
    names = {card: str(name) for card, name in _NAMES.items()}
    cards = (
        tuple((word.upper(), key[word], names[key[word]], word in covered) for word in row)
        for row in rows
    )
    return join([_top_edge(), *map(_row, cards)], _PALETTE)


@cache
def _top_edge() -> Band:
    return Band.of(Image.new("L", (_WIDTH, GAP), _BACKGROUND_INDEX))


@lru_cache(maxsize=3072)
def _row(cards: tuple[tuple[str, CardKind, str, bool], ...]) -> Band:
    row = Image.new("L", (_WIDTH, TILE_HEIGHT + GAP), _BACKGROUND_INDEX)
    step = (_WIDTH - GAP) // len(cards)
    for column, card in enumerate(cards):
        row.paste(_tile(*card, step - GAP), (GAP + column * step, 0))
    return Band.of(row)


@lru_cache(maxsize=256)
def _tile(word: str, card: CardKind, name: str, covered: bool, width: int) -> Image.Image:
    lettering, strikes = _lettering(word, card, name, width)
    ink = lettering.copy()
    pen = ImageDraw.Draw(ink)
    for strike in strikes if covered else ():
        pen.line(strike, fill=255, width=3)
    if card is CardKind.ASSASSIN and not covered:
        pen.rounded_rectangle((0, 0, width - 1, TILE_HEIGHT - 1), 10, outline=255, width=4)
    shades = _shades(None if covered else card)
    tile = Image.frombytes("L", ink.size, ink.tobytes().translate(shades))
    tile.paste(_BACKGROUND_INDEX, mask=_corners(width))
    return tile


@lru_cache(maxsize=256)
def _lettering(
    word: str, card: CardKind, name: str, width: int
) -> tuple[Image.Image, list[tuple[float, ...]]]:
    """A card's badge and word, and the lines that would strike the word out."""
    ink, middle, strikes = _badge(card, name, width).copy(), width // 2, list[tuple[float, ...]]()
    lines, font = _fit(word, width)
    for number, line in enumerate(lines):
        height = _TEXT_HEIGHT + (number - (len(lines) - 1) / 2) * font.size
        ImageDraw.Draw(ink).text((middle, height), line, fill=255, font=font, anchor="mm")
        reach = font.getlength(line) / 2 + 4
        strikes.append((middle - reach, height, middle + reach, height))
    return ink, strikes


@cache
def _shades(style: CardKind | None) -> bytes:
    """For each amount of ink, its position in the palette."""
    return bytes(_STYLES.index(style) * _SHADES + level * _SHADES // 256 for level in range(256))


def _fit(word: str, tile_width: int) -> tuple[list[str], ImageFont.FreeTypeFont]:
    """The largest type in which a word or phrase fits, on up to three lines."""

    def size(lines: list[str]) -> int:
        widest = max(bold(_FONT_SIZE).getlength(line) for line in lines) or 1
        fitting = int(_FONT_SIZE * (tile_width - 14) / widest)
        return max(1, min(_FONT_SIZE, fitting, _TEXT_HEIGHT // len(lines)))

    # A single word is broken only when it would otherwise be too small to read.
    widths = range(len(word), 0, -1) if " " in word or len(word) > _LONGEST_UNBROKEN else ()
    ways = (wrap(word, width, break_long_words=width >= _LONGEST_UNBROKEN) for width in widths)
    lines = max((way for way in ways if len(way) <= 3), key=size, default=[word])
    return lines, bold(size(lines))


@cache
def _badge(card: CardKind, name: str, width: int) -> Image.Image:
    badge = Image.new("L", (width, TILE_HEIGHT))
    pen = ImageDraw.Draw(badge)
    left, top, right, bottom = box = (11, 11, 25, 25)
    if card is CardKind.RED:
        pen.rectangle(box, fill=255)
    elif card is CardKind.BLUE:
        pen.ellipse(box, fill=255)
    elif card is CardKind.AGENT:
        pen.regular_polygon((18, 18, 10), 4, rotation=45, fill=255)
    elif card is CardKind.ASSASSIN:
        pen.line(box, fill=255, width=4)
        pen.line((left, bottom, right, top), fill=255, width=4)
    else:
        pen.line((left, 18, right, 18), fill=255, width=3)
    size = min(16, int(16 * (width - right - 12) / bold(16).getlength(name)))
    pen.text((right + 7, 18), name, fill=255, font=bold(size), anchor="lm")
    return badge


@cache
def _corners(width: int) -> Image.Image:
    mask = Image.new("1", (width, TILE_HEIGHT), 1)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, width - 1, TILE_HEIGHT - 1), 10, fill=0)
    return mask
