"""Clues that point at words by something other than their meaning."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from games.wordforms import fold

_LETTER = re.compile(r"([a-z])(?:[- ](\w+))?")


class Conventions(NamedTuple):
    """One language's words for such clues."""

    odd: Sequence[str] = ()
    """Clues that lead people to the oddest word on the board."""
    after_initial: Sequence[str] = ()
    """What may follow a letter that is meant as an initial, as in L-WORDS. No accents."""


@cache
def conventions(language: str) -> Conventions:
    """A language with no file has none."""
    file = files(__package__).joinpath("data", f"conventions_{language}.toml")
    return Conventions(**tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {})


def initial(clue: str, language: str) -> str:
    """The first letter that a clue such as C or L-WORDS asks for, or nothing."""
    match = _LETTER.fullmatch(fold(clue).strip())
    return match[1] if match and match[2] in (None, *conventions(language).after_initial) else ""


def meant_by_convention(
    clue: str, board: Sequence[str], known: Sequence[bool], language: str
) -> list[bool]:
    """Whether a clue picks out each word by its first letter, or as one that is not `known`."""
    if letter := initial(clue, language):
        return [fold(word).startswith(letter) for word in board]
    means_odd = clue.lower() in conventions(language).odd
    return [means_odd and not is_known for is_known in known]
