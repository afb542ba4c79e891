"""The built-in AI in a Codenames seat. Its moves depend on the view alone.

Each strategy imports what it needs in its thread, so that numpy and scipy load off the event loop.
"""

import asyncio
from pathlib import Path
from random import Random

from games.codenames.actions import MAX_REMARK, GiveClue, Say
from games.codenames.setup import CardKind, other
from games.codenames.view import CodenamesView
from players.codenames.strategy import Occasion


class BuiltInSpymaster:
    """Searches the built-in word table for the best clue."""

    def __init__(self, models: Path | None = None) -> None:
        """`models` is where the encoder for unknown words is kept. With None it is not used."""
        self._models = models

    async def act(self, view: CodenamesView) -> GiveClue:
        return await asyncio.to_thread(self._think, view)

    def _think(self, view: CodenamesView) -> GiveClue:
        from players.codenames.builtin.clues import Position, best_clue
        from players.codenames.builtin.phrases import link_text, listed, or_hunches
        from players.local.listener import load_listener

        position = Position(
            own=view.hidden(CardKind(view.team)),
            opponent=view.hidden(CardKind(other(view.team))),
            neutral=view.hidden(CardKind.BYSTANDER),
            assassin=view.hidden(CardKind.ASSASSIN),
            used=(*(turn.clue for turn in view.turns), *view.rejected),
            solo=view.options.mode == "solo",
        )
        listener = load_listener(view.language, self._models)
        clue = best_clue(listener, position, view.options.level, Random(repr(position)))
        links = {
            word: link_text(listener.reason(clue.word, word), clue.word, word, view.language)
            for word in clue.targets
        }
        why = listed(or_hunches(links, view.language), view.language)[:MAX_REMARK]
        return GiveClue(word=clue.word, number=len(clue.targets), targets=clue.targets, why=why)


class BuiltInOperative:
    """Rates the board's words with the built-in listener, and talks about its picks."""

    def __init__(self, models: Path | None = None) -> None:
        """`models` is where the encoder for unknown words is kept. With None it is not used."""
        self._models = models

    async def advise(self, view: CodenamesView, occasion: Occasion) -> Say:
        return await asyncio.to_thread(self._think, view, occasion)

    def _think(self, view: CodenamesView, occasion: Occasion) -> Say:
        from players.codenames.builtin.advice import Adviser
        from players.local.listener import load_listener

        return Adviser(view, load_listener(view.language, self._models)).advise(occasion)
