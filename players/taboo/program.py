"""A program gives clues and guesses in Taboo."""

import asyncio
from collections.abc import Iterable

from pydantic import BaseModel

from games.taboo.actions import MAX_CLUE, MAX_GUESS, Clue, Decide, Guess
from games.taboo.view import TabooView
from games.wordforms import preload
from players.llm.failures import Fault, ModelFailure
from players.llm.replies import tidy
from players.programs.protocol import Program
from players.taboo.model import CLUE_TRIES
from players.taboo.strategy import TabooStrategy, objection
from prompts.taboo import MAX_REMARKS


class _ClueAnswer(BaseModel):
    clue: str | None
    """None gives the card up."""


class _GuessAnswer(BaseModel):
    ranking: list[str]


class ProgramTabooStrategy:
    """Asks a program to play. The protocol has no appeals or new cards: `built_in` does those."""

    def __init__(self, program: Program, built_in: TabooStrategy) -> None:
        self._program = program
        self._built_in = built_in

    async def warm_up(self, language: str) -> None:
        await asyncio.to_thread(preload, language)

    async def clue(self, view: TabooView) -> Clue | None:
        assert view.card is not None
        card = {"ask": "taboo-clue", "target": view.card.target, "taboo": view.card.taboo}
        held_back: list[str] = []
        for _ in range(CLUE_TRIES):
            question = card | _so_far(view, held_back)
            text = await self._program.ask(question, _ClueAnswer, lambda answer: answer.clue)
            if text is None:
                return None
            text = tidy(text, MAX_CLUE)
            if not (reason := objection(view, text)):
                return Clue(text=text)
            held_back.append(text)
        raise ModelFailure(Fault.NO_MOVE, reason or "")

    async def guesses(self, view: TabooView, count: int) -> list[Guess]:
        question = {"ask": "taboo-guess", **_so_far(view)}
        ranking = await self._program.ask(question, _GuessAnswer, lambda answer: answer.ranking)
        words = (tidy(word, MAX_GUESS) for word in ranking[:MAX_REMARKS])
        return [Guess(text=word) for word in words if view.is_new(word)][:count]

    async def decide(self, view: TabooView) -> Decide:
        return await self._built_in.decide(view)

    async def taboo_words(self, target: str, language: str) -> Iterable[str]:
        return await self._built_in.taboo_words(target, language)


def _so_far(view: TabooView, held_back: Iterable[str] = ()) -> dict[str, object]:
    return {
        "clues": [*view.clues, *held_back][-MAX_REMARKS:],
        "guesses": view.wrong_guesses[-MAX_REMARKS:],
        "language": view.language,
    }
