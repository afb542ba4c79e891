"""How each bot words its guesses."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from random import Random

from players.local import LANGUAGES


@dataclass(frozen=True)
class Personality:
    """How one Taboo bot sounds, and how quickly it answers."""

    name: str
    """Its list of phrasings in the `talk_*.toml` files."""
    manner: str
    tempo: float
    """The factor by which its waits are multiplied."""

    @property
    def voice(self) -> str:
        """The bot's character, as it is described to a language model."""
        return f"{self.name}: {self.manner}"


THOUGHTFUL = Personality("thoughtful", "you weigh every clue", 1.15)
FRIENDLY = Personality("friendly", "you cheer the cluer on", 1.0)
SARCASTIC = Personality("sarcastic", "dry, but never unkind", 1.05)
COMPETITIVE = Personality("competitive", "you blurt it out to be first", 0.85)
DREAMY = Personality("dreamy", "clues put pictures in your head", 1.1)
NERDY = Personality("nerdy", "you love facts and evidence", 0.95)
_BY_NAME = {
    **dict.fromkeys(("Hoot", "Quill"), THOUGHTFUL),
    **dict.fromkeys(("Bao", "Pip"), FRIENDLY),
    **dict.fromkeys(("Moss", "Vesper"), SARCASTIC),
    **dict.fromkeys(("Rory", "Blaze"), COMPETITIVE),
    **dict.fromkeys(("Fable", "Inky"), DREAMY),
    **dict.fromkeys(("Mango", "Finn"), NERDY),
}


def personality(bot_name: str) -> Personality:
    return _BY_NAME.get(bot_name, FRIENDLY)


def manner(bot_name: str, language: str, rng: Random) -> str:
    ways = _talk(language)[personality(bot_name).name] if language in LANGUAGES else ["{}?"]
    return rng.choice(ways)


def plea(guess: str, language: str) -> str:
    """How any bot puts a guess when it has no idea, with {} for the guess."""
    return Random(guess).choice(_talk(language)["pleas"])


def guess_reason(chance: float, rival: str, language: str) -> str:
    """The built-in AI's reason for a guess: how sure it is, and what else it thought of."""
    ways = _talk(language)["sure" if chance >= 0.5 else "torn" if chance >= 0.15 else "unsure"]
    return Random(rival).choice(ways).format(f"“{rival}”")


@cache
def _talk(language: str) -> dict[str, list[str]]:
    path = files(__package__).joinpath("data", f"talk_{language}.toml")
    return tomllib.loads(path.read_text(encoding="utf-8"))
