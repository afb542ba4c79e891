"""The moves of Taboo. Typing, buttons, bots and speech all submit these."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from games.core import Action

MAX_CLUE = 300
MAX_GUESS = 100
MAX_REASON = 200


class Result(StrEnum):
    GUESSED = "guessed"
    BUZZED = "buzzed"
    SKIPPED = "skipped"
    TIMED_OUT = "timed out"
    VOID = "void"
    """It scores nothing: its buzz was overturned, or its cluer left."""


class Begin(Action):
    """The cluer starts the clock."""

    kind: Literal["begin"] = "begin"


class Clue(Action):
    kind: Literal["clue"] = "clue"
    text: str
    echo: bool = True
    """False for words that everyone has read or heard already."""
    buzzed: str = ""
    """The buzzer's reason, which the referee fills in."""


class Guess(Action):
    kind: Literal["guess"] = "guess"
    text: str
    echo: bool = True
    manner: str = "{}"
    """How a bot puts it, with {} for the guess."""
    why: str = Field(default="", max_length=MAX_REASON)
    accepted: str = ""
    """The judge's reason for accepting it, which the referee fills in."""


class Skip(Action):
    kind: Literal["skip"] = "skip"


class Buzz(Action):
    """An opponent has caught something that the buzzer did not."""

    kind: Literal["buzz"] = "buzz"


class Appeal(Action):
    """Ask for a card of the turn just played to have another result."""

    kind: Literal["appeal"] = "appeal"
    card: int
    """Its position among all the cards played."""
    result: Result
    remark: int | None = None
    """For `GUESSED`: the position of the guess that should count."""


class Decide(Action):
    kind: Literal["decide"] = "decide"
    uphold: bool
    reason: str = Field(default="", max_length=MAX_REASON)


class Accept(Action):
    """A person has nothing to appeal. Play goes on once all have said so."""

    kind: Literal["accept"] = "accept"


TabooAction = Annotated[
    Begin | Clue | Guess | Skip | Buzz | Appeal | Decide | Accept, Field(discriminator="kind")
]
