"""Takes Rematch off a channel's last ending once another match has begun there."""

from contextlib import suppress

from bot.delivery.destination import Destination
from bot.delivery.rate_limiter import Priority
from bot.delivery.update_worker import REQUEST_ERRORS

EARLIER_ENDING = "earlier_ending"
"""The name under which a match keeps the id of the ending before it."""


def last_ending(destination: Destination) -> int | None:
    """The message in a closed match's channel that still has a Rematch button."""
    ids = destination.posted.ids
    pages = [id_ for name, id_ in ids.items() if name.startswith("ending")]
    return max(pages, default=ids.get(EARLIER_ENDING))


async def retire_earlier_ending(destination: Destination) -> None:
    message_id = destination.posted.ids.pop(EARLIER_ENDING, None)
    if message_id and await destination.rate_limiter.acquire(Priority.GAME_TALK):
        # The message may be gone or unreadable, and a press on it is answered in any case.
        with suppress(*REQUEST_ERRORS):
            await destination.rest.remove_controls(destination.channel.id, message_id)
