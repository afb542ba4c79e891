"""The words with which the built-in Taboo players read clues and build their own."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple


class Wording(NamedTuple):
    """One language's fixed words. A `{}` stands for what the cluer fills in."""

    think: list[str]
    """Ways to bring up associations, which take turns."""
    last_joint: str
    kind: str
    synonym: str
    similar: str
    close: str
    narrower: str
    halves: str
    stumped: str
    vague_kinds: str
    """Categories too wide to help."""
    filler: str
    """The words that frame a clue, and say nothing of its subject."""
    conjunctions: str
    joints: str
    """The other words at which a definition can be cut into phrases."""
    head_first: bool
    """Whether a phrase is a kind of its first word, as "sac à dos" is a kind of bag."""
    bookish: dict[str, str]
    """Patterns of dictionary prose, and what a person would say for each."""


@cache
def wording(language: str) -> Wording:
    text = (
        files(__package__).joinpath("data", f"wording_{language}.toml").read_text(encoding="utf-8")
    )
    return Wording(**tomllib.loads(text))
