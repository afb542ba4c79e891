"""Cards, and the built-in decks."""

from enum import StrEnum
from functools import cache
from importlib.resources import files

import regex

from games.core import Refused
from games.packs import PACK_TITLES
from games.seats import Record
from games.wordforms import squash
from translations import Text

TABOO_WORDS = 5
HINTS_IN_A_RUN = 3
MAX_TARGET = 40
_TARGET = regex.compile(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u200c '’.&-]*")
_NOTE = regex.compile(r"(?s)(.*\w.*?)\s*[(\[（](.*)[)\]）]\s*")


class Difficulty(StrEnum):
    """How hard a card is to describe."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Card(Record):
    """A target, and the words that its cluer may not say."""

    target: str
    taboo: tuple[str, ...]
    hints: tuple[str, ...] = ()
    """Clues for the built-in cluer, in runs that each go from oblique to nearly giving it away."""
    category: str = ""
    difficulty: Difficulty = Difficulty.MEDIUM

    @property
    def runs(self) -> list[tuple[str, ...]]:
        starts = range(0, len(self.hints), HINTS_IN_A_RUN)
        return [self.hints[start : start + HINTS_IN_A_RUN] for start in starts]


@cache
def load_deck(language: str) -> tuple[Card, ...]:
    """A deck is a folder with a file for each category, and a card on each line."""
    if language not in PACK_TITLES:
        raise Refused(
            Text(
                "There is no deck called {name}. Choose from: {names}.",
                name=language,
                names=", ".join(PACK_TITLES),
            )
        )
    folder = files(__package__) / "decks" / language
    return tuple(
        _parse(line, file.name.removesuffix(".txt"))
        for file in sorted(folder.iterdir(), key=lambda file: file.name)
        for line in file.read_text(encoding="utf-8").splitlines()
    )


def categories() -> list[str]:
    decks = (files(__package__) / "decks").iterdir()
    return sorted({file.name.removesuffix(".txt") for deck in decks for file in deck.iterdir()})


def built_in_card(target: str, language: str) -> Card | None:
    deck, key = load_deck(language) if language in PACK_TITLES else (), squash(target)
    return next((card for card in deck if squash(card.target) == key), None)


def parse_target(text: str) -> str:
    """Read the word that a person wants a card for."""
    target = " ".join(text.lower().split())
    if len(target) > MAX_TARGET or not _TARGET.fullmatch(target):
        raise Refused(
            Text(
                "A card is for a word or a short phrase of up to {limit} characters.",
                limit=MAX_TARGET,
            )
        )
    return target


def split_note(entry: str) -> tuple[str, str]:
    """An entry such as "Mercury (planet)" as its name and its note. The note may be empty."""
    match = _NOTE.fullmatch(entry)
    return (match[1], match[2]) if match else (entry, "")


def _parse(line: str, category: str) -> Card:
    target, difficulty, taboo, *hints = line.split(" | ")
    return Card(
        target=target,
        taboo=tuple(taboo.split(", ")),
        hints=tuple(hints),
        category=category,
        difficulty=Difficulty(difficulty),
    )
