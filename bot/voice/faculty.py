"""Hearing or speaking, as something that takes time to get ready and can be lost."""

import logging
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from bot.voice.speech import T
from games.core import Refused
from players.llm.failures import ModelFailure

log = logging.getLogger(__name__)

EngineT = TypeVar("EngineT")
FAILURES_IN_A_ROW = 3


class Faculty(Generic[EngineT]):
    def __init__(self, verb: str, announce: Callable[[str], None]) -> None:
        self._verb = verb
        self._announce = announce
        self._failures = 0
        self.engine: EngineT | None = None
        self.trouble = ""
        """Why it was lost, in words for the players."""

    async def load(self, engine: Awaitable[EngineT]) -> None:
        self.engine = None
        try:
            self.engine, self.trouble, self._failures = await engine, "", 0
        except Refused as refusal:
            self.lose(str(refusal))
        except Exception as error:  # The hub, its client and onnxruntime share no base.
            log.warning("Could not get ready to %s. Run `gamenight doctor`. %s", self._verb, error)
            self.lose("my speech model would not load")

    async def use(self, work: Callable[[EngineT], Awaitable[T]]) -> T | None:
        if self.engine is None:
            return None
        try:
            result = await work(self.engine)
        except Exception as error:
            # The error's own words could quote what was said.
            why = error.fault.value if isinstance(error, ModelFailure) else type(error).__name__
            log.warning("The speech model failed to %s: %s", self._verb, why)
            self._failures += 1
            if self._failures >= FAILURES_IN_A_ROW:
                self.lose(f"my speech model has stopped ({why})")
            return None
        self._failures = 0
        return result

    def lose(self, why: str) -> None:
        if not self.trouble:
            self._announce(f"I can't {self._verb}: {why}. Play goes on in the chat.")
        self.engine, self.trouble = None, why
