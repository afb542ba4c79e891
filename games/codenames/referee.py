"""Whether a clue may be given while some words are visible."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from games.wordforms import fold, lemma

MAX_CLUE_LENGTH = 40


class Verdict(StrEnum):
    LEGAL = "legal"
    ILLEGAL = "illegal"
    DOUBTFUL = "doubtful"


@dataclass(frozen=True)
class Ruling:
    verdict: Verdict
    reason: str


def judge_clue(clue: str, board: Sequence[str], language: str) -> Ruling:
    """Rule on a clue, given the uncovered words."""
    key = fold(clue)
    if len(clue) > MAX_CLUE_LENGTH or not re.fullmatch(r"[^\W_]+(['-][^\W_]+)*", key):
        return Ruling(Verdict.ILLEGAL, "A clue is one word.")
    for entry in board:
        if lemma(key, language) in {lemma(word, language) for word in fold(entry).split()}:
            reason = f"{key.upper()} is a form of {entry.upper()}, which is on the board."
            return Ruling(Verdict.ILLEGAL, reason)
    return Ruling(Verdict.LEGAL, "It is no form or part of a word on the board.")


def clash(first: str, second: str, language: str) -> bool:
    """Whether two words must not be dealt together."""
    words = [{lemma(word, language) for word in fold(entry).split()} for entry in (first, second)]
    return not words[0].isdisjoint(words[1])
