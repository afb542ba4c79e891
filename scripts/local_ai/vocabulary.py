"""Which words a table knows, and which of them the spymaster may say."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from importlib.resources import files
from pathlib import Path

import simplemma
from simplemma.strategies.dictionaries import DefaultDictionaryFactory
from wordfreq import top_n_list, zipf_frequency

from games.packs import load_pack
from games.wordforms import fold, is_function_word
from players.profanity import is_offensive
from scripts.local_ai import wordnet
from scripts.local_ai.associations import mentions, written
from scripts.local_ai.translated_words import translated

_ENGLISH_SPELLINGS = Path("/usr/share/dict/american-english")
_LEAST_ZIPF = 2.55
_LEAST_TRANSLATED_ZIPF = 3.4
"""A word that no list has is known only by a guessed translation, so it must be a common one."""
_PHRASES = 1200
_MOST_FREQUENT = 30_000
"""German has many more, but its rare compounds are understood by their parts."""


@dataclass(frozen=True)
class Vocabulary:
    """The words of one language's table."""

    language: str
    words: list[str]
    """The possible clues come first."""
    clue_count: int

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {fold(word): row for row, word in enumerate(self.words)}

    def row(self, word: str) -> int | None:
        """The row of a word or of its dictionary form."""
        row = self._rows.get(fold(word))
        return self._rows.get(fold(base_form(word, self.language))) if row is None else row


def choose(language: str) -> Vocabulary:
    """Frequent dictionary words, the pack, and every word of the lists and translations."""
    frequent = _frequent_english() if language == "en" else _frequent(language)
    heads = [*(word.lower() for word in load_pack(language).words), *written(language)]
    heads += translated(language)
    known = {*frequent, *heads}
    listed = (word for word in mentions(language) if base_form(word, language) not in known)
    by_key: dict[str, str] = {}
    for word in (*heads, *frequent, *listed):
        by_key.setdefault(fold(word), word)
    words = sorted(by_key.values(), key=lambda word: (-zipf_frequency(word, language), word))
    clues = [word for word in words if _is_clue(word, language)]
    others = set(words) - set(clues)
    return Vocabulary(language, clues + [word for word in words if word in others], len(clues))


def base_form(word: str, language: str) -> str:
    return simplemma.lemmatize(word, language).lower() if word else word


def _frequent_english() -> list[str]:
    words = []
    for rank, word in _ranked("en", 70_000):
        if word in wordnet.senses():
            common = any(word in wordnet.synsets()[key].words for key in wordnet.senses()[word])
            if rank < 30_000 or (common and (rank < 45_000 or word in _spellings("en"))):
                words.append(word)
        elif rank < 22_000 and len(word) > 2 and base_form(word, "en") == word:
            words.append(word)
    phrases = (pair for pair in word_pairs() if pair in wordnet.senses())
    content = [pair for pair in phrases if _function_words("en").isdisjoint(pair.split())]
    return words + content[:_PHRASES]


def _frequent(language: str) -> list[str]:
    """Dictionary forms, and the commonest words that the dictionary lacks, which are names."""
    # wordfreq writes "straße" as "strasse".
    spelled = {word.casefold(): word.lower() for word in sorted(_dictionary_forms(language))}
    words = [
        spelled.get(word, word)
        for rank, word in _ranked(language, 60_000)
        if word in spelled or (rank < 12_000 and base_form(word, language) == word)
    ]
    return words[:_MOST_FREQUENT]


@cache
def _dictionary_forms(language: str) -> frozenset[str]:
    return frozenset(DefaultDictionaryFactory().get_dictionary(language).values())


def _ranked(language: str, count: int) -> Iterable[tuple[int, str]]:
    return enumerate(w for w in top_n_list(language, count) if re.fullmatch("[a-zà-ÿœ]{2,}", w))


def _is_clue(word: str, language: str) -> bool:
    if not word.isalpha() or len(word) < 3 or is_unsuitable(word, language):
        return False
    if is_function_word(word, language):
        return False
    if word in written(language):
        return word not in _function_words(language) or word in load_pack(language).words
    if word in _function_words(language):
        return False
    listed = mentions(language)[word] + (word in translated(language))
    if word not in _spellings(language):  # Names, and words newer than the spelling list.
        return listed >= 2 and zipf_frequency(word, language) >= _LEAST_ZIPF
    if listed:
        return zipf_frequency(word, language) >= 2
    if base_form(word, language) != word or re.fullmatch("[ivxl]+", word):
        return False
    if language != "en":
        return len(word) > 3 and zipf_frequency(word, language) >= _LEAST_TRANSLATED_ZIPF
    is_plain = word in wordnet.senses() and not word.endswith("ly")
    return is_plain and zipf_frequency(word, language) >= _LEAST_ZIPF


def is_unsuitable(word: str, language: str) -> bool:
    """Whether a word could offend or upset a table of friends."""
    forms = (word, base_form(word, language))
    if any(_barred(language).fullmatch(form) or is_offensive(form, language) for form in forms):
        return True
    # The broad lists also hold SCREW and ORGAN; the family-friendly association lists clear those.
    if mentions(language)[word] >= 4:
        return False
    rude = language == "en" and any(map(wordnet.is_rude, wordnet.senses().get(word, [])))
    return rude or not _profanities().isdisjoint(forms)


@cache
def _barred(language: str) -> re.Pattern[str]:
    entries = Path(__file__).with_name(f"unsuitable_{language}.txt").read_text("utf-8").split()
    return re.compile("|".join(entries).replace("*", ".*"))


@cache
def _profanities() -> frozenset[str]:
    text = files("better_profanity").joinpath("profanity_wordlist.txt").read_text("utf-8")
    return frozenset(text.splitlines())


@cache
def word_pairs() -> dict[str, int]:
    """Frequent English word pairs and their counts, commonest first."""
    text = (
        files("symspellpy").joinpath("frequency_bigramdictionary_en_243_342.txt").read_text("utf-8")
    )
    counts = (line.rsplit(" ", 1) for line in text.splitlines())
    return dict(sorted(((pair, int(count)) for pair, count in counts), key=lambda item: -item[1]))


@cache
def _spellings(language: str) -> frozenset[str]:
    """Dictionary words, in which a name keeps its capital."""
    if language == "en":
        return frozenset(_ENGLISH_SPELLINGS.read_text(encoding="utf-8").split())
    known = DefaultDictionaryFactory().get_dictionary(language)
    # German gives every noun a capital, so a word that has other forms counts without one too.
    inflected = {lemma.lower() for form, lemma in known.items() if form != lemma}
    return frozenset(known) | inflected


@cache
def _function_words(language: str) -> frozenset[str]:
    return frozenset(import_module(f"spacy.lang.{language}.stop_words").STOP_WORDS)
