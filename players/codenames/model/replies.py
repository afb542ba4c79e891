"""The shapes of a model's replies. Providers are sent them as schemas, so they have no docstrings.

A list of votes keeps each schema the same from board to board, and providers compile it once.
"""

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field

from games.codenames.actions import MAX_NUMBER
from games.codenames.setup import BOARD_SIZE
from games.wordforms import fold
from players.codenames.playbook import MAX_CANDIDATES

MOST_CHANGES = 4
LONGEST_WORD = 200
"""Past any board word. Folding takes quadratic time over a run of marks."""


def _at_most(count: int) -> Any:
    # Stops a small model from going on for ever, yet a longer list is still read.
    return Field(json_schema_extra={"maxItems": count})


def _from_mapping(votes: Any) -> Any:
    if isinstance(votes, dict):
        return [{"word": word, "confidence": confidence} for word, confidence in votes.items()]
    return votes


class Candidate(BaseModel):
    clue: str
    targets: Annotated[list[str], _at_most(MAX_NUMBER)]


class CandidateClues(BaseModel):
    clues: Annotated[list[Candidate], _at_most(MAX_CANDIDATES)]


class _Reasoning(BaseModel):
    reasoning: str = ""


class _Message(BaseModel):
    message: str = ""


Confidence = Annotated[
    float, Field(allow_inf_nan=False), AfterValidator(lambda score: max(-10, min(10, score)))
]


class Vote(BaseModel):
    word: str
    confidence: Confidence


class Votes(BaseModel):
    votes: Annotated[list[Vote], _at_most(BOARD_SIZE), BeforeValidator(_from_mapping)]


# The last base's fields come first, so the model writes its thoughts before its answer.
class ReasonedCandidateClues(CandidateClues, _Reasoning):
    pass


class Opening(Votes, _Message):
    pass


class Change(BaseModel):
    word: str
    reason: str = ""
    confidence: Confidence


class Revision(BaseModel):
    message: str
    changes: Annotated[list[Change], _at_most(MOST_CHANGES)] = []
    go_on: bool = False


class BoardWords:
    """Matches a model's spelling of a word to the board's."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = {fold(word): word for word in words}

    def find(self, written: str) -> str | None:
        key = fold(written[:LONGEST_WORD])
        return self._words.get(key) or self._words.get(key.strip("*\"'.`"))
