"""The morning post: an invitation to today's board, with yesterday's winners."""

from datetime import datetime, time
from zoneinfo import ZoneInfo

import discord
from discord import ButtonStyle

from bot.client import GameNight
from bot.controls import panel
from bot.layout import COLOUR, Component, Page, action_row, screen, separator
from bot.scheduler import Job
from cogs.codenames import daily_ranks
from cogs.members import MemberCache
from storage.daily import DailyStore, TryKey
from storage.timers import Timer
from translations import tr

_KIND = "daily_post"
_GRACE = 4 * 60 * 60


def play_button() -> Component:
    return panel("daily").button(tr("Play today's board", context="button"), ButtonStyle.success)


class DailyPost:
    """Keeps each server's morning post, as a timer whose subject is the channel."""

    def __init__(self, bot: GameNight) -> None:
        self._bot = bot
        self._store = DailyStore(bot.database)
        self._member_cache = MemberCache(bot.clock)
        bot.scheduler.jobs[_KIND] = Job(self._post, _GRACE)

    async def timer(self, guild_id: int) -> Timer | None:
        return next(iter(await self._bot.scheduler.timers.of_kind(guild_id, _KIND)), None)

    async def turn_on(self, guild_id: int, channel_id: int, hour: int) -> None:
        """Post from the next time that it is `hour` on the server's clocks."""
        zone = (await self._bot.servers.get(guild_id)).settings.timezone
        now = self._bot.clock.now()
        local = datetime.combine(datetime.fromtimestamp(now, ZoneInfo(zone)), time(hour))
        timer = Timer(guild_id, _KIND, channel_id, local, zone, every_days=1)
        await self.turn_off(guild_id)
        await self._bot.scheduler.set(timer if timer.due_at > now else timer.following())

    async def turn_off(self, guild_id: int) -> None:
        timers = self._bot.scheduler.timers
        for timer in await timers.of_kind(guild_id, _KIND):
            await timers.remove(guild_id, _KIND, timer.subject)

    async def _post(self, guild: discord.Guild, timer: Timer) -> None:
        if guild.get_channel(timer.subject) is None:
            return await self.turn_off(guild.id)
        today = (await self._store.calendar(guild.id)).day_at(self._bot.clock.now())
        # Moving the hour or the zone can bring the timer round twice in one day.
        if not await self._store.mark_posted(guild.id, today):
            return None
        results = await self._store.results(TryKey(guild.id, today - 1, 0))
        winners = [result for result in results if result.streak]
        invitation = tr("One board for the whole server, played in private. You have one try.")
        parts: list[Component | str] = [f"## {daily_ranks.title(today)}\n{invitation}"]
        if lines := await daily_ranks.result_lines(winners, self._member_cache.lookup(guild)):
            parts += [separator(), "\n".join(["### " + tr("🏆 Yesterday's winners"), *lines])]
        page = Page(screen(*parts, colour=COLOUR, below=[action_row(play_button())]))
        return await self._bot.scheduler.post(timer, timer.subject, page)
