"""From what a recogniser heard to a move, with the buzzer's or the judge's ruling on it.

A transcript favours common words, so the recogniser is also asked about the card's own.
The thresholds are log-odds, chosen with `python -m benchmarks.voice RECORDINGS --split tune`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import dropwhile, product
from statistics import fmean
from textwrap import shorten

from rapidfuzz.fuzz import ratio

from bot.voice.dictionary import sounds
from bot.voice.speech import BLANK, Recognition, Word
from bot.voice.spotting import lead, lead_of_last
from games.taboo.actions import MAX_CLUE, MAX_GUESS, Clue, Guess, Skip
from games.taboo.buzzer import buzz
from games.taboo.cards import Card
from games.taboo.chatter import is_skip
from games.taboo.grammar import grammar
from games.taboo.judge import judge
from games.taboo.reactions import small_talk_share
from games.taboo.reasons import Reason, Why
from games.taboo.ruled import RuledClue, RuledGuess
from games.wordforms import fold, squash, words

SURE = -0.6
"""A transcribed word above this is likelier than all its alternatives together."""
NOISE = -2.5
"""An utterance whose words are this unlikely on average is taken for a noise."""
FAR_FETCHED = -4
"""After a first word as unlikely as this, the recogniser may invent the rest with confidence."""
ACCEPT = -2
"""A guess wins when the target's lead over what it could be mistaken for is more than this."""
BUZZ_ALONE, BUZZ_IN_SENTENCE = -1.5, -1
"""A clue is buzzed when a word of the card has more of a lead than this."""
NEAR = -10
"""A bot upholds an appeal for a guess in which the target had better odds than this."""
NEAR_SPELLING = 60
GUESSES_PER_UTTERANCE = 3
_BREAK = re.compile(r"(?<=[.,?!]) ")


def as_clue(recognition: Recognition, card: Card, language: str) -> Clue | Skip | None:
    """The word of the card that was said, or else the clue without any doubtful slip. It blocks."""

    def ruled(text: str) -> Clue:
        text = shorten(text, MAX_CLUE, placeholder="")
        buzzed = buzz(text, card.target, card.taboo, language)
        return RuledClue(text=text, buzzed=buzzed, echo=False, spoken=True)

    sure_words = [word for word in recognition.words if word.log_odds > SURE]
    if all(is_skip(_text(said), language) for said in (recognition.words, sure_words)):
        return Skip()
    if slip := _slip(recognition, card, language):
        return ruled(slip)
    if _is_noise(recognition.words):
        return None
    sure = SURE if recognition.words[0].log_odds > FAR_FETCHED else 0
    kept = [it for it in recognition.words if it.log_odds > sure or not ruled(it.text).buzzed]
    clue = ruled(_text(kept))
    if clue.buzzed and any(word.log_odds <= sure for word in kept):
        # It takes several words to say "ice cream", and each of them has to be sure.
        clue = ruled(_text(word if word.log_odds > sure else BLANK for word in kept))
    return clue if clue.text else None


def as_guess(recognition: Recognition, card: Card, language: str) -> Guess | None:
    """The target if that is what was said, and otherwise the transcript. It blocks."""
    said, target = recognition.words, card.target
    text = "" if _is_noise(said) else _text(said)
    guesses = {text, *_BREAK.split(text)[-GUESSES_PER_UTTERANCE:]} if text else set()
    spoken = partial(RuledGuess, echo=False, spoken=True)
    right = spoken(text=target, accepted=Reason(kind=Why.RIGHT, entry=target))
    if any(_is_target(guess, target, language) for guess in guesses):
        return right
    is_near = any(
        ratio(squash(_without_framing(it, language)), squash(target)) > NEAR_SPELLING
        for it in guesses
    )
    for at in _guess_starts(said, language):
        if lead_of_last(recognition, target, at) > ACCEPT:
            return right
        is_near |= recognition.log_odds(target, at, floor=NEAR, is_last=True) > NEAR
    text = shorten(text, MAX_GUESS, placeholder="")
    return spoken(text=text, near=is_near) if text else None


def _slip(recognition: Recognition, card: Card, language: str) -> str | None:
    said = recognition.words
    # A lone "no" or "right" is an answer to a guess, and must not be taken for KNOW or WRITE.
    is_alone = len(said) == 1 and not small_talk_share(said[0].text, language)

    def is_said(entry: str, at: int) -> bool:
        if is_alone:
            return lead_of_last(recognition, entry, at) > BUZZ_ALONE
        return lead(recognition, entry, at, BUZZ_IN_SENTENCE) > BUZZ_IN_SENTENCE

    trusted = said if said and said[0].log_odds > FAR_FETCHED else said[:1]
    places = product(range(len(trusted)), (card.target, *card.taboo))
    return next((entry for at, entry in places if is_said(entry, at)), None)


def _is_target(guess: str, target: str, language: str) -> bool:
    # A homophone counts, since PAIR and "pear" cannot be told apart by sound.
    sound = sounds(_without_framing(guess, language)) if language == "en" else None
    return judge(guess, target, language).correct or (sound is not None and sound == sounds(target))


def _without_framing(guess: str, language: str) -> str:
    *lead_up, last = guess.split()
    return " ".join([*dropwhile(lambda word: _is_framing(word, language), lead_up), last])


def _guess_starts(said: Sequence[Word], language: str) -> Iterator[int]:
    """The positions at which a guess could begin. In "fire truck", none begins at "truck"."""
    breaks = [at + 1 for at, word in enumerate(said[:-1]) if word.text[-1] in ".,?!"]
    starts, is_open = [0, *breaks][-GUESSES_PER_UTTERANCE:], False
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
