"""The shapes of a model's Taboo replies."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from players.llm.replies import ReplyShape

_SHORT = Field(min_length=1, json_schema_extra={"maxItems": 10})


def _from_word(guess: object) -> object:
    return {"word": guess} if isinstance(guess, str) else guess


class TabooClues(ReplyShape):
    """A cluer's proposed clues, best first."""

    clues: Annotated[list[str], _SHORT]


class Guesses(ReplyShape):
    """A guesser's words, likeliest first."""

    guesses: Annotated[list[str], _SHORT]


class ReasonedGuess(ReplyShape):
    """One guess, with its reason."""

    why: str = ""
    word: str


class ReasonedGuesses(ReplyShape):
    """A guesser's words with their reasons, likeliest first."""

    guesses: Annotated[list[Annotated[ReasonedGuess, BeforeValidator(_from_word)]], _SHORT]


class AppealRuling(ReplyShape):
    """A ruling on an appeal, with its reason."""

    reason: Annotated[str, Field(min_length=1)]
    uphold: bool


class TabooWords(ReplyShape):
    """The forbidden words for a new card."""

    taboo: Annotated[list[str], _SHORT]
