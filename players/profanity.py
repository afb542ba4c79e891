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


def censor(text: str, language: str, allowed: Iterable[str] = ()) -> str:
    """Blank each offensive word, unless it is in `allowed`, as a server's own cards are."""
    if language not in LANGUAGES:  # An English obscenity may be an everyday word in Swedish.
        return text
    spared = {*map(unmask, words(" ".join(allowed)))}

    def blanked(word: regex.Match[str]) -> str:
        key = unmask(word[0])
        return BLANK if _offensive(language).match(key) and key not in spared else word[0]

    return WORD.sub(blanked, text)


def is_offensive(text: str, language: str) -> bool:
    return censor(text, language) != text


@cache
def _offensive(language: str) -> re.Pattern[str]:
    """Every language borrows the English list. Its own marks with "!" what is harmless in it."""
    paths = (files(__package__).joinpath("offensive", f"{code}.txt") for code in {"en", language})
    entries = [entry for path in paths for entry in path.read_text(encoding="utf-8").split()]
    harmless = "|".join(translate(entry[1:]) for entry in entries if entry.startswith("!"))
    offensive = "|".join(translate(entry) for entry in entries if not entry.startswith("!"))
    return re.compile(f"(?!{harmless or '$'})(?:{offensive})")
