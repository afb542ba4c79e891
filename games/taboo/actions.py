"""The moves of Taboo. Typing, buttons, bots and speech all submit these."""

from enum import StrEnum
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, field_serializer

from games.core import Action
from games.taboo.reasons import LoggedReason

MAX_CLUE = 300
MAX_GUESS = 100
MAX_REASON = 200
PLAIN_MANNER = "{}"
SPOKEN = "🎙️"
"""What is stored and shown in place of spoken words."""


class Result(StrEnum):
    """How a card ended."""

    GUESSED = "guessed"
    BUZZED = "buzzed"
    SKIPPED = "skipped"
    TIMED_OUT = "timed out"
    VOID = "not scored"
    """Its ruling was overturned, or its cluer left."""


class Begin(Action):
    """The cluer starts the clock."""

    kind: Literal["begin"] = "begin"


class Words(Action):
    """A move that is typed or spoken: a clue or a guess."""

    text: str
    echo: bool = True
    """False for words that everyone has read or heard already."""
    spoken: bool = False
    """The text is a transcript. Only the referee and the bots read it, and it is never stored."""

    @property
    def public(self) -> Self:
        return self.model_copy(update={"text": self._stored(self.text)})

    @field_serializer("text")
    def _stored(self, text: str) -> str:
        return SPOKEN if self.spoken else text


class Clue(Words):
    """The cluer describes the card."""

    kind: Literal["clue"] = "clue"
    buzzed: LoggedReason = None
    """The buzzer's reason, which the referee fills in."""


class Guess(Words):
    """A guesser names what they think the card is."""

    kind: Literal["guess"] = "guess"
    manner: str = PLAIN_MANNER
    """How a bot puts it, with {} for the guess."""
    why: str = Field(default="", max_length=MAX_REASON)
    accepted: LoggedReason = None
    """The judge's reason for accepting it, which the referee fills in."""
    near: bool = False
    """It was spoken and sounded like the target. This is secret until the card ends."""
    close: bool = False
    """It is wrong, but a form or a part of the target. The referee fills this in for all to see."""

    @property
    def public(self) -> Self:
        return super().public.model_copy(update={"near": False})


class NextClue(Action):
    """A guesser asks a bot for its next clue without the usual wait."""

    is_talk: ClassVar[bool] = True
    kind: Literal["next_clue"] = "next_clue"


class TimeUp(Action):
    """The bot that gives the clues in a quick turn has used up the turn's seconds."""

    kind: Literal["time_up"] = "time_up"


class Skip(Action):
    """The cluer gives up on the card."""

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
    wins_by_default: bool = False
    """It disputes a pressed Buzz, so silence upholds it. The referee fills this in."""


class Decide(Action):
    """A juror upholds or rejects the appeal that is being heard."""

    kind: Literal["decide"] = "decide"
    uphold: bool
    reason: LoggedReason = None


class Accept(Action):
    """A person has nothing to appeal. Play goes on once all have said so."""

    kind: Literal["accept"] = "accept"


TabooAction = Annotated[
    Begin | Clue | Guess | NextClue | TimeUp | Skip | Buzz | Appeal | Decide | Accept,
    Field(discriminator="kind"),
]
