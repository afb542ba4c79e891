"""The part of `/settings` for the server's time zone and the daily board's morning post."""

import asyncio
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

import discord
from discord import ui
from discord.app_commands import Choice

from bot import time_zones
from bot.client import GameNight
from bot.controls import EXPIRED, MENU_SIZE, answers, choice_field, panel
from bot.permissions import require_manager
from bot.text import plain
from cogs.codenames.daily_post import DailyPost
from games.core import Refused
from storage.daily_calendar import change_zone
from translations import tr

_OFF, _USUAL_HOUR = "off", 9
_HOURS = {str(hour): f"{hour:02}:00" for hour in range(24)}


class CalendarSettings:
    """Shows and changes the settings that depend on the time of day."""

    def __init__(self, bot: GameNight) -> None:
        self._bot = bot
        self._post = DailyPost(bot)

    def offer_zones(self, typed: str) -> list[Choice[str]]:
        now = self._bot.clock.now()
        places = time_zones.search(typed, now)[:MENU_SIZE]
        return [Choice(name=time_zones.label(place, now), value=place.zone) for place in places]

    async def set_zone(self, guild_id: int, typed: str) -> None:
        zone = await asyncio.to_thread(time_zones.zone_meant, typed, self._bot.clock.now())
        await change_zone(self._bot.database, guild_id, zone, self._bot.clock.now())
        await self._bot.servers.reload(guild_id)
        if timer := await self._post.timer(guild_id):
            await self._post.turn_on(guild_id, timer.subject, timer.local.hour)

    async def summary(self, interaction: discord.Interaction[Any]) -> str:
        zone = (await self._bot.servers.get(interaction.guild_id)).settings.timezone
        now = datetime.fromtimestamp(self._bot.clock.now(), ZoneInfo(zone))
        timer = await self._post.timer(interaction.guild_id or 0)
        post = tr("**Daily board:** not posted")
        if timer:
            channel, time = f"<#{timer.subject}>", f"{timer.local:%H:%M}"
            post = tr("**Daily board:** posted in {channel} at {time}", channel=channel, time=time)
        how = tr("Change it with `/settings timezone`. Scheduled nights keep their times.")
        return "\n".join(
            [
                "### " + tr("Time"),
                tr(
                    "**Time zone:** {zone}, where it is {time}",
                    zone=plain(zone),
                    time=f"{now:%H:%M}",
                ),
                f"-# {how}",
                post,
            ]
        )

    async def open_form(self, interaction: discord.Interaction[Any], _: str) -> None:
        require_manager(interaction)
        assert interaction.guild is not None
        timer = await self._post.timer(interaction.guild.id)
        usual = interaction.guild.get_channel(timer.subject) if timer else interaction.channel
        chosen = [discord.Object(usual.id)] if isinstance(usual, discord.TextChannel) else []
        channels: ui.ChannelSelect[Any] = ui.ChannelSelect(
            custom_id="channel",
            channel_types=[discord.ChannelType.text, discord.ChannelType.news],
            default_values=chosen,
            required=True,
        )
        hour = str(timer.local.hour if timer else _USUAL_HOUR)
        hours = {_OFF: tr("Don't post it", context="menu")} | _HOURS
        form = panel("daily_post_save").modal(
            tr("Post the daily board", context="form"),
            choice_field(
                "hour", tr("Time of day, in the server's time zone", context="form"), hours, hour
            ),
            ui.Label(text=tr("Channel", context="form"), component=channels),
        )
        await interaction.response.send_modal(form)

    async def save_form(self, interaction: discord.Interaction[Any]) -> None:
        require_manager(interaction)
        guild, given = self._bot.get_guild(interaction.guild_id or 0), answers(interaction)
        hour, channel_id = (next(iter(given.get(key, ())), "") for key in ("hour", "channel"))
        if hour not in (_OFF, *_HOURS):
            raise Refused(EXPIRED)
        if hour == _OFF:
            return await self._post.turn_off(interaction.guild_id or 0)
        channel = guild.get_channel(int(channel_id)) if guild and channel_id.isdecimal() else None
        if channel is None or not channel.permissions_for(channel.guild.me).send_messages:
            raise Refused(tr("I can't post there without View Channel and Send Messages."))
        (await self._bot.servers.get(channel.guild.id)).require_channel(channel)
        return await self._post.turn_on(channel.guild.id, channel.id, int(hour))
