"""What the categories and difficulties of cards are called."""

from games.taboo.cards import Difficulty
from translations import Text

_NAMES = {
    "animals": Text("Animals", context="Taboo category"),
    "arts": Text("Arts", context="Taboo category"),
    "body": Text("Body", context="Taboo category"),
    "brands": Text("Brands", context="Taboo category"),
    "films": Text("Films", context="Taboo category"),
    "food": Text("Food", context="Taboo category"),
    "games": Text("Games", context="Taboo category"),
    "home": Text("Home", context="Taboo category"),
    "ideas": Text("Ideas", context="Taboo category"),
    "internet": Text("Internet", context="Taboo category"),
    "music": Text("Music", context="Taboo category"),
    "nature": Text("Nature", context="Taboo category"),
    "people": Text("People", context="Taboo category"),
    "places": Text("Places", context="Taboo category"),
    "science": Text("Science", context="Taboo category"),
    "sports": Text("Sports", context="Taboo category"),
    "travel": Text("Travel", context="Taboo category"),
    Difficulty.EASY: Text("Easy", context="Taboo cards"),
    Difficulty.MEDIUM: Text("Medium", context="Taboo cards"),
    Difficulty.HARD: Text("Hard", context="Taboo cards"),
}


def kind_name(kind: str) -> str:
    """A category that only a new deck has goes by the name of its file."""
    return str(_NAMES.get(kind, kind.title()))
