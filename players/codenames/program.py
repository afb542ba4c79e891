"""A program gives clues and guesses, in Codenames or Duet."""

import asyncio
from functools import partial
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field

from games.codenames.actions import MAX_NUMBER, MAX_REMARK, GiveClue, Say
from games.codenames.findings import MAX_CLUE_LENGTH
from games.codenames.referee import Verdict, judge_clue
from games.codenames.setup import CardKind, other
from games.codenames.view import CodenamesView
from players.codenames.model.replies import BoardWords
from players.codenames.strategy import WORTH_EXTRA_GUESS, Occasion
from players.llm.failures import Fault, ModelFailure
from players.llm.replies import Unreadable, tidy
from players.playbook import Playbook
from players.programs.protocol import Program

UNLIMITED = "unlimited"
SUREST = 10
_Number = Annotated[
    Annotated[int, Field(ge=0, le=MAX_NUMBER)] | None,
    BeforeValidator(lambda number: None if number == UNLIMITED else number),
]


class _ClueAnswer(BaseModel):
    clue: str
    number: _Number
    targets: list[str] = []


class _GuessAnswer(BaseModel):
    ranking: list[str] = []
    guesses: list[str] | None = None
    reasons: dict[str, str] = {}


class ProgramSpymaster:
    """Asks a program for a clue. One that the referee turns down comes back to it as used."""

    def __init__(self, program: Program, playbook: Playbook) -> None:
        self._program = program
        self._playbook = playbook

    async def act(self, view: CodenamesView) -> GiveClue:
        used, illegal = [*(turn.clue for turn in view.turns), *view.rejected], 0
        question = {
            "ask": "clue",
            "own": view.hidden(CardKind(view.team)),
            "opponent": view.hidden(CardKind(other(view.team))),
            "neutral": view.hidden(CardKind.BYSTANDER),
            "assassin": view.hidden(CardKind.ASSASSIN),
            "language": view.language,
        }
        for _ in range(self._playbook.clue_tries):
            asked = question | {"used": used}
            clue = await self._program.ask(asked, _ClueAnswer, partial(_clue, view))
            ruling = await asyncio.to_thread(judge_clue, clue.word, view.uncovered, view.language)
            if ruling.verdict is Verdict.LEGAL:
                return clue.model_copy(update={"illegal_tries": illegal})
            illegal += ruling.verdict is Verdict.ILLEGAL
            used.append(clue.word)
        failure = ModelFailure(Fault.NO_MOVE, ruling.reason)
        failure.tally["illegal_tries"] = illegal
        raise failure


class ProgramOperative:
    """Asks a program for its guesses, and casts them as votes. It takes no part in discussion."""

    def __init__(self, program: Program) -> None:
        self._program = program

    async def advise(self, view: CodenamesView, occasion: Occasion) -> Say:
        earlier = view.advice().get(view.seat) if view.seat else None
        if earlier and occasion is not Occasion.OPENING:
            return Say(message="", confidence=earlier.confidence)
        turn = view.turns[-1]
        number = turn.number and max(turn.number - len(turn.guesses), 1)
        question = {
            "ask": "guess",
            "board": view.uncovered,
            "clue": turn.clue,
            "number": UNLIMITED if number is None else number,
            "language": view.language,
        }
        return await self._program.ask(question, _GuessAnswer, partial(_votes, view, number))


def _clue(view: CodenamesView, answer: _ClueAnswer) -> GiveClue:
    # One character over the limit, so that the referee still sees a long clue as such.
    if not (word := tidy(answer.clue, MAX_CLUE_LENGTH + 1)):
        raise Unreadable("its clue was empty")
    own = BoardWords(view.hidden(CardKind(view.team)))
    targets = tuple(dict.fromkeys(filter(None, map(own.find, answer.targets))))
    return GiveClue(word=word, number=answer.number, targets=targets)


def _votes(view: CodenamesView, number: int | None, answer: _GuessAnswer) -> Say:
    """Votes that make a lone operative try the program's guesses in order, and then pass."""
    board = BoardWords(view.uncovered)
    wanted = answer.ranking[: number or 1] if answer.guesses is None else answer.guesses
    if stray := [word for word in wanted if not board.find(word)]:
        raise Unreadable(f"it guessed {tidy(stray[0], MAX_CLUE_LENGTH)!r}, which is not in play")
    guesses = list(dict.fromkeys(filter(None, map(board.find, wanted))))
    ranking = list(dict.fromkeys(filter(None, map(board.find, answer.ranking))))
    if not (guesses or ranking):
        raise Unreadable("it named no word of the board in `ranking` or `guesses`")
    step = (SUREST - WORTH_EXTRA_GUESS) / len(view.uncovered)
    confidence = {
        **dict.fromkeys(view.uncovered, -step * len(ranking)),
        **{word: -step * place for place, word in enumerate(ranking)},
        **{word: SUREST - step * place for place, word in enumerate(guesses)},
    }
    reasons = {board.find(word): reason for word, reason in answer.reasons.items()}
    message = " ".join(reasons[word] for word in guesses if word in reasons)
    return Say(message=tidy(message, MAX_REMARK), confidence=confidence)
