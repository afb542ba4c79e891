"""The real words that differ only by an accent, as campana and campaña do.

A dictionary alone cannot tell: it lists "musica" as a form of a rare verb, though nearly everyone
who types it means "música". So a spelling must also be commoner than carelessness would make it.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from statistics import median

from simplemma.strategies.dictionaries import StreamDictionaryFactory
from wordfreq import available_languages, get_frequency_dict

from games.wordforms import fold
from games.wordforms.text import lower

LANGUAGES = "ca cs da de el es fi fr hu is it lt lv nb nl pl pt ro sk sl sv tr vi"
LEAST_SHARE = 3e-7
HEADWORD_MARGIN, FORM_MARGIN = 0.1, 4
"""How common a headword, or another form, must be beside a typical careless spelling."""
FREQUENT = 1e-5
"""A spelling with an accent that is this common is a word, even if the dictionary lacks it."""


def accent_twins() -> Iterator[str]:
    """Each language's code, and "code word" for each real word that has such a twin."""
    for language in sorted(available_languages().keys() & LANGUAGES.split()):
        yield language
        yield from (f"{language} {word}" for word in _twins(language))


def _twins(language: str) -> Iterator[str]:
    # Vietnamese has no lemmatiser, and is hardly ever written without its accents.
    lemmas = {} if language == "vi" else StreamDictionaryFactory().get_dictionary(language)
    families: dict[str, dict[str, float]] = defaultdict(dict)
    for word, share in get_frequency_dict(language).items():
        if share > LEAST_SHARE / 10 and word.isalpha():
            families[fold(word)][lower(word)] = share
    rivals = [family for family in families.values() if len(family) > 1]
    careless = _careless_rates(rivals, lemmas)
    for family in rivals:
        commonest = max(family, key=family.__getitem__)
        # French text has more English "the" than "thé".
        is_foreign = lemmas and commonest.isascii() and not _lemmas_of(commonest, lemmas)
        real = [] if is_foreign else [commonest]
        for word, share in family.items():
            usual = careless.get(_letters_changed(word, commonest), 0) * family[commonest]
            found = _lemmas_of(word, lemmas)
            is_word = found or not lemmas or (share > FREQUENT and commonest == fold(word))
            # The Turkish dictionary lists careless spellings as headwords.
            margin = HEADWORD_MARGIN if word in found and language != "tr" else FORM_MARGIN
            if word != commonest and is_word and share > max(LEAST_SHARE, margin * usual):
                real.append(word)
        yield from real if len(real) > 1 else ()


def _lemmas_of(word: str, lemmas: Mapping[str, str]) -> set[str]:
    return {lower(lemma) for lemma in map(lemmas.get, (word, word.capitalize())) if lemma}


def _letters_changed(word: str, meant: str) -> frozenset[str]:
    return frozenset(meant) - frozenset(word)


def _careless_rates(
    families: list[dict[str, float]], lemmas: Mapping[str, str]
) -> Mapping[frozenset[str], float]:
    """How often people leave out each accented letter, where that spells no word."""
    rates = defaultdict(list)
    for family in families if lemmas else ():
        meant = max(family, key=family.__getitem__)
        plain = fold(meant)
        if plain != meant and plain in family and not _lemmas_of(plain, lemmas):
            rates[_letters_changed(plain, meant)].append(family[plain] / family[meant])
    return {letters: median(found) for letters, found in rates.items()}
