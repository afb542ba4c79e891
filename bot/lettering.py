"""The colours and the lettering that pictures of results share."""

from PIL import ImageDraw

from bot.fonts import bold

Colour = tuple[int, int, int]

TABLE, PANEL = (24, 25, 30), (40, 42, 50)
WHITE, GREY, GOLD = (248, 248, 250), (166, 171, 184), (242, 177, 52)
_OVERHANG = 7


def write(
    pen: ImageDraw.ImageDraw,
    at: tuple[float, float],
    text: str,
    size: int,
    colour: Colour,
    anchor: str = "ls",
    max_width: float = 2000,
) -> None:
    """Text that is too long shrinks by up to a third, and is then cut short."""
    fitting = int(size * max_width / max(bold(size).getlength(text), 1))
    face = bold(max(size * 2 // 3, min(size, fitting)))
    while face.getlength(text) > max_width + _OVERHANG:
        text = f"{text[:-2].rstrip()}…"
    pen.text(at, text, fill=colour, font=face, anchor=anchor)
