"""A bot in a Red/Blue match."""

import asyncio
from functools import partial

from games.redblue.rules import Choose
from games.redblue.view import RedBlueView
from players.llm.failures import or_else
from players.llm.redblue import ask_model
from players.llm.terms import Terms


class RedBluePlayer:
    def __init__(self, terms: Terms) -> None:
        self._terms = terms

    async def act(self, view: RedBlueView) -> Choose:
        if self._terms.model is None:
            return await _ask_local(view)
        thinking = ask_model(self._terms.model, view)
        if self._terms.fallback:
            return await or_else(thinking, partial(_ask_local, view), language="en")
        return await thinking


async def _ask_local(view: RedBlueView) -> Choose:
    def think() -> Choose:
        # Imported here, so that numpy loads off the event loop and only when it is needed.
        from players.redblue.local import choose

        return choose(view)

    return await asyncio.to_thread(think)
