"""Holds a recogniser or a synthesizer, which takes time to load and can fail."""

import logging
from collections.abc import Awaitable, Callable
from typing import Generic, Literal, TypeVar

from bot.voice.speech import T
from games.core import Refused
from players.llm.failures import ModelFailure
from translations import Text

log = logging.getLogger(__name__)

EngineT = TypeVar("EngineT")
FAILURES_IN_A_ROW = 3


class EngineSlot(Generic[EngineT]):
    """One call's recogniser or synthesizer. After repeated failures it gives up, and says so."""

    def __init__(self, verb: Literal["listen", "speak"], announce: Callable[[Text], None]) -> None:
        """`announce` is called once, when it gives up."""
        self._verb = verb
        self._announce = announce
        self._failures = 0
        self.engine: EngineT | None = None
        self.fault: Text | None = None
        """Why there is no engine, in words for the players."""

    async def load(self, engine: Awaitable[EngineT]) -> None:
        self.engine = None
        try:
            self.engine, self.fault, self._failures = await engine, None, 0
        except Refused as refusal:
            self.give_up(refusal.args[0])
        except Exception as error:  # The hub, its client and onnxruntime share no base class.
            log.warning("Could not get ready to %s. Run `gamenight doctor`. %s", self._verb, error)
            self.give_up(Text("my speech model would not load", context="why voice does not work"))

    async def use(self, work: Callable[[EngineT], Awaitable[T]]) -> T | None:
        """The result of `work`, or None if there is no engine or it failed."""
        if self.engine is None:
            return None
        try:
            result = await work(self.engine)
        except Exception as error:
            # The error's message is left out, since it could quote what was said.
            why = error.fault.value if isinstance(error, ModelFailure) else type(error).__name__
            log.warning("The speech model failed to %s: %s", self._verb, why)
            self._failures += 1
            if self._failures >= FAILURES_IN_A_ROW:
                self.give_up(
                    Text(
                        "my speech model has stopped ({cause})",
                        context="why voice does not work",
                        cause=why,
                    )
                )
            return None
        self._failures = 0
        return result

    def give_up(self, why: Text) -> None:
        if not self.fault:
            self._announce(
                Text("I can't listen: {reason}. Play goes on in the chat.", reason=why)
                if self._verb == "listen"
                else Text("I can't speak: {reason}. Play goes on in the chat.", reason=why)
            )
        self.engine, self.fault = None, why
