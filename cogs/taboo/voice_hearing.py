"""From what a recogniser heard to the text that the buzzer or the judge rules on."""

from bot.voice.speech import Hearing
from games.taboo.cards import Card


def as_clue(hearing: Hearing, card: Card, language: str) -> str:
    return " ".join(word.text for word in hearing.words)


def as_guess(hearing: Hearing, card: Card, language: str) -> str:
    return " ".join(word.text for word in hearing.words)
