"""Word frequencies and lemmas, and the form in which a language proposes a word's reading."""

from math import log10
from typing import NamedTuple

from simplemma.strategies.dictionaries import DefaultDictionaryFactory
from wordfreq import get_frequency_dict

from games.wordforms import fold
from games.wordforms.table import Link

CERTAIN = 9  # the support of a sure inflection
ACCEPTED = 1  # the support at which a reading is believed
PLAUSIBLE = 0.9  # and at which it is kept as unclear


class ProposedLinks(NamedTuple):
    """One reading of a word, and how strongly the sources support it."""

    support: float
    links: tuple[Link, ...]


def frequencies(language: str, least: float) -> dict[str, float]:
    """The Zipf frequency (3 is once in a million words) of each folded word."""
    zipf: dict[str, float] = {}
    for word, share in get_frequency_dict(language).items():
        key, value = fold(word), round(log10(share) + 9, 2)
        if value >= least and key.isalpha() and key.isascii():
            zipf[key] = max(value, zipf.get(key, 0))
    return zipf


def lemmatiser_pairs(language: str, *, capitals: bool = False) -> dict[str, str]:
    """The lemmatiser's lemma for each form in lower case, or each with a capital, folded."""
    pairs = DefaultDictionaryFactory().get_dictionary(language).items()
    # An unaccented spelling comes last, to win over an accented one with the same key.
    ordered = sorted(pairs, key=lambda pair: pair[0].isascii())
    return {
        fold(form): fold(lemma)
        for form, lemma in ordered
        if form.islower() != capitals and form.isalpha() and lemma.isalpha()
    }
