"""A language's `talk_*.toml`: what built-in bots say, and the cues by which bots read people."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def talk_file(language: str) -> Mapping[str, Any]:
    """A language that has no file gets the English one."""
    folder = files(__package__).joinpath("data")
    own = (file for file in folder.iterdir() if file.name == f"talk_{language}.toml")
    return tomllib.loads(next(own, folder.joinpath("talk_en.toml")).read_text(encoding="utf-8"))
