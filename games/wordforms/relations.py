"""How two words or phrases are related."""

from collections.abc import Mapping
from enum import IntEnum
from functools import lru_cache, partial
from typing import NamedTuple

from games.wordforms.function_words import function_words
from games.wordforms.lexicon import Distance, lexicon
from games.wordforms.text import fold, is_unspaced, lower, squash, words


class Kinship(IntEnum):
    """What a first word is to a second, closest first."""

    SAME = 0  # Ice-cream, ICE CREAM
    INFLECTION = 1  # mice, MOUSE
    DERIVATION = 2  # pay, PAYMENT
    PART = 3  # shoes, HORSESHOE; cream, ICE CREAM
    HOLDS = 4  # snowman, SNOW
    SHARES = 5  # snowshoe, HORSESHOE
    UNCLEAR = 6  # understand, STAND


class Relation(NamedTuple):
    """How two words are related, and through which word."""

    kinship: Kinship
    through: str  # the folded word that both are built on


class _Reading(NamedTuple):
    text: str
    key: str
    sources: Mapping[str, Distance]
    is_unspaced: bool


def is_function_word(word: str, language: str) -> bool:
    """Whether a word is grammar, such as "of" or "up", or a bare prefix."""
    return not function_words(lexicon(language).language).isdisjoint((lower(word), fold(word)))


@lru_cache(maxsize=4096)
def _read(text: str, language: str) -> _Reading:
    known = lexicon(language)
    text = known.standard(text)
    key, pieces = squash(text) or fold(text), words(text)  # A card may be all emoji.
    if len(pieces) == 1:
        return _Reading(text, key, known.sources(pieces[0]), is_unspaced(key))
    sources: dict[str, Distance] = {}
    for piece in pieces:
        # The S of "cat's" is not a word, but the X of "X-ray" is.
        if len(piece) == 1 and f"'{fold(piece)}" in fold(text):
            continue
        for source, distance in known.sources(piece).items():
            distance = max(distance, Distance.COMPOUNDED)
            sources[source] = min(distance, sources.get(source, distance))
    if known.knows(key):  # "mi-ce" and "horse shoes" also read as one word
        sources |= known.sources(key)
    return _Reading(text, key, sources | {key: Distance.SAME}, is_unspaced(key))


def _kinship(first: Distance, second: Distance, source: str, language: str) -> Kinship | None:
    near, far = sorted((first, second))
    if near is Distance.HOMOGRAPH:
        return None  # ROSE bars "rises", but not "sunrise"
    if far <= Distance.HOMOGRAPH:
        return Kinship.INFLECTION
    if far is Distance.DERIVED:
        return Kinship.DERIVATION
    # UP bars "breakup", but neither "upper" nor "upload" is kin to BREAKUP.
    if near is not Distance.SAME and is_function_word(source, language):
        return None
    if far is Distance.UNCLEAR:
        return Kinship.UNCLEAR if near <= Distance.INFLECTED else None
    if near >= Distance.DERIVED:
        return Kinship.SHARES
    return Kinship.PART if first < second else Kinship.HOLDS


def relate(first: str, second: str, language: str) -> Relation | None:
    """The closest relation between two words or short phrases. Accidental overlap gives None."""
    one, other = _read(first, language), _read(second, language)
    differ = partial(lexicon(language).differ_by_accent, one.text, other.text)
    if one.key == other.key and not differ(one.key):
        return Relation(Kinship.SAME, one.key)
    shared = one.sources.keys() & other.sources.keys()
    # Two words that differ by an accent have one entry, so all that they share is by mistake.
    if any(map(differ, shared)):
        return None
    relations = [
        Relation(kinship, source)
        for source in shared
        if (kinship := _kinship(one.sources[source], other.sources[source], source, language))
    ]
    if one.is_unspaced and other.is_unspaced and (one.key in other.key or other.key in one.key):
        relations.append(Relation(Kinship.UNCLEAR, min(one.key, other.key, key=len)))
    return min(relations, default=None)
