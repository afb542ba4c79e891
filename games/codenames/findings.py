"""What the referee found in a clue, as data that is logged and is worded for each reader."""

from enum import StrEnum, auto
from typing import Annotated

from pydantic import BeforeValidator

from games.seats import Record
from translations import Text

MAX_CLUE_LENGTH = 40


class Cause(StrEnum):
    """The kinds of finding. Logs store their names, so none may be renamed."""

    NOTHING_WRONG = auto()
    EMPTY = auto()
    TOO_LONG = auto()
    SEVERAL_WORDS = auto()
    NO_CAPITALS = auto()
    GLUED = auto()
    PUNCTUATION = auto()
    MENTION = auto()
    LINK = auto()
    NO_LETTERS = auto()
    FORMATTING = auto()
    SYMBOLS = auto()
    INVISIBLE = auto()
    MIXED_ALPHABETS = auto()
    ON_THE_BOARD = auto()
    FORM = auto()
    PART = auto()
    BUILT_ON = auto()
    SHARES = auto()
    DISGUISE = auto()
    MAYBE_KIN = auto()
    MAYBE_NAME = auto()
    MAYBE_GLUED = auto()
    COMPOUND = auto()
    VERBATIM = auto()
    """A sentence from an older log, which is shown as it is."""


_SENTENCES = {
    Cause.NOTHING_WRONG: Text("It is no form or part of a word on the board."),
    Cause.EMPTY: Text("A clue needs a word."),
    Cause.TOO_LONG: Text("A clue has at most {most} characters.", most=MAX_CLUE_LENGTH),
    Cause.SEVERAL_WORDS: Text("A clue is one word."),
    Cause.NO_CAPITALS: Text("A clue is one word. If this is a name, give it capitals."),
    Cause.GLUED: Text("A clue is one word, not several joined together."),
    Cause.PUNCTUATION: Text("A clue is one word, with no punctuation or emoji."),
    Cause.MENTION: Text("A clue cannot be a mention."),
    Cause.LINK: Text("A clue cannot be a link."),
    Cause.NO_LETTERS: Text("A clue needs a word, not just punctuation or emoji."),
    Cause.FORMATTING: Text("A clue is one plain word, with no formatting marks."),
    Cause.SYMBOLS: Text("A clue cannot hold emoji or symbols."),
    Cause.INVISIBLE: Text("A clue cannot hold invisible characters or piles of accents."),
    Cause.MIXED_ALPHABETS: Text("A clue cannot mix look-alike letters from different alphabets."),
    Cause.ON_THE_BOARD: Text("{word} is on the board."),
    Cause.FORM: Text("{clue} is a form of {word}, which is on the board."),
    Cause.PART: Text("{clue} is part of {word}, which is on the board."),
    Cause.BUILT_ON: Text("{clue} is built on {word}, which is on the board."),
    Cause.SHARES: Text("{clue} shares {shared} with {word}, which is on the board."),
    Cause.DISGUISE: Text("That is a disguise for {word}, which is on the board."),
    Cause.MAYBE_KIN: Text("{clue} may count as a form or part of {word}, which is on the board."),
    Cause.MAYBE_NAME: Text("{clue} may be a name, but is not one word."),
    Cause.MAYBE_GLUED: Text("{clue} may be separate words joined together."),
    Cause.COMPOUND: Text("{clue} is a name or compound, not one word."),
}


class Finding(Record):
    """A cause, and the words that it is about. `str` words it in the current language."""

    cause: Cause
    clue: str = ""
    """For `VERBATIM`, the whole sentence."""
    word: str = ""
    """The word on the board."""
    shared: str = ""
    """The part that the two have in common."""

    def __str__(self) -> str:
        if self.cause is Cause.VERBATIM:
            return self.clue
        return _SENTENCES[self.cause].format(
            clue=self.clue.upper(), word=self.word.upper(), shared=self.shared.upper()
        )


def _from_older_log(logged: object) -> object:
    if isinstance(logged, str):
        return Finding(cause=Cause.VERBATIM, clue=logged) if logged else None
    return logged


LoggedFinding = Annotated[Finding | None, BeforeValidator(_from_older_log)]
