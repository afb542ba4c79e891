"""The moves of Codenames."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from games.codenames.findings import LoggedFinding
from games.core import Action, Refused
from games.wordforms import fold
from translations import Text

MAX_NUMBER = 9
UNLIMITED = Text("unlimited", context="typed as a clue's number")
MAX_REMARK = 500
MAX_REASONING = 1500
WORTH_GUESSING = 3
"""On the confidence scale of -10 to 10, the least that means "I would guess this"."""


class GiveClue(Action):
    """A spymaster gives a word and a number."""

    kind: Literal["clue"] = "clue"
    word: str
    number: Annotated[int, Field(ge=0, le=MAX_NUMBER)] | None
    """None is unlimited."""
    targets: tuple[str, ...] = ()
    reasoning: str = Field(default="", max_length=MAX_REASONING)
    why: str = Field(default="", max_length=MAX_REMARK)
    """The targets with an AI's link for them, in the board's language: "PIT (orchestra pit)"."""
    illegal_tries: int = 0
    """How many illegal clues an AI proposed on the way to this one."""
    doubt: LoggedFinding = None
    """The referee's reason for doubting the clue."""
    is_second_word: bool = False
    """The referee's finding that the guessers know another word, from a clue taken back."""


class TakeBackClue(Action):
    """A spymaster withdraws a mistyped clue before the first guess."""

    is_out_of_turn: ClassVar[bool] = True
    kind: Literal["take_back"] = "take_back"


class Review(Action):
    """The opposing spymaster allows or rejects a doubtful clue."""

    kind: Literal["review"] = "review"
    allow: bool


class Point(Action):
    """An operative shows the team which word they would guess."""

    is_talk: ClassVar[bool] = True
    kind: Literal["point"] = "point"
    word: str
    at: float = 0
    """When, in seconds since the epoch. Match time would not count a pause or an outage."""


class StopPointing(Action):
    """An operative takes their point back."""

    is_talk: ClassVar[bool] = True
    kind: Literal["stop_pointing"] = "stop_pointing"


class GuessWord(Action):
    """An operative has a word covered."""

    kind: Literal["guess"] = "guess"
    word: str


class Pass(Action):
    """An operative ends the team's turn."""

    kind: Literal["pass"] = "pass"


class HandOver(Action):
    """A person lets the team's bots finish the turn."""

    is_talk: ClassVar[bool] = True
    kind: Literal["hand_over"] = "hand_over"


class Say(Action):
    """Table talk. A bot adds how sure it is of each word; an empty message is not posted."""

    is_talk: ClassVar[bool] = True
    kind: Literal["say"] = "say"
    message: str = Field(max_length=MAX_REMARK)
    confidence: dict[str, Annotated[float, Field(ge=-10, le=10)]] = Field(default_factory=dict)
    wants_more: bool = False
    """The speaker would like another round of discussion."""
    echo: bool = True
    """False for a chat message, which everyone has seen already."""
    asks: bool = False
    """A person wants the bots' picks, or a language model understood them to."""
    to: str = ""
    """The name of the bot whose message a person is replying to."""
    heard: int = 0
    """How many of the people's remarks this turn a bot had read when it spoke."""
    ruled_out: tuple[str, ...] = ()
    """The words that the bot understood those remarks to rule out."""


ASK_THE_BOTS = Say(message="", asks=True)


CodenamesAction = Annotated[
    GiveClue | TakeBackClue | Review | Point | StopPointing | GuessWord | Pass | HandOver | Say,
    Field(discriminator="kind"),
]

_NUMBERS: dict[str, int | None] = {
    **{str(number): number for number in range(MAX_NUMBER + 1)},
    **dict.fromkeys(("unlimited", "∞", "u", "inf", "infinity")),
}


def remark(text: str, *, echo: bool, to: str = "") -> Say:
    """What a person says to their team's bots."""
    if len(text) > MAX_REMARK:
        raise Refused(Text("The bots read up to {most} characters at a time.", most=MAX_REMARK))
    return Say(message=text, echo=echo, to=to)


def parse_number(text: str) -> int | None:
    """Read a clue's number as a person types it."""
    if fold(text.strip()) == fold(str(UNLIMITED)):
        return None
    try:
        return _NUMBERS[text.strip().lower()]
    except KeyError:
        raise Refused(
            Text(
                "The number must be 0 to {most}, or {unlimited}.",
                most=MAX_NUMBER,
                unlimited=UNLIMITED,
            )
        ) from None
