"""Keeps slurs and obscenities out of what a model says. Words such as "breast" or "gay" stay."""

import re
from collections.abc import Iterable
from fnmatch import translate
from functools import cache
from importlib.resources import files

import regex

from games.wordforms import unmask, words
from games.wordforms.text import WORD
from players.local import LANGUAGES

BLANK = "[…]"
"""Replaces an offensive word. It is no longer than any, so a text stays within its limit."""
OBJECTION = "It is not family-friendly."
_ORDINARY_IN = {"it": {"arse"}}


def censor(text: str, language: str, allowed: Iterable[str] = ()) -> str:
    """Blank each offensive word, unless it is in `allowed`, as a server's own cards are."""
    if language not in LANGUAGES:  # A listed word is harmless in Spanish, French or Swedish.
        return text
    spared = {*map(unmask, words(" ".join(allowed))), *_ORDINARY_IN.get(language, ())}

    def blanked(word: regex.Match[str]) -> str:
        key = unmask(word[0])
        return BLANK if _offensive().match(key) and key not in spared else word[0]

    return WORD.sub(blanked, text)


def is_offensive(text: str, language: str) -> bool:
    return censor(text, language) != text


@cache
def _offensive() -> re.Pattern[str]:
    entries = files(__package__).joinpath("offensive.txt").read_text(encoding="utf-8").split()
    return re.compile("|".join(map(translate, entries)))
