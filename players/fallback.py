"""Has the built-in AI move when a language model cannot."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from games.core import Action
from players.llm.failures import ModelFailure
from players.local import LANGUAGES

ActionT = TypeVar("ActionT", bound=Action)


async def with_fallback(
    model_move: Awaitable[ActionT], fallback: Callable[[], Awaitable[ActionT]], language: str
) -> ActionT:
    """The model's move, or else the built-in AI's, marked with the reason."""
    try:
        return await model_move
    except ModelFailure as failure:
        if language not in LANGUAGES:
            raise
        marks = {**failure.tally, "fallback": failure.fault.value}
    return (await fallback()).model_copy(update=marks)
