"""What people say to the host. A command is a whole utterance, never a part of a sentence."""

import re
from collections.abc import Collection, Iterator
from enum import Enum
from itertools import combinations
from statistics import fmean

from bot.voice.dictionary import sounds
from bot.voice.speech import Recognition
from games.wordforms import fold

LIKELY = -3
"""A command that is not in the transcript is taken when its log-odds are better than this."""
DOUBT, MOST_DOUBT = 0.4, -5
"""`LIKELY` falls by the share `DOUBT` of the transcript's own odds, counted to `MOST_DOUBT`."""
NOISE = -3
"""A transcript whose words are this unlikely on average is no command."""
MOST_MISHEARD_WORDS = 4
_BEFORE = "ok|okay|alright|all right|right|yes|yeah|yep|oh|um|uh|er|so|well|sorry|hey|host|please"
_AFTER = "please|now|then|thanks|thank you|host"
_PADDED = re.compile(rf"(?:(?:{_BEFORE}|can we|can you|could you|lets) )*(.+?)(?: (?:{_AFTER}))*")


class Command(Enum):
    """A spoken command. Its value holds the ways to say it, and the host teaches the first."""

    READY = ("ready", "I'm ready", "we're ready", "I am ready", "ready to go", "let's go")
    WAIT = ("wait", "hold on", "hang on", "not yet", "not ready", "I'm not ready")
    CONTINUE = ("continue", "carry on", "resume", "unpause", "move on", "no appeals")
    PAUSE = ("pause", "pause it")
    PAUSE_THE_GAME = ("pause the game", "pause the match")
    REPEAT = ("say that again", "repeat that", "say it again")
    NEXT_CLUE = ("next clue", "another clue")
    APPEAL = ("appeal", "I appeal", "I want to appeal", "I'd like to appeal", "appeal that")
    UPHOLD = ("allow it", "uphold", "upheld", "uphold it", "I'll allow it", "allow")
    REJECT = ("reject it", "reject", "rejected", "denied")
    REMATCH = ("rematch", "play again", "one more game")
    LEAVE = ("count me out", "I'm out")


def command_written(recognition: Recognition, expected: Collection[Command]) -> Command | None:
    """The command that the transcript sounds just like, with only polite words around it."""
    said = plain_words(recognition)
    if not said or fmean(word.log_odds for word in recognition.words) < NOISE:
        return None
    forms = {_sound(form) for form in _forms(said)}
    return next((it for it in expected if forms & {_sound(way) for way in it.value}), None)


def command_heard(recognition: Recognition, expected: Collection[Command]) -> Command | None:
    """The result of `command_written`, or else a command that is likely too. It blocks."""
    if written := command_written(recognition, list(Command)):
        return written if written in expected else None
    taught = {command.value[0]: command for command in expected}
    return taught.get(_likeliest(recognition, taught) or "")


def choice_heard(
    recognition: Recognition, choices: Collection[str], lead_in: Command | None
) -> str | None:
    """Which of some phrases was said: straight after a command, or else as a question's answer."""
    said = plain_words(recognition).split()
    if lead_in:
        ways = {_sound(way) for way in lead_in.value}
        leads = [n for n in range(len(said)) if ways & {*map(_sound, _forms(" ".join(said[:n])))}]
        if not leads:
            return None
        said = said[leads[-1] :]
    spans = {
        _sound(" ".join(said[start:end])) for start, end in combinations(range(len(said) + 1), 2)
    }
    named = [choice for choice in choices if _sound(choice) in spans]
    if len(named) == 1:
        return named[0]
    return None if lead_in or named else _likeliest(recognition, choices)


def _likeliest(recognition: Recognition, phrases: Collection[str]) -> str | None:
    if not (phrases and 0 < len(recognition.words) <= MOST_MISHEARD_WORDS):
        return None
    bar = LIKELY + DOUBT * max(MOST_DOUBT, sum(word.log_odds for word in recognition.words))
    odds = {it: recognition.log_odds(it, 0, floor=bar, is_last=True) for it in phrases}
    best = max(odds, key=odds.__getitem__)
    return best if odds[best] > bar else None


def plain_words(recognition: Recognition) -> str:
    """The transcript in lower case, without punctuation."""
    return " ".join(re.findall(r"[\w']+", fold(" ".join(it.text for it in recognition.words))))


def _forms(said: str) -> Iterator[str]:
    """The words as they are, without padding, and without repeats, as in "ready, ready"."""
    yield said
    if bare := _PADDED.fullmatch(said.replace("let's ", "lets ")):
        yield re.sub(r"^(.+?)(?: \1)+$", r"\1", bare[1])


def _sound(phrase: str) -> object:
    """A key for how a text sounds, under which "a peel" is "appeal"."""
    return sounds(phrase) or fold(phrase)
