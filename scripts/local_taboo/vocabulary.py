"""The words that the guesser may say. Neither the decks nor the measuring data have a part."""

from functools import cache
from pathlib import Path

from wordfreq import zipf_frequency

from games.taboo.grammar import grammar
from players.local.table import WordTable
from scripts.local_ai import wordnet
from scripts.local_ai.associations import mentions, written
from scripts.local_ai.vocabulary import base_form, word_pairs
from scripts.local_taboo.senses import descriptions, is_clean

# Mostly phrases, which the spymaster's list of single words lets through.
_UNSUITABLE = Path(__file__).with_name("unsuitable.txt")


@cache
def guessable(language: str) -> list[str]:
    """The spymaster's familiar words, and the adverbs, forms and phrases that it may not say."""
    table = WordTable.load(language)
    words = table.words[: table.clue_count]
    if language == "en":
        words = [word for word in words if mentions("en")[word] or _zipf(word) >= 2.8]
        words += filter(_is_headword, table.words[table.clue_count :])
        words += filter(_is_familiar_phrase, wordnet.senses())
    words += descriptions(language)
    barred = grammar(language).function_words | set(_UNSUITABLE.read_text("utf-8").splitlines())
    return [
        word for word in dict.fromkeys(words) if word not in barred and is_clean(word, language)
    ]


def also_defined(language: str) -> list[str]:
    """Rarer words, names and phrases that a custom card might ask the cluer for."""
    taken = set(guessable(language))
    lemmas = (lemma for lemma in wordnet.senses() if language == "en" and lemma not in taken)
    return [lemma for lemma in lemmas if _is_heard_of(lemma) and is_clean(lemma, "en")]


def _is_heard_of(lemma: str) -> bool:
    pieces = lemma.replace("-", " ").split()
    if len(pieces) == 1:
        halves = ((lemma[:cut], lemma[cut:]) for cut in range(3, len(lemma) - 2))
        is_compound = any(all(mentions("en")[half] > 1 for half in pair) for pair in halves)
        return lemma.isalpha() and (is_compound or _zipf(lemma) >= 2.2)
    return len(pieces) <= 3 and all(mentions("en")[piece] > 1 or piece == "of" for piece in pieces)


def _zipf(word: str) -> float:
    return zipf_frequency(word, "en")


def _is_headword(word: str) -> bool:
    """Whether a frequent word has an entry of its own, as GENTLY and BUILDING do."""
    senses = (wordnet.synsets()[key] for key in wordnet.senses().get(word, []))
    is_plural = word.endswith("s") and base_form(word, "en") != word
    is_plain = word.isalpha() and len(word) > 2 and not is_plural
    return is_plain and _zipf(word) >= 3.4 and any(word in sense.words for sense in senses)


def _is_familiar_phrase(phrase: str) -> bool:
    """Two words of which one calls the other to mind."""
    if phrase.count(" ") != 1 or not wordnet.senses()[phrase][0].startswith("n"):
        return False
    first, second = phrase.split()
    links = (second in written("en").get(first, [])) + (first in written("en").get(second, []))
    return links + (phrase in word_pairs()) >= 2
