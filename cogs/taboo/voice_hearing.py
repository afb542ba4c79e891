"""From what a recogniser heard to the text that the buzzer or the judge rules on.

A transcript favours common words, so the recogniser is also asked about the card's own.
The thresholds are log-probabilities, chosen with `python -m benchmarks.voice --split tune`.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile
from statistics import fmean
from textwrap import shorten

from rapidfuzz.distance import Levenshtein
from rapidfuzz.fuzz import ratio

from bot.voice.dictionary import sounds
from bot.voice.speech import BLANK, Hearing, Word
from games.taboo.actions import MAX_CLUE, MAX_GUESS, SKIP_WORDS, Clue, Guess, Skip
from games.taboo.buzzer import buzz
from games.taboo.cards import Card
from games.taboo.grammar import grammar
from games.taboo.judge import judge
from games.wordforms import fold, squash, words

SURE = -0.6
"""A transcribed word above this is likelier than everything else that it could have been."""
NOISE = -2.5
"""An utterance whose words are this unlikely on average is taken for a noise."""
BUZZ, ACCEPT, NEAR = -1.5, -2.5, -10
"""What a word of the card needs to be buzzed, to win, and to win on appeal to a bot."""
RHYME = 6
"""How much more it needs when the transcript is sure of a word that is one sound away."""
DOUBT, MOST_DOUBT = 0.3, -5
"""A guess needs less by this share of the odds of the transcript that it would replace."""
NEAR_SPELLING = 60
GUESSES_IN_A_BREATH = 3
_BREAK = re.compile(r"(?<=[.,?!]) ")


def as_clue(hearing: Hearing, card: Card, language: str) -> Clue | Skip | None:
    """The word of the card that was said, or else the clue, less any doubtful slip."""

    def is_buzzed(said: Iterable[Word]) -> bool:
        return bool(buzz(_text(said), card.target, card.taboo, language))

    if _is_noise(hearing.words):
        return None
    if squash(_text(hearing.words)) in SKIP_WORDS and hearing.words[0].log_odds > SURE:
        return Skip()
    # After a far-fetched start, a recogniser may be making the rest up, fluently.
    is_trusted = hearing.words[0].log_odds > NOISE
    if is_trusted and (slip := _slip(hearing, card)):
        return Clue(text=slip, echo=False, spoken=True)
    sure = SURE if is_trusted else 0
    kept = [word for word in hearing.words if word.log_odds > sure or not is_buzzed([word])]
    if is_buzzed(kept):
        # It takes several words to say "ice cream", and each of them has to be sure.
        kept = [word if word.log_odds > sure else BLANK for word in kept]
    text = shorten(_text(kept), MAX_CLUE, placeholder="")
    return Clue(text=text, echo=False, spoken=True) if text else None


def as_guess(hearing: Hearing, card: Card, language: str) -> Guess | None:
    """The target if that is what was said, and otherwise the transcript."""
    said, target = hearing.words, card.target
    text = "" if _is_noise(said) else _text(said)
    guesses = [text, *_BREAK.split(text)[-GUESSES_IN_A_BREATH:]] if text else []
    right = Guess(text=target, echo=False, spoken=True)
    if any(_names(guess, target, language) for guess in guesses):
        return right
    is_near = any(
        ratio(squash(_core(it, language)), squash(target)) > NEAR_SPELLING for it in guesses
    )
    for at in _openings(said, language):
        odds = hearing.log_odds(target, at, floor=NEAR, is_last=True)
        doubt = max(MOST_DOUBT, sum(word.log_odds for word in said[at:]))
        if odds > ACCEPT + DOUBT * doubt + _handicap(said[at], target):
            return right
        is_near |= odds > NEAR
    text = shorten(text, MAX_GUESS, placeholder="")
    return Guess(text=text, echo=False, spoken=True, near=is_near) if text else None


def _slip(hearing: Hearing, card: Card) -> str | None:
    for at, word in enumerate(hearing.words):
        for entry in (card.target, *card.taboo):
            bar = BUZZ + _handicap(word, entry)
            if hearing.log_odds(entry, at, floor=bar) > bar:
                return entry
    return None


def _handicap(transcribed: Word, entry: str) -> float:
    heard, listed = sounds(transcribed.text), sounds(entry)
    is_rhyme = heard and listed and Levenshtein.distance(heard, listed) == 1
    return RHYME * math.exp(transcribed.log_odds) if is_rhyme else 0


def _names(guess: str, target: str, language: str) -> bool:
    # Nobody can say PAIR any better than "pear".
    sound = sounds(_core(guess, language)) if language == "en" else None
    return judge(guess, target, language).correct or (sound is not None and sound == sounds(target))


def _core(guess: str, language: str) -> str:
    *lead_up, last = guess.split()
    return " ".join([*dropwhile(lambda word: _is_framing(word, language), lead_up), last])


def _openings(said: Sequence[Word], language: str) -> Iterator[int]:
    """Where a guess could begin. "Fire truck" is no guess of TRUCK."""
    breaks = [at + 1 for at, word in enumerate(said[:-1]) if word.text[-1] in ".,?!"]
    starts, is_open = [0, *breaks][-GUESSES_IN_A_BREATH:], False
    for at, word in enumerate(said):
        if is_open := is_open or at in starts:
            yield at
        is_open &= word.log_odds < SURE or _is_framing(word.text, language)


def _is_framing(word: str, language: str) -> bool:
    rules = grammar(language)
    return (rules.framing | rules.function_words - {"no", "not"}).issuperset(words(fold(word)))


def _is_noise(said: Sequence[Word]) -> bool:
    return not words(_text(said)) or fmean(word.log_odds for word in said) < NOISE


def _text(said: Iterable[Word]) -> str:
    return " ".join(word.text for word in said)
