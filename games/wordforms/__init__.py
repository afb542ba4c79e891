"""Which words are forms or parts of one another."""

import simplemma

from games.wordforms.text import fold

__all__ = ["fold", "lemma", "preload"]


def lemma(word: str, language: str) -> str:
    """The dictionary form of a word, or the word itself in a language without a lemmatiser."""
    try:
        return fold(simplemma.lemmatize(word, language))
    except ValueError:
        return word


def preload(language: str) -> None:
    """Load a language's data, so that later calls are quick."""
    lemma("a", language)
