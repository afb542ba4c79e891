"""The record of what has been posted, so that a restart edits it and posts nothing twice."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from pydantic import BaseModel, PrivateAttr

from bot.delivery.rest import TokenMessage


class Lapsing(NamedTuple):
    """A reply whose controls work until its token expires, or until its phase ends."""

    token: TokenMessage
    phase: int | None
    is_private: bool
    language: str


class PostedMessages(BaseModel):
    """The messages of one match, as they are stored until it closes."""

    ids: dict[str, int] = {}
    """The channel's messages, and its thread, by name."""
    dms: dict[int, tuple[int, int]] = {}
    """Each person's DM, as a channel and a message."""
    replies: dict[int, TokenMessage] = {}
    """Each person's private reply that is being kept up to date."""
    lapsing: dict[int, Lapsing] = {}
    """The panels and offers that are open, by message."""
    notices: set[str] = set()
    """The faults that the host has been told of."""
    _store: Callable[[str], Awaitable[None]] = PrivateAttr()

    @classmethod
    def load(cls, stored: str | None, store: Callable[[str], Awaitable[None]]) -> "PostedMessages":
        posted = cls.model_validate_json(stored or "{}")
        posted._store = store
        return posted

    async def remember(self, name: str, message_id: int | None) -> None:
        if message_id is None:
            self.ids.pop(name, None)
        else:
            self.ids[name] = message_id
        await self.save()

    async def save(self) -> None:
        await self._store(self.model_dump_json(exclude_defaults=True))
