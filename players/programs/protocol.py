"""What a game's strategy needs of a program. Nothing here can start one."""

from collections.abc import Callable, Mapping
from typing import Protocol, TypeVar

from players.llm.replies import ReplyT

T = TypeVar("T")


class Program(Protocol):
    """A program that sits in one seat for one game."""

    async def ask(
        self, question: Mapping[str, object], schema: type[ReplyT], read: Callable[[ReplyT], T]
    ) -> T:
        """What `read` makes of the answer, or `ModelFailure`. `read` may raise `Unreadable`."""
