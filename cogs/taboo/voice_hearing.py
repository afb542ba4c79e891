"""From what a recogniser heard to the text that the buzzer or the judge rules on.

The thresholds are log-probabilities, chosen with `python -m benchmarks.voice --split tune`.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from statistics import fmean
from textwrap import shorten

from bot.voice.dictionary import sounds
from bot.voice.speech import Hearing, Word
from games.taboo.actions import MAX_CLUE, MAX_GUESS
from games.taboo.buzzer import buzz
from games.taboo.cards import Card
from games.taboo.grammar import grammar
from games.taboo.judge import judge
from games.wordforms import fold, words

SURE = -0.6
"""A word is buzzed only if it is likelier than everything else that it could have been."""
NOISE = -2.5
"""An utterance whose words are this unlikely on average is taken for a noise."""
CLOSE_SECOND = -3.3
"""The target counts when it falls no further than this behind what was transcribed…"""
PLAUSIBLE = -7
"""…and is not far-fetched in itself."""
GUESSES_IN_A_BREATH = 3
_BREAK = re.compile(r"(?<=[.,?!]) ")


def as_clue(hearing: Hearing, card: Card, language: str) -> str:
    """The clue, less any doubtful word that would be buzzed. Empty for a noise."""

    def is_buzzed(said: Iterable[Word]) -> bool:
        return bool(buzz(_text(said), card.target, card.taboo, language))

    if _is_noise(hearing.words):
        return ""
    # After a far-fetched start, a recogniser may be making the rest up, fluently.
    sure = SURE if hearing.words[0].log_odds > NOISE else 0
    kept = [word for word in hearing.words if word.log_odds > sure or not is_buzzed([word])]
    if is_buzzed(kept):
        # It takes several words to say "ice cream", and each of them has to be sure.
        kept = [word if word.log_odds > sure else Word("something", 0) for word in kept]
    return shorten(_text(kept), MAX_CLUE, placeholder="")


def as_guess(hearing: Hearing, card: Card, language: str) -> str:
    """The target if that is what was said, and otherwise the transcript. Empty for a noise."""
    text = _text(hearing.words)
    guesses = [text, *_BREAK.split(text)[-GUESSES_IN_A_BREATH:]]
    if _is_close_second(hearing, card.target, language):
        return card.target
    if _is_noise(hearing.words):
        return ""
    if any(_names(guess, card.target, language) for guess in guesses):
        return card.target
    return shorten(text, MAX_GUESS, placeholder="")


def _names(guess: str, target: str, language: str) -> bool:
    if judge(guess, target, language).correct:
        return True
    # Nobody can say PAIR any better than "pear".
    pieces = guess.split()
    sound = sounds(" ".join(pieces[_framing(pieces, language) :])) if language == "en" else None
    return sound is not None and sound == sounds(target)


def _is_close_second(hearing: Hearing, target: str, language: str) -> bool:
    """A recogniser prefers common words, so ask it what it makes of the target instead."""
    said = [word.text for word in hearing.words]
    bar = max(PLAUSIBLE, sum(word.log_odds for word in hearing.words) + CLOSE_SECOND)
    framing = _framing(said, language)
    # The last framing word may be the target's first syllable: "a jog" for HEDGEHOG.
    phrases = (" ".join([*said[:size], target]) for size in {framing, max(framing - 1, 0)})
    return any(hearing.log_odds(phrase[0].upper() + phrase[1:]) > bar for phrase in phrases)


def _framing(said: Sequence[str], language: str) -> int:
    """How many words lead up to the guess itself."""
    framing = grammar(language).framing | {"may"}  # As in "may be".
    return len([*takewhile(lambda word: framing.issuperset(words(fold(word))), said[:-1])])


def _is_noise(said: Sequence[Word]) -> bool:
    return not words(_text(said)) or fmean(word.log_odds for word in said) < NOISE


def _text(said: Iterable[Word]) -> str:
    return " ".join(word.text for word in said)
