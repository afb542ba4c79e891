"""`/night schedule`: setting a night up, and the list from which nights are cancelled."""

from contextlib import suppress
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

import discord
from discord import ButtonStyle
from discord.app_commands import Choice

from bot.client import GameNight
from bot.controls import panel, person_of, reply_privately, stored_id
from bot.languages import for_everyone
from bot.layout import COLOUR, Component, Page, Screen, action_row, link_button, screen, section
from bot.permissions import require_posting
from bot.scheduler import DISCORD_FAULTS
from bot.text import name, plain
from cogs.night import scheduled_events, typed_time
from cogs.night.schedule import (
    OPENING,
    Channel,
    NightSchedule,
    OpenParty,
    Upcoming,
    is_moderator,
    may_ping,
)
from games.core import Refused
from storage.timers import Timer
from translations import ENGLISH, Text, day_and_month, in_language, tr, weekday_name

_LIST, _CANCEL = "nights_scheduled", "night_cancel"
# Not translated: only what they are understood to mean is shown.
_EXAMPLES = ("8pm", "friday 8pm", "saturday 8pm", "every friday 8pm")
Interaction = discord.Interaction[Any]


class ScheduleCommand:
    """Answers `/night schedule` and its buttons."""

    def __init__(self, bot: GameNight, open_party: OpenParty) -> None:
        self._bot = bot
        self._schedule = NightSchedule(bot, open_party)
        bot.panels[_LIST] = self.show
        bot.panels[_CANCEL] = self._cancel

    async def offer_times(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        """How the words so far are understood. Each label can itself be read back."""
        now, labels = await self._now(interaction), {}
        for words in [typed, f"{typed} 8pm"] if typed.strip() else _EXAMPLES:
            with suppress(Refused):
                meant = typed_time.read(words, now)
                with in_language(ENGLISH):
                    value = _label(meant)
                labels[value] = _label(meant)
        return [Choice(name=label, value=value) for value, label in labels.items()]

    async def add(
        self, interaction: Interaction, when: str, weekly: bool, role: discord.Role | None
    ) -> None:
        await require_posting(interaction)
        host, channel = _member(interaction), self._bot.get_channel(interaction.channel_id or 0)
        if not isinstance(channel, Channel):
            raise Refused(tr("Schedule it in a text or voice channel, since a thread may close."))
        (await self._bot.servers.get(interaction.guild_id)).require_channel(channel)
        if role:
            _require_pingable(role, host, channel)
        now = await self._now(interaction)
        typed = typed_time.read(when, now)
        every_days = 7 if weekly or typed.weekly else 0
        timer = Timer(channel.guild.id, OPENING, 0, typed.local, str(now.tzinfo), every_days)
        night = await self._schedule.add(host, channel, role, timer)
        try:
            await interaction.response.defer(thinking=True)
        finally:
            await self._schedule.set_reminder(night)
        with for_everyone(interaction):
            event_id = await self._schedule.add_event(night, host, channel)
            await interaction.edit_original_response(view=_announcement(night, host, event_id))

    async def show(self, interaction: Interaction, _: str = "") -> None:
        await reply_privately(interaction, Page(await self._list(_member(interaction))))

    async def cancel_in(self, channel: discord.abc.GuildChannel) -> None:
        for plan, _ in await self._schedule.upcoming(channel.guild.id):
            if plan.channel_id == channel.id:
                await self._schedule.cancel(channel.guild.id, plan)

    async def _cancel(self, interaction: Interaction, plan_id: str) -> None:
        member, wanted = _member(interaction), stored_id(plan_id)
        await interaction.response.defer()
        for night, channel in await self._visible(member):
            if night.plan.id != wanted:
                continue
            if not _may_cancel(member, night, channel):
                raise Refused(tr("Only its host or a moderator can cancel a game night."))
            if await self._schedule.cancel(member.guild.id, night.plan):
                with suppress(*DISCORD_FAULTS), for_everyone(interaction):
                    await channel.send(_cancellation(night, member))
        await interaction.edit_original_response(view=await self._list(member))

    async def _list(self, member: discord.Member) -> Screen:
        items: list[Component | str] = []
        for night, channel in await self._visible(member):
            lines = [_when(night.timer), " · ".join([channel.mention, *_people(night)])]
            if _may_cancel(member, night, channel):
                cancel = panel(_CANCEL, night.plan.id).button(
                    tr("Cancel night", context="button"), ButtonStyle.danger
                )
                items.append(section("\n".join(lines), cancel))
            else:
                items.append("\n".join(lines))
        how = tr("Add one with `/night schedule when: friday 8pm`.")
        return screen(
            "## " + tr("Scheduled game nights"),
            *(items or [tr("Nothing is scheduled.")]),
            f"-# {how}",
            colour=COLOUR,
        )

    async def _visible(self, member: discord.Member) -> list[tuple[Upcoming, Channel]]:
        return [
            (night, channel)
            for night in await self._schedule.upcoming(member.guild.id)
            if isinstance(channel := member.guild.get_channel(night.plan.channel_id), Channel)
            and channel.permissions_for(member).view_channel
        ]

    async def _now(self, interaction: Interaction) -> datetime:
        zone = (await self._bot.servers.get(interaction.guild_id)).settings.timezone
        return datetime.fromtimestamp(self._bot.clock.now(), ZoneInfo(zone))


def _label(meant: typed_time.TypedTime) -> str:
    local = meant.local
    parts = {"weekday": weekday_name(local), "date": day_and_month(local), "time": f"{local:%H:%M}"}
    if meant.weekly:
        return Text("{weekday} {date}, {time}, weekly", context="menu").format(**parts)
    return Text("{weekday} {date}, {time}", context="menu").format(**parts)


def _member(interaction: Interaction) -> discord.Member:
    assert isinstance(interaction.user, discord.Member)
    return interaction.user


def _may_cancel(member: discord.Member, night: Upcoming, channel: Channel) -> bool:
    return member.id == night.plan.host_id or is_moderator(member, channel)


def _require_pingable(role: discord.Role, host: discord.Member, channel: Channel) -> None:
    if not may_ping(host, role, channel):
        raise Refused(tr("You can't ping {role} here, so I won't do it for you.", role=role.name))
    if not may_ping(channel.guild.me, role, channel):
        raise Refused(
            tr(
                "I can't ping {role} here. Ask a moderator to make the role mentionable, "
                "or to let me mention all roles.",
                role=role.name,
            )
        )


def _when(timer: Timer) -> str:
    """Discord shows a timestamp in each reader's own time zone and language."""
    time = f"<t:{timer.at:.0f}:F>"
    return tr("**{time}**, then every week", time=time) if timer.every_days else f"**{time}**"


def _people(night: Upcoming) -> list[str]:
    host_id, role = night.plan.host_id, _role_mention(night)
    hosts = [tr("Host: {name}", name=f"<@{host_id}>")] if host_id else []
    return hosts + ([tr("Reminds: {role}", role=role)] if role else [])


def _role_mention(night: Upcoming) -> str | None:
    role_id = night.plan.role_id
    if role_id is None:
        return None
    return "@everyone" if role_id == night.timer.guild_id else f"<@&{role_id}>"


def _announcement(night: Upcoming, host: discord.Member, event_id: int | None) -> Screen:
    timer = night.timer
    lines = [
        "## " + tr("🎲 Game night"),
        _when(timer),
        tr("{name} is hosting. The party opens here on time.", name=name(person_of(host))),
    ]
    if role := _role_mention(night):
        lines.append(tr("I'll remind {role} beforehand.", role=role))
    notes = [
        tr(
            "That is {time} in {zone}, the time zone in `/settings`.",
            time=f"{datetime.fromtimestamp(timer.at, ZoneInfo(timer.zone)):%H:%M}",
            zone=plain(timer.zone),
        )
    ]
    buttons = [panel(_LIST).button(tr("See or cancel", context="button"))]
    if event_id:
        link = f"https://discord.com/events/{timer.guild_id}/{event_id}"
        buttons.insert(0, link_button(tr("Open the event", context="button"), link))
    elif scheduled_events.may_create(host) and scheduled_events.may_create(host.guild.me):
        notes.append(tr("Discord would not list it under Events."))
    else:
        notes.append(tr("To list it under Events, the host and I both need Create Events."))
    text = "\n".join([*lines, *(f"-# {note}" for note in notes)])
    return screen(text, colour=COLOUR, below=[action_row(*buttons)])


def _cancellation(night: Upcoming, member: discord.Member) -> str:
    who, time = name(person_of(member)), f"<t:{night.timer.at:.0f}:F>"
    if night.timer.every_days:
        return tr(
            "{name} has cancelled the weekly game night, from {time} on.", name=who, time=time
        )
    return tr("{name} has cancelled the game night of {time}.", name=who, time=time)
