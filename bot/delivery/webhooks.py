"""One webhook per channel, through which bots speak with their own names and faces."""

import asyncio

import discord

from bot.delivery.rate_limiter import RateLimiter
from players.personas import PERSONAS

Parent = discord.TextChannel | discord.VoiceChannel | discord.ForumChannel
_FACES = "https://cdn.jsdelivr.net/gh/jdecked/twemoji@15.1.0/assets/72x72/{:x}.png"


def avatar_url(bot_name: str) -> str:
    """Discord takes a webhook's avatar only as a URL, and fetches it itself."""
    return _FACES.format(ord(PERSONAS[bot_name].face))


class Webhooks:
    """The webhooks that the bot has found or made, by channel."""

    def __init__(self, rate_limiter: RateLimiter) -> None:
        self._rate_limiter = rate_limiter
        self._lookups: dict[int, asyncio.Task[discord.Webhook]] = {}
        self._ids: set[int] = set()

    async def of(self, parent: object) -> discord.Webhook | None:
        """The channel's webhook, or None where the bot cannot have one."""
        if not isinstance(parent, Parent):
            return None
        if not parent.permissions_for(parent.guild.me).manage_webhooks:
            return None
        if parent.id not in self._lookups:
            self._lookups[parent.id] = asyncio.create_task(
                _find_or_create(parent, self._rate_limiter)
            )
        try:
            webhook = await asyncio.shield(self._lookups[parent.id])
        except Exception:
            self.forget(parent.id)
            raise
        self._ids.add(webhook.id)
        return webhook

    def owns(self, webhook_id: int | None) -> bool:
        return webhook_id in self._ids

    def forget(self, parent_id: int) -> None:
        self._lookups.pop(parent_id, None)


async def _find_or_create(parent: Parent, rate_limiter: RateLimiter) -> discord.Webhook:
    await rate_limiter.acquire()
    for webhook in await parent.webhooks():
        if webhook.token and webhook.user and webhook.user.id == parent.guild.me.id:
            return webhook
    await rate_limiter.acquire()
    return await parent.create_webhook(name="gamenight")
