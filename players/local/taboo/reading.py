"""Boils a clue or a definition down to the words that carry its meaning."""

from functools import cache

from games.taboo.grammar import grammar
from games.wordforms import fold, words
from players.local.lookup import Lookup
from players.local.taboo.wording import wording


def is_content(word: str, language: str) -> bool:
    key = fold(word)
    return key not in grammar(language).function_words and key not in _filler(language)


def content_words(text: str, language: str) -> list[str]:
    return [word for word in words(text.lower()) if is_content(word, language)]


def content_rows(text: str, lookup: Lookup, language: str) -> list[int]:
    """The table's rows for the content words that it knows, each once."""
    rows = map(lookup.row, content_words(text, language))
    return list(dict.fromkeys(row for row in rows if row is not None))


@cache
def _filler(language: str) -> frozenset[str]:
    return frozenset(fold(wording(language).filler).split())
