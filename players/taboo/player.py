"""A bot in a Taboo match, in whichever role the turn gives it."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from random import Random
from typing import TypeVar

from games.core import Action, Refused
from games.player import Wait
from games.taboo.actions import PLAIN_MANNER, Begin, Guess, Skip, TimeUp
from games.taboo.appeals import jury, ruling_on_speech
from games.taboo.buzzer import buzz
from games.taboo.cards import TABOO_WORDS, Card, built_in_card, parse_target
from games.taboo.masked_guess import MaskedGuess
from games.taboo.view import Stage, TabooView
from players.config import PlayerConfig
from players.llm.failures import ModelFailure
from players.local import LANGUAGES
from players.taboo import pacing, quick_turn
from players.taboo.builtin import BuiltInTabooStrategy
from players.taboo.model import ModelTabooStrategy
from players.taboo.personalities import manner, personality
from players.taboo.program import ProgramTabooStrategy
from players.taboo.strategy import TabooStrategy
from translations import Text

T = TypeVar("T")
SHORTLIST = 5
"""Guesses thought of at once. They last until the next clue."""
FEWEST_TABOO_WORDS = 3


class TabooPlayer:
    """Plays one seat: it keeps the pace, and leaves the thinking to its strategy."""

    def __init__(self, config: PlayerConfig) -> None:
        local = BuiltInTabooStrategy(config.models_dir, config.taboo_language_model)
        self.strategy: TabooStrategy = ModelTabooStrategy(config.model) if config.model else local
        if config.program:
            self.strategy = ProgramTabooStrategy(config.program, local)
        self._fallback = local if self.strategy is not local and config.fallback else None
        self._waited_for: object = None
        self._clue_waits: list[Wait] = []
        self._shortlist: tuple[object, list[Guess], str] = None, [], ""

    async def act(self, view: TabooView) -> Action | Wait | None:
        if view.stage is Stage.READY:
            await self.strategy.warm_up(view.language)
            if view.seat == view.cluer and pacing.starts_early(view):
                return Wait(pacing.ALONE) if self._has_yet_to_wait(view, 0) else Begin()
        elif view.stage is Stage.REVIEW:
            if view.hearing and view.seat in jury(view.seating, view.hearing):
                if ruling := ruling_on_speech(view, view.hearing.appeal):
                    return ruling
                return _marked(
                    *await self._think(view.language, lambda strategy: strategy.decide(view))
                )
        elif view.seat == view.cluer:
            return await self._give_clue(view)
        elif view.seat in view.guessers:
            return await self._guess(view)
        return None

    async def make_card(self, word: str, language: str) -> Card:
        """The deck's card for a word, or else a new one."""
        target = parse_target(word)
        if card := await asyncio.to_thread(built_in_card, target, language):
            return card
        await self.strategy.warm_up(language)
        ideas, _ = await self._think(
            language, lambda strategy: strategy.taboo_words(target, language)
        )
        taboo: list[str] = []
        for idea in ideas:
            if not buzz(idea, target, taboo, language):
                taboo.append(idea)
        if len(taboo) < FEWEST_TABOO_WORDS:
            raise Refused(
                Text("I don't know {word} well enough to make a card for it.", word=target.upper())
            )
        return Card(target=target, taboo=tuple(taboo[:TABOO_WORDS]))

    async def _give_clue(self, view: TabooView) -> Action | Wait:
        if self._has_yet_to_wait(view, len(view.clues)):
            self._clue_waits = _clue_waits(view)
        if self._clue_waits:
            return self._clue_waits.pop(0)
        if view.is_quick and quick_turn.is_over(view):
            return TimeUp()
        if pacing.gives_up(view):
            return Skip()
        clue, fallback = await self._think(view.language, lambda strategy: strategy.clue(view))
        move = clue.model_copy(update={"echo": not view.is_quick}) if clue else Skip()
        return _marked(move, fallback)

    async def _guess(self, view: TabooView) -> Action | Wait | None:
        assert view.seat is not None
        me = view.seating[view.seat]
        if not pacing.has_guesses_left(view, me):
            return None
        made = sum(remark.by == me for remark in view.remarks)
        # Seeded by the position, so that a seeded match always reads the same.
        rng = Random(f"{me.name} {view.phase} {made}")
        if self._has_yet_to_wait(view, made):
            tempo = personality(me.name).tempo * rng.uniform(*pacing.JITTER)
            until = partial(quick_turn.may_guess, bot=me) if view.is_quick else None
            return Wait(pacing.guess_wait(view) * tempo, until)
        if self._shortlist[0] != (occasion := (view.phase, len(view.clues))):
            guesses, fallback = await self._think(
                view.language, lambda strategy: strategy.guesses(view, SHORTLIST)
            )
            self._shortlist = occasion, guesses, fallback
        _, guesses, fallback = self._shortlist
        for guess in guesses:
            if view.is_new(guess.text):
                if isinstance(guess, MaskedGuess):
                    guesses.remove(guess)  # The view will not show that it has been tried.
                is_plain = guess.manner == PLAIN_MANNER
                style = {
                    "manner": manner(me.name, view.language, rng) if is_plain else guess.manner,
                    "why": guess.why if view.options.reasons else "",
                    "echo": not view.is_quick,
                }
                return _marked(guess.model_copy(update=style), fallback)
        self._waited_for = None
        return None

    def _has_yet_to_wait(self, view: TabooView, remarks_made: int) -> bool:
        """Whether the bot has yet to wait before this remark. It is True once for each."""
        earlier, self._waited_for = self._waited_for, (view.phase, remarks_made)
        return earlier != self._waited_for

    async def _think(
        self, language: str, question: Callable[[TabooStrategy], Awaitable[T]]
    ) -> tuple[T, str]:
        """The answer, and why the built-in AI gave it if the model could not."""
        try:
            return await question(self.strategy), ""
        except ModelFailure as failure:
            if self._fallback is None or language not in LANGUAGES:
                raise
            reason = failure.fault.value
        return await question(self._fallback), reason


def _clue_waits(view: TabooView) -> list[Wait]:
    """The wait before a clue, as a part that is always kept and a part that can be cut short."""
    usual = pacing.next_clue_wait(view)
    if view.is_quick:
        return [Wait(pacing.QUICK_CLUE), Wait(usual, quick_turn.is_cluers_move)]
    if not view.clues:
        return [Wait(pacing.first_clue_wait(view))]
    least = pacing.SHORTEST_CLUE
    return [Wait(least), Wait(usual - least, lambda later: later.is_clue_wanted)]


def _marked(action: Action, fallback: str) -> Action:
    return action.model_copy(update={"fallback": fallback})
