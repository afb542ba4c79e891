"""Moves that reach the referee with their ruling made.

Making out speech takes the buzzer and the judge, so they need not be asked a second time.
"""

from games.taboo.actions import Clue, Guess


class RuledClue(Clue):
    """A clue whose `buzzed` is already the buzzer's answer for the card in play."""


class RuledGuess(Guess):
    """A guess whose `accepted` is already the judge's answer for the card in play."""
