"""Boils a clue or a definition down to the words that carry its meaning."""

from games.taboo.grammar import grammar
from games.wordforms import fold, words
from players.local.lookup import Lookup

# The words that frame a clue, and say nothing of its subject.
_FILLER = {
    "en": """
        s t don doesn isn etc eg e g thing things kind sort type like think usually often especially
        typically very used use uses also such one ones word words another other called
    """,
    "it": "cosa tipo specie pensa pensate qualcosa qualcuno spesso molto usa serve parola altro",
}
_FILLERS = {language: frozenset(text.split()) for language, text in _FILLER.items()}


def is_content(word: str, language: str) -> bool:
    key = fold(word)
    return key not in grammar(language).function_words and key not in _FILLERS[language]


def content_words(text: str, language: str) -> list[str]:
    return [word for word in words(text.lower()) if is_content(word, language)]


def content_rows(text: str, lookup: Lookup, language: str) -> list[int]:
    """The table's rows for the content words that it knows, each once."""
    rows = map(lookup.row, content_words(text, language))
    return list(dict.fromkeys(row for row in rows if row is not None))
