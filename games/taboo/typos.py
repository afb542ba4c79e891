"""Whether something that was typed is a slip for a word."""

import regex
from rapidfuzz.distance import OSA

from games.taboo.grammar import grammar
from games.wordforms import Lexicon, squash, words

LONG_WORD = 6
"""From this many letters on, one slip is forgiven."""
VERY_LONG_WORD = 10
"""From this many letters on, two slips are forgiven."""
CONSONANTS_SUFFICE = 8
"""From this many letters on, a word is recognised by its consonants."""
_REPEATS = regex.compile(r"(.)\1+")
_INNER_VOWELS = regex.compile(r"\B[aeiou]\B")
_STRETCHED = regex.compile(r"(.)\1\1")


def is_typo(said: str, meant: str, known: Lexicon) -> bool:
    """Whether something that is no real word is a slip for `meant`."""
    typed, key = squash(said), squash(meant)
    if _STRETCHED.search(typed) and _by_sound(typed) == _by_sound(key):
        is_near = True
    # Without a table of its words, a language's typos cannot be told from its rarer words.
    elif len(key) < LONG_WORD or not known.has_table:
        return False
    else:
        slips = 2 if len(key) >= VERY_LONG_WORD else 1
        # Another first letter makes a rhyme, not a slip.
        is_slip = typed[:1] == key[0] and OSA.distance(typed, key) <= slips
        is_near = is_slip or _by_sound(typed) == _by_sound(key)
    return is_near and typed.isalpha() and not _is_real(said, key, known)


def _is_real(text: str, meant: str, known: Lexicon) -> bool:
    typed = squash(text)
    # The table lists frequent typos too, such as "resturant". Those keep the word's consonants.
    is_alike = (
        grammar(known.language).vague_vowels
        and len(meant) >= CONSONANTS_SUFFICE
        and _consonants(typed) == _consonants(meant)
    )
    is_known = known.vouches_for if is_alike else known.knows
    pieces = words(text)
    return is_known(typed) or (len(pieces) > 1 and all(map(known.knows, pieces)))


def _consonants(key: str) -> str:
    return _by_sound(_INNER_VOWELS.sub("", key))


def _by_sound(key: str) -> str:
    return _REPEATS.sub(r"\1", key.replace("ph", "f"))
