"""The Codenames questions: `guess`, `clue` and `legal`."""

import asyncio
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from cli.ask.question import Asked, Question, Word, Words
from games.codenames.actions import MAX_NUMBER, WORTH_GUESSING, GuessWord, parse_number
from games.codenames.positions import operative_position, spymaster_position
from games.codenames.referee import judge_clue
from games.codenames.setup import TEAM_CARDS, CardKind
from games.core import Refused
from games.seats import LOCAL
from games.wordforms import fold
from players.codenames.player import CodenamesPlayer
from players.codenames.strategy import Occasion
from players.codenames.team import decide

Number = Annotated[
    Annotated[int, Field(ge=0, le=MAX_NUMBER)] | None,
    BeforeValidator(lambda given: None if given is None else parse_number(str(given))),
]


class OperativeQuestion(Question):
    """Asks which board words a clue points to."""

    board: Words = Field(min_length=1)
    clue: Word
    number: Number

    async def answer(self, asked: Asked) -> dict[str, Any]:
        given = _as_given(self.board)
        view = operative_position(
            list(given), self.clue.strip(), self.number, asked.language, asked.bot
        )
        opinion = await CodenamesPlayer(asked.config()).operative.advise(view, Occasion.OPENING)
        ranking = sorted(given, key=lambda word: -opinion.confidence.get(word, 0))
        turn = view.turns[-1]
        while view.uncovered and turn.guesses_left != 0:
            move = decide(view, [opinion])
            if not isinstance(move, GuessWord):
                break
            turn = replace(turn, guesses=(*turn.guesses, move.word))
            view = replace(view, turns=(turn,), covered=dict.fromkeys(turn.guesses, CardKind.RED))
        if asked.model == LOCAL:
            likely = [*turn.guesses, *ranking[: self.number or 0]]
            reasons, known = await asyncio.to_thread(_own_reasons, asked, turn.clue, likely)
        else:
            reasons = stated_reasons(opinion.message, turn.guesses)
            known = max(opinion.confidence.values(), default=0) >= WORTH_GUESSING
        return {
            "ranking": [given[word] for word in ranking],
            "guesses": [given[word] for word in turn.guesses],
            "reasons": {given[word]: reason for word, reason in reasons.items() if reason},
            "known": known,
        }


def _own_reasons(asked: Asked, clue: str, picks: Iterable[str]) -> tuple[dict[str, str], bool]:
    """The built-in AI's reason for each pick, and whether it knows the clue."""
    from players.codenames.builtin.phrases import link_text
    from players.local.listener import load_listener

    listener = load_listener(asked.language, asked.config().models_dir)
    if not listener.knows(clue):
        return {}, False
    found = {word: listener.reason(clue, word) for word in picks}
    return {word: link_text(why, clue, word, asked.language) for word, why in found.items()}, True


def stated_reasons(message: str, picks: Iterable[str]) -> dict[str, str]:
    """For each pick, the first sentence of a model's remark that names it."""
    sentences = re.split(r"(?<=[.!?;])\s+", message)
    return {word: next((said for said in sentences if _names(said, word)), "") for word in picks}


def _names(sentence: str, word: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(fold(word))}(?!\w)", fold(sentence)) is not None


class SpymasterQuestion(Question):
    """Asks for a clue, given the key."""

    own: Words = Field(min_length=1)
    opponent: Words = ()
    neutral: Words = ()
    assassin: Words = ()
    used: Words = ()

    async def answer(self, asked: Asked) -> dict[str, Any]:
        groups = (self.own, self.opponent, self.neutral, self.assassin)
        given = _as_given(word for group in groups for word in group)
        cards = [card for card, group in zip(TEAM_CARDS, groups, strict=True) for _ in group]
        key = dict(zip(given, cards, strict=True))
        view = spymaster_position(key, self.used, asked.language, asked.bot)
        clue = await CodenamesPlayer(asked.config()).spymaster.act(view)
        targets = [given[word] for word in clue.targets]
        return {"clue": clue.word, "number": clue.number, "targets": targets}


class LegalQuestion(Question):
    """Asks whether a clue may be given on a board."""

    board: Words
    clue: str

    async def answer(self, asked: Asked) -> dict[str, Any]:
        ruling = judge_clue(self.clue.strip(), self.board, asked.language)
        return {"verdict": ruling.verdict, "reason": ruling.reason}


def _as_given(words: Iterable[str]) -> dict[str, str]:
    """Maps each word, in lower case as on a board, to the way that the asker wrote it."""
    given: dict[str, str] = {}
    for word in words:
        held = " ".join(word.lower().split())
        if held in given:
            raise Refused(f"{word} is on the board twice.")
        given[held] = word
    return given


QUESTIONS: dict[str, type[Question]] = {
    "guess": OperativeQuestion,
    "clue": SpymasterQuestion,
    "legal": LegalQuestion,
}
