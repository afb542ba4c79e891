"""One spelling for the languages that have two scripts, or two ways to write a letter."""

from collections.abc import Callable
from functools import cache


@cache
def script_converter(language: str) -> Callable[[str], str]:
    """A function that writes katakana as hiragana, and traditional Chinese as simplified."""
    # Imported here, so that no other language pays for them.
    if language == "ja":
        from jaconv import kata2hira

        return kata2hira
    if language == "zh":
        from opencc import OpenCC

        convert = OpenCC("t2s").convert
        return lambda text: convert(text.encode(errors="replace").decode())
    return str


LETTER_PAIRS = {
    "de": {"ae": "ä", "oe": "ö", "ue": "ü"},
    "da": {"aa": "å", "oe": "ø"},
    "nb": {"aa": "å", "oe": "ø"},
    "sv": {"aa": "å", "ae": "ä", "oe": "ö"},
}
"""The two letters that people type for one that their keyboard lacks."""
