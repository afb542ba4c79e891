"""Which words are forms or parts of one another. docs/clue-rules.md explains the data."""

from games.wordforms.function_words import function_words
from games.wordforms.lexicon import Lexicon, lexicon
from games.wordforms.numbers import number_words
from games.wordforms.relations import Kinship, Relation, is_function_word, relate
from games.wordforms.table import word_table
from games.wordforms.text import fold, squash, unmask, words

__all__ = [
    "Kinship",
    "Lexicon",
    "Relation",
    "fold",
    "is_function_word",
    "lexicon",
    "preload",
    "relate",
    "squash",
    "unmask",
    "words",
]


def preload(language: str) -> None:
    """Load a language's data, which blocks for a moment, so that later calls are quick."""
    known = lexicon(language)
    known.names_an_action("")
    function_words(known.language)
    number_words(1, known.language)
    word_table("en-sounds" if known.language == "en" else "accents")
