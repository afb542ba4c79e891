"""The everyday English words that a recogniser could take for a given one."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extract

from bot.voice.dictionary import entries
from games.wordforms import fold, lexicon


class SoundAlikes(NamedTuple):
    """The other words or phrases that sound like a text."""

    same: tuple[str, ...]
    """Its homophones."""
    rivals: tuple[str, ...]
    """Those that are one sound away from it, and are no form of it."""


@lru_cache(maxsize=256)
def sound_alikes(text: str) -> SoundAlikes:
    """What a text could be misheard as.

    In a phrase, one word is changed at a time, and a result that nobody says, such as "rain
    freeze", is no rival.
    """
    words = re.findall(r"[\w']+", fold(text))
    changed = [
        (" ".join([*words[:at], other, *words[at + 1 :]]), apart)
        for at, word in enumerate(words)
        for other, apart in _neighbours(word)
    ]
    same = (it for it, apart in changed if not apart)
    rivals = (it for it, apart in changed if apart and (len(words) == 1 or lexicon("en").lists(it)))
    return SoundAlikes(tuple(same), tuple(rivals))


def is_form_of(word: str, other: str) -> bool:
    """Whether two words are the same, or inflections of the same one."""
    known = lexicon("en")
    return not {word, *known.lemmas(word)}.isdisjoint({other, *known.lemmas(other)})


@cache
def pronunciations() -> dict[str, str]:
    """Each word with one character for each sound, so that it can be compared as text."""
    unstressed = str.maketrans("", "", "012")
    sounds = sorted(set(" ".join(entries().values()).translate(unstressed).split()))
    letters = {sound: chr(ord("A") + at) for at, sound in enumerate(sounds)}
    return {
        word: "".join(map(letters.__getitem__, said.translate(unstressed).split()))
        for word, said in entries().items()
    }


def _neighbours(word: str) -> list[tuple[str, int]]:
    """The everyday words within one sound of this one, with their distance from it."""
    listed = pronunciations()
    if word not in listed:
        return []
    found = extract(listed[word], listed, scorer=Levenshtein.distance, score_cutoff=1, limit=None)
    return [
        (other, int(apart))
        for _, apart, other in found
        if lexicon("en").is_everyday(other) and not is_form_of(word, other)
    ]
