"""Why a ruling was made, as data that is logged, and is put into words for each reader."""

from enum import StrEnum, auto
from typing import Annotated

from pydantic import BeforeValidator

from games.seats import Record
from translations import ENGLISH, Text, in_language


class Why(StrEnum):
    """The kinds of reason. Logs store their names, so none may be renamed."""

    ON_THE_CARD = auto()
    FORM = auto()
    PART = auto()
    BUILT_ON = auto()
    SHARES = auto()
    OTHER_SPELLING = auto()
    INITIALS = auto()
    DISGUISE = auto()
    SPELLED_OUT = auto()
    PICTURE = auto()
    BANNED_HINT = auto()
    SOUND_HINT = auto()
    SPELLING_HINT = auto()

    RIGHT = auto()
    RIGHT_FORM = auto()
    RIGHT_MISTYPED = auto()
    SEVERAL_GUESSES = auto()
    WRONG = auto()

    NEAR_ENOUGH = auto()
    DIFFERENT_WORD = auto()
    NOTHING_WRONG = auto()
    BELIEVED = auto()
    MISHEARD = auto()
    NOT_MISHEARD = auto()
    UNDEFENDED_BUZZ = auto()

    APPEALED = auto()
    CLUER_LEFT = auto()
    VERBATIM = auto()
    """A sentence that is shown as it is: a model's own, or one from an older log."""


_SENTENCES = {
    Why.ON_THE_CARD: Text("{entry} is on the card."),
    Why.FORM: Text("“{said}” is a form of {entry}."),
    Why.PART: Text("“{said}” is part of {entry}."),
    Why.BUILT_ON: Text("“{said}” is built on {entry}."),
    Why.SHARES: Text("“{said}” shares {shared} with {entry}."),
    Why.OTHER_SPELLING: Text("“{said}” is another way to write {entry}."),
    Why.INITIALS: Text("“{said}” is short for {entry}."),
    Why.DISGUISE: Text("“{said}” is {entry} in disguise."),
    Why.SPELLED_OUT: Text("That spells {entry}."),
    Why.PICTURE: Text("{said} is a picture of {entry}."),
    Why.BANNED_HINT: Text("“{said}” clues are not allowed."),
    Why.SOUND_HINT: Text("That hints at how {entry} sounds."),
    Why.SPELLING_HINT: Text("That hints at how {entry} is spelled."),
    Why.RIGHT: Text("It is {entry}."),
    Why.RIGHT_FORM: Text("It is a form of {entry}."),
    Why.RIGHT_MISTYPED: Text("It is {entry}, mistyped."),
    Why.SEVERAL_GUESSES: Text("One guess at a time."),
    Why.WRONG: Text("It is not the word on the card."),
    Why.NEAR_ENOUGH: Text("That is near enough."),
    Why.DIFFERENT_WORD: Text("That is a different word."),
    Why.NOTHING_WRONG: Text("The buzzer and the judge found nothing wrong."),
    Why.BELIEVED: Text("I'll take your word for it."),
    Why.MISHEARD: Text("I may well have misheard."),
    Why.NOT_MISHEARD: Text("What I heard was nothing like it."),
    Why.UNDEFENDED_BUZZ: Text("Nobody stood by the buzz."),
    Why.APPEALED: Text("Decided on appeal."),
    Why.CLUER_LEFT: Text("Its cluer left.", context="why a Taboo card is withdrawn"),
}


class Reason(Record):
    """A kind of reason, and the words that it is about. `str` words it in the current language."""

    kind: Why
    said: str = ""
    """What the player said."""
    entry: str = ""
    """The word of the card, as it is written there."""
    shared: str = ""
    """The part that the two have in common."""

    def __str__(self) -> str:
        if self.kind is Why.VERBATIM:
            return self.said
        entry, shared = self.entry.upper(), self.shared.upper()
        return _SENTENCES[self.kind].format(said=self.said, entry=entry, shared=shared)

    @property
    def english(self) -> str:
        """The sentence for a prompt or for speech, which are in English whoever is reading."""
        with in_language(ENGLISH):
            return str(self)


def verbatim(sentence: str) -> Reason | None:
    return Reason(kind=Why.VERBATIM, said=sentence) if sentence else None


def _from_sentence(stored: object) -> object:
    return verbatim(stored) if isinstance(stored, str) else stored


LoggedReason = Annotated[Reason | None, BeforeValidator(_from_sentence)]
"""A reason in a move. Older logs hold a sentence in its place, which is empty for no reason."""
