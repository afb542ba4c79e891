"""Every message with a picture also has a text form, for when Discord refuses the picture."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.delivery.update_worker import is_outage

ResultT = TypeVar("ResultT")
_MISSING_PERMISSIONS = 50013


class PictureFallback:
    """Tries a message with pictures and then without, and stops trying once they are refused."""

    def __init__(self) -> None:
        self.refusal: discord.HTTPException | None = None

    async def send(
        self, send: Callable[[bool], Awaitable[ResultT]], *, allowed: bool = True
    ) -> ResultT:
        """`send` is told whether to use pictures."""
        if not allowed or self.refusal:
            return await send(False)
        try:
            return await send(True)
        except discord.HTTPException as error:
            if error.status in (403, 404) and error.code != _MISSING_PERMISSIONS:
                raise  # The message itself is out of reach.
            result = await send(False)
            self.refusal = None if is_outage(error) else error
            return result
