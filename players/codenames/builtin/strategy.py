"""The built-in AI in a Codenames seat. Its moves depend on the view alone.

Each strategy imports what it needs in its thread, so that numpy and scipy load off the event loop.
"""

import asyncio
from pathlib import Path
from random import Random

from games.codenames.actions import GiveClue, Say
from games.codenames.setup import OPERATIVE, CardKind, other
from games.codenames.view import CodenamesView
from games.seats import RoleSlot, bots_in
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
        return GiveClue(word=clue.word, number=len(clue.targets), targets=clue.targets)


class BuiltInOperative:
    """Rates the board's words with the built-in listener, and talks about its picks."""

    def __init__(self, models: Path | None = None) -> None:
        """`models` is where the encoder for unknown words is kept. With None it is not used."""
        self._models = models

    async def advise(self, view: CodenamesView, occasion: Occasion) -> Say:
        return await asyncio.to_thread(self._think, view, occasion)

    def _think(self, view: CodenamesView, occasion: Occasion) -> Say:
        from players.codenames.builtin import talk
        from players.codenames.builtin.beliefs import believe
        from players.codenames.builtin.opinion import form_opinion, temperament_of
        from players.local.listener import load_listener

        beliefs = believe(load_listener(view.language, self._models), view)
        opinions = [form_opinion(view, beliefs, temperament_of(name)) for name in _speakers(view)]
        if occasion is Occasion.OPENING:
            message = talk.opening(view, opinions)
        elif occasion is Occasion.REVISION:
            message = talk.revision(view, opinions[-1])
        else:
            message = talk.reply(view, opinions[-1])
        return Say(message=message, confidence=dict(opinions[-1].confidence))


def _speakers(view: CodenamesView) -> list[str]:
    """The names of the team's bot operatives in seat order, up to and including this one."""
    if view.seat is None:
        return [""]
    bots = bots_in(view.seating)
    operatives = filter(RoleSlot(view.team, OPERATIVE).holds, bots)
    ahead = sorted(seat for seat in operatives if seat < view.seat)
    return [*(bots[seat].name for seat in ahead), bots[view.seat].name if view.seat in bots else ""]
