"""What a Codenames strategy must do. The built-in AI and language models each supply both."""

from enum import Enum, auto
from typing import Protocol

from games.codenames.actions import GiveClue, Say
from games.codenames.view import CodenamesView

WORTH_EXTRA_GUESS = 7
"""The mean confidence needed to go past the clue's number; `WORTH_GUESSING` serves up to it."""


class Occasion(Enum):
    """Why an operative is being asked for its opinion."""

    OPENING = auto()
    """A first opinion on the clue, written while the other bots write theirs."""
    REVISION = auto()
    """The bots disagree: a second look, having heard them."""
    REPLY = auto()
    """A person on the team has spoken to this bot, which answers and may give its picks."""
    ANSWER = auto()
    """A person has spoken to a bot that has not given its picks, and it keeps them back."""
    LISTENING = auto()
    """A person has spoken to another bot. This one thinks again, and its words are not posted."""
    SUDDEN_DEATH = auto()
    """In Duet, it must make one guess with no new clue, and any miss loses."""


class SpymasterStrategy(Protocol):
    """Chooses a spymaster's clues."""

    async def act(self, view: CodenamesView) -> GiveClue:
        """Return a legal clue for `view.team`, with its targets."""


class OperativeStrategy(Protocol):
    """Forms an operative's opinion of a clue."""

    async def advise(self, view: CodenamesView, occasion: Occasion) -> Say:
        """Table talk, and a confidence for every uncovered word.

        One opinion serves the whole clue: the team guesses in order of mean confidence for as
        long as that stays high enough, and always guesses once.
        """
