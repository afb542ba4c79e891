"""A language model gives clues, guesses, hears appeals and makes cards."""

import asyncio

from games.seats import Seat
from games.taboo.actions import MAX_CLUE, MAX_GUESS, MAX_REASON, Clue, Decide, Guess
from games.taboo.cards import MAX_TARGET
from games.taboo.masked_guess import MaskedGuess
from games.taboo.reasons import verbatim
from games.taboo.view import TabooView
from games.wordforms import preload
from players.llm.failures import Fault, ModelFailure
from players.llm.gateway import Model
from players.llm.replies import ReplyT, tidy
from players.profanity import OBJECTION, censor, is_offensive
from players.taboo.personalities import personality
from players.taboo.replies import AppealRuling, Guesses, ReasonedGuesses, TabooClues, TabooWords
from players.taboo.strategy import objection
from prompts import Prompt
from prompts.taboo import appeal_prompt, card_prompt, cluer_prompt, guesser_prompt

CLUE_TRIES = 2


class ModelTabooStrategy:
    """Asks a language model for each clue, guess, ruling and card."""

    def __init__(self, model: Model) -> None:
        self._model = model

    async def warm_up(self, language: str) -> None:
        await asyncio.to_thread(preload, language)

    async def clue(self, view: TabooView) -> Clue:
        objections: dict[str, str] = {}
        for _ in range(CLUE_TRIES):
            reply = await self._ask(view.seat, cluer_prompt(view, objections), TabooClues)
            for text in (tidy(clue, MAX_CLUE) for clue in reply.clues):
                reason = OBJECTION if is_offensive(text, view.language) else objection(view, text)
                if not reason:
                    return Clue(text=text)
                objections[text] = reason
        raise ModelFailure(Fault.NO_MOVE)

    async def guesses(self, view: TabooView, count: int) -> list[Guess]:
        assert view.seat is not None
        prompt = guesser_prompt(view, count, personality(view.seating[view.seat].name).voice)
        if view.options.reasons:
            reasoned = await self._ask(view.seat, prompt, ReasonedGuesses)
            ideas = [(guess.word, guess.why) for guess in reasoned.guesses]
        else:
            ideas = [(word, "") for word in (await self._ask(view.seat, prompt, Guesses)).guesses]
        return [_guess(tidy(word, MAX_GUESS), why, view) for word, why in ideas[:count]]

    async def decide(self, view: TabooView) -> Decide:
        reply = await self._ask(view.seat, appeal_prompt(view), AppealRuling)
        return Decide(uphold=reply.uphold, reason=verbatim(_reason(reply.reason, view)))

    async def taboo_words(self, target: str, language: str) -> list[str]:
        reply = await self._ask(None, card_prompt(target, language), TabooWords)
        ideas = (tidy(word, MAX_TARGET + 1).lower() for word in reply.taboo)
        fitting = (idea for idea in ideas if 0 < len(idea) <= MAX_TARGET)
        return [idea for idea in fitting if not is_offensive(idea, language)]

    async def _ask(self, seat: Seat | None, prompt: Prompt, schema: type[ReplyT]) -> ReplyT:
        return await self._model.ask(seat, prompt, schema, lambda reply: reply)


def _guess(text: str, why: str, view: TabooView) -> Guess:
    kind = MaskedGuess if is_offensive(text, view.language) else Guess
    return kind(text=text, why=_reason(why, view))


def _reason(text: str, view: TabooView) -> str:
    return censor(tidy(text, MAX_REASON), view.language)
