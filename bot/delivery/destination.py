"""All that a sender is given in order to post."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

import discord

from bot.delivery.posted import PostedMessages
from bot.delivery.rate_limiter import RateLimiter
from bot.delivery.rest import Rest


class Denied(StrEnum):
    """What Discord would not let the bot do."""

    POST = "post"
    REPLY = "reply"
    PICTURE = "picture"
    THREAD = "thread"
    WEBHOOK = "webhook"
    DM = "dm"


@dataclass(frozen=True)
class Destination:
    """One channel, the rate limiter, and the ids of what has been posted there."""

    client: discord.Client
    channel: discord.PartialMessageable
    rate_limiter: RateLimiter
    posted: PostedMessages
    on_denied: Callable[[Denied], None]

    @property
    def rest(self) -> Rest:
        return Rest(self.client)

    @property
    def cached_channel(self) -> discord.abc.GuildChannel | discord.Thread | None:
        """The channel with its permissions and settings, if Discord has sent them."""
        guild = self.client.get_guild(self.channel.guild_id or 0)
        return guild.get_channel_or_thread(self.channel.id) if guild else None

    def note_failure(self, error: Exception, attempt: Denied) -> None:
        if isinstance(error, discord.Forbidden):
            self.on_denied(attempt)
