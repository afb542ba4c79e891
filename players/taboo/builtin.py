"""The built-in AI's Taboo strategy."""

import asyncio
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from rapidfuzz.fuzz import ratio

from games.taboo.actions import PLAIN_MANNER, Clue, Decide, Guess, Result
from games.taboo.grammar import grammar
from games.taboo.reactions import talk_in
from games.taboo.reasons import Reason, Why
from games.taboo.view import TabooView, side
from games.wordforms import Kinship, fold, lexicon, preload, relate, words
from players.local import LANGUAGES
from players.taboo import personalities
from players.taboo.strategy import objection

if TYPE_CHECKING:
    from players.local.taboo import TabooSense

NEAR_ENOUGH = 75
"""How alike, out of 100, a guess and the target must be spelled for an appeal to succeed."""
NO_IDEA = 0.08
"""When its best guess has a smaller chance than this, it says so and asks for another clue."""
MOST_IDEAS = 200
"""The most clues to try. The supply is endless, and an odd card can forbid every one."""


class BuiltInTabooStrategy:
    """Plays from a card's own hints, and then from the built-in knowledge of words."""

    def __init__(self, models_dir: Path | None, language_model: bool = True) -> None:
        self._language_model = language_model
        self._models_dir = models_dir

    async def warm_up(self, language: str) -> None:
        await asyncio.to_thread(preload, language)
        if sense := await self._sense(language):
            await asyncio.to_thread(sense.preload)

    async def clue(self, view: TabooView) -> Clue | None:
        """The next clue. A card opens with the run of hints that the server has heard least."""
        card, heard = view.card, set(view.heard)
        assert card is not None

        def first_fit(ideas: Iterable[str]) -> str | None:
            return next((it for it in islice(ideas, MOST_IDEAS) if not objection(view, it)), None)

        runs = sorted(card.runs, key=lambda run: len(heard.intersection(run)))
        text = first_fit(hint for run in runs[:1] for hint in run if hint not in heard)
        # After that run an oblique hint is no help, so the plainest come first.
        hints = [hint for run in runs for hint in reversed(run)]
        if text is None and (sense := await self._sense(view.language)):
            told = card.target, card.taboo, view.clues, view.wrong_guesses, hints, view.heard
            text = await asyncio.to_thread(lambda: first_fit(sense.clues(*told)))
        text = text or first_fit(hints)
        return Clue(text=text) if text else None

    async def guesses(self, view: TabooView, count: int) -> list[Guess]:
        sense = await self._sense(view.language)
        if sense is None:
            return []
        ranked = await asyncio.to_thread(sense.guesses_for, talk_in(view), count)
        has_no_idea = all(chance < NO_IDEA for _, chance in ranked)
        rivals = [word for word, _ in ranked[1:] + ranked[:1]]
        return [
            Guess(
                text=word,
                manner=personalities.plea(word, view.language) if has_no_idea else PLAIN_MANNER,
                why=personalities.guess_reason(chance, rival, view.language),
            )
            for (word, chance), rival in zip(ranked, rivals, strict=True)
        ]

    async def decide(self, view: TabooView) -> Decide:
        """Rule on spelling alone, and take a person's word on what they meant."""
        assert view.hearing is not None
        appeal = view.hearing.appeal
        play = view.plays[appeal.card]
        if appeal.remark is not None:
            is_near = _is_near(play.remarks[appeal.remark].text, play.card.target, view.language)
            reason = Reason(kind=Why.NEAR_ENOUGH if is_near else Why.DIFFERENT_WORD)
            return Decide(uphold=is_near, reason=reason)
        # A guesser may give up their point, but not have the cluer fined.
        losers = (play.cluer, play.by) if appeal.result is Result.VOID else (play.cluer,)
        is_own = side(view.hearing.seat) == play.team or view.hearing.by in losers
        if play.result is Result.GUESSED and not is_own:
            return Decide(uphold=False, reason=Reason(kind=Why.NOTHING_WRONG))
        return Decide(uphold=True, reason=Reason(kind=Why.BELIEVED))

    async def taboo_words(self, target: str, language: str) -> list[str]:
        sense = await self._sense(language)
        return await asyncio.to_thread(sense.taboo_words, target) if sense else []

    async def _sense(self, language: str) -> "TabooSense | None":
        def load() -> "TabooSense":
            # Imported here, so that numpy and scipy load off the event loop.
            from players.local.taboo import TabooSense

            return TabooSense(self._models_dir, language, self._language_model)

        return await asyncio.to_thread(load) if language in LANGUAGES else None


def _is_near(said: str, target: str, language: str) -> bool:
    """A form or a misspelling of the target, but no other word, part of it or list of guesses."""
    named = [word for word in words(said) if fold(word) not in grammar(language).framing]
    guess = " ".join(named)
    if (relation := relate(guess, target, language)) and relation.kinship <= Kinship.DERIVATION:
        return True
    is_real = all(map(lexicon(language).vouches_for, named))
    return not is_real and ratio(fold(guess), fold(target)) >= NEAR_ENOUGH
