"""A bot in a Red/Blue match."""

import asyncio
from functools import partial

from games.redblue.rules import Choose
from games.redblue.view import RedBlueView
from players.config import PlayerConfig
from players.fallback import with_fallback
from players.redblue.model import ask_model
from players.redblue.program import ask_program


class RedBluePlayer:
    """Plays a Red/Blue seat with the configured strategy."""

    def __init__(self, config: PlayerConfig) -> None:
        self._config = config

    async def act(self, view: RedBlueView) -> Choose:
        if self._config.program:
            thinking = ask_program(self._config.program, view)
        elif self._config.model:
            thinking = ask_model(self._config.model, view)
        else:
            return await _ask_built_in(view)
        if self._config.fallback:
            return await with_fallback(thinking, partial(_ask_built_in, view), language="en")
        return await thinking


async def _ask_built_in(view: RedBlueView) -> Choose:
    def think() -> Choose:
        # Imported here, so that numpy loads off the event loop and only when it is needed.
        from players.redblue.builtin.strategy import choose

        return choose(view)

    return await asyncio.to_thread(think)
