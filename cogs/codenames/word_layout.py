"""Arranges a board's words in rows that fit a phone.

Buttons size to their text, and a row that is too wide wraps. A message has room for only seven
rows of words, so a row of long words is planned as two lines, and a phone breaks it there.
"""

from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple
from unicodedata import east_asian_width

from bot.fonts import bold

Rows = tuple[tuple[str, ...], ...]


class WordLayout(NamedTuple):
    """The same words in the same order, as they are sent and as a phone breaks them."""

    rows: Rows
    lines: Rows


# These are in pixels. Discord promises none of them, so the line is that of a small phone, 360
# wide: a row that is a little too full costs a whole line.
_LINE_WIDTH, _BUTTON_PADDING, _GAP, _FONT_SIZE = 262, 24, 8, 14
_FONT_STRETCH = 1.08
"""How much wider a button's letters are than those of the font that measures them."""
_MEASURED_AT = 100

# Each plan gives the words on each line of each row. They take from 7 to 13 lines on a phone.
_PLANS: tuple[tuple[tuple[int, ...], ...], ...] = (
    ((4,), (3,), (4,), (3,), (4,), (3,), (4,)),
    ((3, 2), (3,), (4,), (3,), (4,), (3,), (3,)),
    ((3, 2),) * 2 + ((3,),) * 5,
    ((3, 2),) * 5,
    ((2, 2),) * 4 + ((3,),) * 3,
    ((2, 2),) * 5 + ((3,), (2,)),
    ((2, 2),) * 6 + ((1,),),
)


@lru_cache(maxsize=2048)
def lay_out(words: tuple[str, ...]) -> WordLayout:
    """Follow the shortest plan that fits. The result depends on the words alone, never the key."""
    widths = {word: button_width(word) + _GAP for word in words}
    for plan in _PLANS:
        lines = _share_out(widths, [size for row in plan for size in row])
        if all(sum(map(widths.__getitem__, line)) <= _LINE_WIDTH + _GAP for line in lines):
            break
    ordered = tuple(tuple(sorted(line, key=words.index)) for line in lines)
    remaining = chain.from_iterable(ordered)
    return WordLayout(tuple(tuple(islice(remaining, sum(row))) for row in plan), ordered)


def button_width(word: str) -> float:
    label = word.upper()
    narrow = "".join(letter for letter in label if east_asian_width(letter) not in ("W", "F"))
    in_ems = bold(_MEASURED_AT).getlength(narrow) / _MEASURED_AT * _FONT_STRETCH
    return (in_ems + len(label) - len(narrow)) * _FONT_SIZE + _BUTTON_PADDING


def _share_out(widths: dict[str, float], sizes: list[int]) -> list[list[str]]:
    """Fill lines of these sizes evenly: the widest word goes where each place has most room."""
    lines: list[list[str]] = [[] for _ in sizes]
    room = [float(_LINE_WIDTH + _GAP)] * len(sizes)
    for word in sorted(widths, key=widths.__getitem__, reverse=True):
        places = {index: size - len(lines[index]) for index, size in enumerate(sizes)}
        shares = {index: room[index] / free for index, free in places.items() if free}
        roomiest = max(shares, key=shares.__getitem__)
        lines[roomiest].append(word)
        room[roomiest] -= widths[word]
    return lines
