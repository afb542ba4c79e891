"""Keeps scheduled nights: their timers and events, the reminder, and the party's opening."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple

import discord

from bot.client import GameNight
from bot.controls import person_of
from bot.delivery.rest import RolePing
from bot.scheduler import DISCORD_FAULTS, Job
from bot.text import plain
from cogs.night import scheduled_events
from games.core import Refused
from games.seats import Person
from storage.night_plans import NightPlan, NightPlanStore
from storage.timers import Timer
from translations import Text, tr

OPENING, _REMINDER = "night", "night_reminder"
_REMINDER_LEAD = 30 * 60
_GRACE = 60 * 60
_PER_SERVER, _PER_PERSON = 10, 2
_LEAST_GAP = 60 * 60

Channel = discord.TextChannel | discord.VoiceChannel
OpenParty = Callable[[Channel, Person | None], Awaitable[None]]


class Upcoming(NamedTuple):
    """A scheduled night and its next time."""

    plan: NightPlan
    timer: Timer


def may_ping(member: discord.Member, role: discord.Role, channel: Channel) -> bool:
    allowed = channel.permissions_for(member)
    is_open = role.mentionable and not role.is_default()
    return allowed.send_messages and (is_open or allowed.mention_everyone)


def is_moderator(member: discord.Member, channel: Channel) -> bool:
    server_wide = member.guild_permissions
    manages = server_wide.manage_guild or server_wide.manage_events
    return manages or channel.permissions_for(member).manage_messages


class NightSchedule:
    """Adds and cancels scheduled nights, and acts when their timers go off."""

    def __init__(self, bot: GameNight, open_party: OpenParty) -> None:
        self._bot = bot
        self._open_party = open_party
        self._plans = NightPlanStore(bot.database)
        self._adding = asyncio.Lock()
        bot.scheduler.jobs[OPENING] = Job(self._open, _GRACE, missed=self._skip)
        bot.scheduler.jobs[_REMINDER] = Job(self._remind, _REMINDER_LEAD)

    async def upcoming(self, guild_id: int) -> list[Upcoming]:
        """A server's scheduled nights, soonest first."""
        plans = await self._plans.of_server(guild_id)
        timers = await self._bot.scheduler.timers.of_kind(guild_id, OPENING)
        return [Upcoming(plans[timer.subject], timer) for timer in timers if timer.subject in plans]

    async def add(
        self, host: discord.Member, channel: Channel, role: discord.Role | None, timer: Timer
    ) -> Upcoming:
        """Store a night at the time of `timer`, whose subject this fills in."""
        async with self._adding:
            _require_room(await self.upcoming(timer.guild_id), host, channel, timer)
            plan = await self._plans.add(
                timer.guild_id, channel.id, role.id if role else None, host.id
            )
            timer = timer._replace(subject=plan.id)
            await self._bot.scheduler.set(timer)
        return Upcoming(plan, timer)

    async def set_reminder(self, night: Upcoming) -> None:
        """The reminder of a night that is about to begin goes out at once."""
        if night.plan.role_id:
            reminder = night.timer._replace(kind=_REMINDER, lead=_REMINDER_LEAD)
            await self._bot.scheduler.set(reminder)

    async def add_event(
        self, night: Upcoming, host: discord.Member, channel: Channel
    ) -> int | None:
        """List the night under Events, if both the bot and its host are allowed to."""
        event_id = None
        if scheduled_events.may_create(host) and scheduled_events.may_create(channel.guild.me):
            event_id = await scheduled_events.create(channel, night.timer.at)
        if not await self._plans.set_event(night.plan.id, event_id):
            await scheduled_events.delete(self._bot, channel.guild.id, event_id)
        return event_id

    async def cancel(self, guild_id: int, plan: NightPlan) -> bool:
        """Returns False if it had been cancelled already."""
        was_there = await self._forget(guild_id, plan.id)
        await scheduled_events.delete(self._bot, guild_id, plan.event_id)
        return was_there

    async def _forget(self, guild_id: int, plan_id: int) -> bool:
        for kind in (OPENING, _REMINDER):
            await self._bot.scheduler.timers.remove(guild_id, kind, plan_id)
        return await self._plans.remove(plan_id)

    async def _remind(self, guild: discord.Guild, timer: Timer) -> None:
        if (found := await self._find(guild, timer)) is None:
            return
        plan, channel = found
        host, _ = await _host(plan, channel)
        role = guild.get_role(plan.role_id or 0)
        # The ping is the host's, so it lasts only while they could make it themselves.
        pinged = role if role and host and may_ping(host, role, channel) else None
        text = tr("🎲 Game night starts here at {time}.", time=f"<t:{timer.at:.0f}:t>")
        await self._bot.scheduler.post(timer, channel.id, RolePing(text, pinged))

    async def _open(self, guild: discord.Guild, timer: Timer) -> None:
        if (found := await self._find(guild, timer)) is None:
            return
        plan, channel = found
        host, is_gone = await _host(plan, channel)
        notes = []
        try:
            await self._open_party(channel, person_of(host) if host else None)
        except Refused as refusal:
            notes += [tr("🎲 It's time for the scheduled game night."), plain(str(refusal))]
        if is_gone and timer.every_days:
            notes.append(tr("The host has gone, so this is the last weekly night."))
        await self._move_on(Upcoming(plan, timer), channel, host, is_last=is_gone)
        if notes:
            await self._bot.scheduler.post(timer, channel.id, RolePing(" ".join(notes)))

    async def _skip(self, guild: discord.Guild, timer: Timer) -> None:
        if found := await self._find(guild, timer):
            plan, channel = found
            await scheduled_events.delete(self._bot, guild.id, plan.event_id)
            host, _ = await _host(plan, channel)
            await self._move_on(Upcoming(plan, timer), channel, host, is_last=False)

    async def _move_on(
        self, night: Upcoming, channel: Channel, host: discord.Member | None, *, is_last: bool
    ) -> None:
        plan, timer = night
        if is_last or not timer.every_days:
            await self._forget(timer.guild_id, plan.id)
        elif host:
            await self.add_event(Upcoming(plan, timer.following()), host, channel)

    async def _find(self, guild: discord.Guild, timer: Timer) -> tuple[NightPlan, Channel] | None:
        """A timer's night and channel. A night whose channel has been deleted is cancelled."""
        plan = (await self._plans.of_server(guild.id)).get(timer.subject)
        if plan is None:
            await self._forget(guild.id, timer.subject)
        elif isinstance(channel := guild.get_channel(plan.channel_id), Channel):
            return plan, channel
        else:
            await self.cancel(guild.id, plan)
        return None


async def _host(plan: NightPlan, channel: Channel) -> tuple[discord.Member | None, bool]:
    """The host as they are now, and whether they are gone. An outage leaves both unknown."""
    if plan.host_id is None:
        return None, True
    try:
        host = await channel.guild.fetch_member(plan.host_id)
    except DISCORD_FAULTS as error:
        return None, isinstance(error, discord.NotFound)
    return (host, False) if channel.permissions_for(host).view_channel else (None, True)


def _require_room(
    nights: list[Upcoming], host: discord.Member, channel: Channel, new: Timer
) -> None:
    if len(nights) >= _PER_SERVER:
        raise Refused(
            Text("A server can have {most} scheduled nights. Cancel one first.", most=_PER_SERVER)
        )
    own = sum(night.plan.host_id == host.id for night in nights)
    if own >= _PER_PERSON and not is_moderator(host, channel):
        raise Refused(
            Text("You can have {most} scheduled nights. Cancel one first.", most=_PER_PERSON)
        )
    for plan, timer in nights:
        if plan.channel_id == channel.id and _clash(timer, new):
            raise Refused(Text("A game night is already scheduled here within an hour of that."))


def _clash(one: Timer, other: Timer) -> bool:
    earlier, later = sorted((one, other), key=lambda timer: timer.at)
    return later.at - earlier.latest(later.at + _LEAST_GAP - 1).at < _LEAST_GAP
