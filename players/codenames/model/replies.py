"""The shapes of a model's Codenames replies.

A list of votes keeps each schema the same from board to board, and providers compile it once.
"""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from pydantic import AfterValidator, AliasChoices, BeforeValidator, Field

from games.codenames.actions import MAX_NUMBER
from games.codenames.setup import BOARD_SIZE
from games.wordforms import fold
from players.llm.replies import ReplyShape
from players.playbook import MAX_CANDIDATES

MOST_CHANGES = 4
LONGEST_WORD = 200
"""Longer than any board word. Folding takes quadratic time over a run of marks."""


def _at_most(count: int) -> Any:
    # Stops a small model from going on for ever, yet a longer list is still read.
    return Field(json_schema_extra={"maxItems": count})


def _from_mapping(votes: object) -> object:
    if isinstance(votes, dict):
        return [{"word": word, "confidence": confidence} for word, confidence in votes.items()]
    return votes


class Candidate(ReplyShape):
    """One proposed clue, and the words that it is meant for."""

    clue: str
    targets: Annotated[list[str], _at_most(MAX_NUMBER)]
    link: str = ""


class CandidateClues(ReplyShape):
    """A spymaster's proposed clues, best first."""

    clues: Annotated[list[Candidate], _at_most(MAX_CANDIDATES)]


class _Explanation(ReplyShape):
    # Anthropic may refuse a request for a model's "reasoning", but not one for an explanation.
    explanation: str = Field("", validation_alias=AliasChoices("explanation", "reasoning"))


class _Message(ReplyShape):
    message: str = ""


Confidence = Annotated[
    float, Field(allow_inf_nan=False), AfterValidator(lambda score: max(-10, min(10, score)))
]


class Vote(ReplyShape):
    """An operative's confidence in one word."""

    word: str
    confidence: Confidence


class Votes(ReplyShape):
    """An operative's confidence in each word."""

    votes: Annotated[list[Vote], _at_most(BOARD_SIZE), BeforeValidator(_from_mapping)]


# The last base's fields come first, so the model writes its thoughts before its answer.
class ReasonedCandidateClues(CandidateClues, _Explanation):
    """A spymaster's short explanation, followed by its proposed clues."""


class Opening(Votes, _Message):
    """An operative's first remark on a clue, followed by its votes."""


class Change(ReplyShape):
    """A changed vote, with the reason."""

    word: str
    reason: str = ""
    confidence: Confidence


class Revision(ReplyShape):
    """An operative's later remark, and the votes that it changes."""

    message: str
    changes: Annotated[Sequence[Change], _at_most(MOST_CHANGES)] = ()
    go_on: bool = False


class Heard(ReplyShape):
    """What an operative understood people to ask of the team."""

    ruled_out: Annotated[Sequence[str], _at_most(BOARD_SIZE)] = ()
    allowed_again: Annotated[Sequence[str], _at_most(BOARD_SIZE)] = ()


class Reply(Revision, Heard):
    """What an operative understood of a person's remark, and its answer."""


class Answer(Heard):
    """The same from an operative that is keeping its picks back."""

    asked_for_picks: bool = False
    message: str


class BoardWords:
    """Matches a model's spelling of a word to the board's."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = {fold(word): word for word in words}

    def find(self, written: str) -> str | None:
        key = fold(written[:LONGEST_WORD])
        return self._words.get(key) or self._words.get(key.strip("*\"'.`"))
