"""The shapes of a model's replies. Providers get them as schemas, so they have no docstrings."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field

_SHORT = Field(min_length=1, json_schema_extra={"maxItems": 10})


def _from_word(guess: Any) -> Any:
    return {"word": guess} if isinstance(guess, str) else guess


class TabooClues(BaseModel):
    clues: Annotated[list[str], _SHORT]


class Guesses(BaseModel):
    guesses: Annotated[list[str], _SHORT]


class ReasonedGuess(BaseModel):
    word: str
    why: str = ""


class ReasonedGuesses(BaseModel):
    guesses: Annotated[list[Annotated[ReasonedGuess, BeforeValidator(_from_word)]], _SHORT]


class AppealRuling(BaseModel):
    reason: Annotated[str, Field(min_length=1)]
    uphold: bool


class TabooWords(BaseModel):
    taboo: Annotated[list[str], _SHORT]
