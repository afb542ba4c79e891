"""The words of a language that carry grammar and no meaning, such as "of"."""

from functools import cache

from games.wordforms.numbers import number_words
from games.wordforms.text import lower
from games.wordforms.word_rules import word_rules

LONGEST_FUNCTION_WORD = 4
"""Longer stop words are ignored: the lists are made for search engines, and most have meaning."""

# The short nouns, verbs and adjectives that the stop-word lists hold.
_MEANINGFUL = {
    "es": "ayer bajo bien buen dado dar dia dias día días fin gran hoy lado mal modo pais sal ver",
    "fr": "bas beau bien bon cher dire dos gens haut mine mot pur pure rare sein seul voie état",
    "de": "ende gott groß gut gute hoch jahr kurz lang mann neue rund tag tage teil uhr weg zeit",
    "pt": "ano anos boa bom dar dia fim hora lado mal meio mês nome nova novo obra povo ver área",
    "ru": """
        вид вода глаз год года году дело день дом друг душа жена жить идти имя лет лицо люди мать
        мир мира ночь окно отец пол путь рука ряд свет сила стол утро час
    """,
    "pl": "lat pan pana pani prof roku",
    "tr": "hoş iyi ilk",
    "nl": "paar rond vol vrij weer weg",
    "sv": "bra dag god goda hög liv små stor vår",
}
_STOP_LIST_CODES = {"nb": "no", "nn": "no", "hbs": "hr"}


@cache
def function_words(language: str) -> frozenset[str]:
    """The function words of a bare language code, in lower case and with their accents."""
    if own := word_rules(language).function_words:
        return frozenset(own)
    from stopwordsiso import stopwords

    listed = map(lower, stopwords(_STOP_LIST_CODES.get(language, language)))
    short = {word for word in listed if len(word) <= LONGEST_FUNCTION_WORD and word.isalpha()}
    # "One" is left in, because it is the indefinite article of many languages.
    numbers = {word for number in range(2, 21) for word in number_words(number, language)}
    return frozenset(short - numbers - set(_MEANINGFUL.get(language, "").split()))
