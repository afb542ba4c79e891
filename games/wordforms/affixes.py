"""Spelling rules that propose what a word may be built on. A lexicon must confirm each guess."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from games.wordforms.word_rules import word_rules

PRONOUN = "-pronoun"


class AffixReading(NamedTuple):
    """One way to read a word as a base with a prefix or a suffix."""

    base: str
    affix: str  # "-ness" or "un-"
    inflects: bool = False


def affix_readings(word: str, language: str) -> Iterator[AffixReading]:
    """Every base that the language's rules allow for a folded word."""
    rules = word_rules(language)
    for endings in (rules.inflections, rules.suffixes):
        for at in range(2, len(word)):
            stem, suffix = word[:at], word[at:]
            for ending in endings.get(suffix, ()):
                for base in _bases(stem, suffix, ending, language):
                    yield AffixReading(base, f"-{suffix}", endings is rules.inflections)
    for pattern, verb in rules.pronouns:
        if pattern.search(word):
            yield AffixReading(pattern.sub(verb, word), PRONOUN, inflects=True)
    for prefix in rules.prefixes:
        if word.startswith(prefix) and len(word) > len(prefix) + 2:
            yield AffixReading(word.removeprefix(prefix), f"{prefix}-")


def _bases(stem: str, suffix: str, ending: str, language: str) -> list[str]:
    if language == "en" and not ending:
        return [*_english_spellings(stem, suffix)]
    stems = [stem, *(pattern.sub(new, stem) for pattern, new in word_rules(language).stems)]
    return [each + ending for each in dict.fromkeys(stems)]


def _english_spellings(stem: str, suffix: str) -> Iterator[str]:
    """Undo what a suffix does to its base: a dropped e, a doubled consonant, y turned to i."""
    if stem.endswith("i") and suffix != "s":
        yield stem[:-1] + "y"
    if suffix[0] not in "aeiouy":
        yield stem
    elif suffix == "es":
        if stem.endswith(("s", "x", "z", "ch", "sh", "o")):
            yield stem
    else:
        # CAR would double its r, so "caring" can only come from CARE.
        if not re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]", stem):
            yield stem
        yield stem + "e"
        if stem[-1] == stem[-2] or stem.endswith("ick"):
            yield stem[:-1]
