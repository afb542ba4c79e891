"""How two words or phrases are related."""

from collections.abc import Mapping
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from games.wordforms.lexicon import Distance, lexicon
from games.wordforms.text import fold, is_unspaced, squash, words

_FUNCTION_WORDS = {
    "en": """
        a an the and or but of to in on at by for from with as is it its be no not up down out off
        over under after back any some every there here one self s t d ll re ve m
        anti auto extra infra inter micro mini mono neo para peri pro retro semi sub super ultra
    """,
    "it": """
        il lo la i gli le un uno una e o di a da in con su per tra fra del dello della dei degli
        delle al allo alla ai agli alle dal dalla nel nella sul sulla l d dell all dall nell sull
        sotto sopra contro dopo fuori super micro tele
    """,
}
_FUNCTION_SETS = {code: frozenset(text.split()) for code, text in _FUNCTION_WORDS.items()}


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
    kinship: Kinship
    through: str  # the folded word that both are built on


class _Reading(NamedTuple):
    key: str
    sources: Mapping[str, Distance]
    is_unspaced: bool


def is_function_word(word: str, language: str) -> bool:
    """Whether a word is grammar, such as "of" or "up", or a bare prefix."""
    return fold(word) in _FUNCTION_SETS.get(lexicon(language).language, ())


@lru_cache(maxsize=4096)
def _read(text: str, language: str) -> _Reading:
    known = lexicon(language)
    key, pieces = squash(text) or fold(text), words(text)  # a card may be all emoji
    if len(pieces) == 1:
        return _Reading(key, known.sources(pieces[0]), is_unspaced(key))
    sources: dict[str, Distance] = {}
    for piece in pieces:
        # The tail of "cat's" is no word, where the X of "X-ray" is.
        if len(piece) == 1 and f"'{fold(piece)}" in fold(text):
            continue
        for source, distance in known.sources(piece).items():
            distance = max(distance, Distance.COMPOUNDED)
            sources[source] = min(distance, sources.get(source, distance))
    if known.knows(key):  # "mi-ce" and "horse shoes" also read as one word
        sources |= known.sources(key)
    return _Reading(key, sources | {key: Distance.SAME}, is_unspaced(key))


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
    """The closest tie between two words or short phrases. Accidental overlap is none."""
    one, other = _read(first, language), _read(second, language)
    if one.key == other.key:
        return Relation(Kinship.SAME, one.key)
    relations = [
        Relation(kinship, source)
        for source in one.sources.keys() & other.sources.keys()
        if (kinship := _kinship(one.sources[source], other.sources[source], source, language))
    ]
    if one.is_unspaced and other.is_unspaced and (one.key in other.key or other.key in one.key):
        relations.append(Relation(Kinship.UNCLEAR, min(one.key, other.key, key=len)))
    return min(relations, default=None)
