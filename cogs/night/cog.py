"""The `/night` commands, and every open night."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import GameNight
from bot.controls import EXPIRED, person_of, reply_privately, stored_id
from bot.permissions import require_posting
from bot.session.match_session import MatchSession
from cogs.night import presses, screens
from cogs.night.plan import party_seating
from cogs.night.schedule_command import ScheduleCommand
from cogs.night.session import OVER, NightSession
from games.core import Refused
from games.seats import Person, RoleSlot, Seating
from storage.nights import Member, NightStore, Presence
from translations import Text, tr


class NightCog(commands.GroupCog, group_name="night", group_description="Run a game night"):
    """Opens and ends nights, and tells each of what happens in its channel."""

    def __init__(self, bot: GameNight) -> None:
        self.bot = bot
        self._store = NightStore(bot.database)
        self._sessions: dict[int, NightSession] = {}
        self._scheduling = ScheduleCommand(bot, self.open_party)
        bot.panels[screens.VERB] = self._press
        bot.registry.party_seating = self._party_seating

    async def cog_load(self) -> None:
        for night_id, guild_id in await self._store.unfinished():
            if self.bot.settings.own_shards.serve(guild_id):
                await self._admit(night_id)

    async def cog_unload(self) -> None:
        for session in self._sessions.values():
            session.suspend()

    def at(self, channel_id: int) -> NightSession | None:
        """The night that is on in a channel."""
        own = (it for it in self._sessions.values() if it.night.channel_id == channel_id)
        return next((session for session in own if not session.night.ended_at), None)

    async def open_party(
        self, channel: discord.abc.GuildChannel | discord.Thread, host: Person | None
    ) -> None:
        """Open a night that nobody has just asked for. Its host is seated once they join."""
        members = [Member(host, Presence.AWAY)] if host else []
        await (await self._open(channel, members, None)).show()

    @app_commands.command(name="start", description="Open a party that plays all evening")
    @app_commands.describe(voice="Hold it in the chat of your voice channel, to play aloud")
    async def start_command(self, interaction: discord.Interaction, voice: bool = False) -> None:
        person, here = person_of(interaction.user), self._channel_of(interaction)
        channel = self.bot.voice.channel_of(interaction.user) if voice else here
        if session := self.at(channel.id):
            return await self._rejoin(session, interaction)
        if channel.id == interaction.channel_id:
            await require_posting(interaction)
        state = interaction.user.voice if isinstance(interaction.user, discord.Member) else None
        session = await self._open(
            channel, [Member(person, Presence.HERE)], state and state.channel
        )
        try:
            with session.message.awaiting_reply():
                if channel.id == interaction.channel_id:
                    await session.message.send_as_reply(interaction)
                else:
                    await reply_privately(
                        interaction, tr("The party is in {channel}.", channel=channel.mention)
                    )
        finally:
            session.wake()

    @app_commands.command(name="end", description="End the night and crown its champion, as host")
    async def end_command(self, interaction: discord.Interaction) -> None:
        if (session := self.at(self._channel_of(interaction).id)) is None:
            raise Refused(Text("There is no game night here. Open one with /night start."))
        await presses.end(session, interaction)

    @app_commands.command(name="schedule", description="Schedule a night, or see and cancel them")
    @app_commands.describe(
        when="Such as friday 8pm, in the server's time zone",
        weekly="Repeat it every week",
        remind="A role to ping half an hour before",
    )
    async def schedule_command(
        self,
        interaction: discord.Interaction,
        when: str | None = None,
        weekly: bool = False,
        remind: discord.Role | None = None,
    ) -> None:
        if when is None and not (weekly or remind):
            await self._scheduling.show(interaction)
        else:
            await self._scheduling.add(interaction, when or "", weekly, remind)

    @schedule_command.autocomplete("when")
    async def _offer_times(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return await self._scheduling.offer_times(interaction, typed)

    @commands.Cog.listener("on_guild_channel_delete")
    async def _cancel_scheduled(self, channel: discord.abc.GuildChannel) -> None:
        await self._scheduling.cancel_in(channel)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        for session in self._sessions.values():
            session.wake()

    @commands.Cog.listener("on_session_open")
    @commands.Cog.listener()
    async def on_match_closed(self, match: MatchSession) -> None:
        for session in self._sessions.values():
            if session.night.channel_id == match.channel.id:
                session.wake()

    @commands.Cog.listener()
    async def on_voice_state_update(
        self, who: discord.Member, before: discord.VoiceState, after: discord.VoiceState
    ) -> None:
        was_in, is_in = (state.channel.id if state.channel else 0 for state in (before, after))
        for session in list(self._sessions.values()):
            if was_in != is_in and session.night.call_id in (was_in, is_in):
                await session.note_call(who.id, is_in=session.night.call_id == is_in)

    @commands.Cog.listener("on_guild_remove")
    @commands.Cog.listener()
    async def on_guild_channel_delete(self, place: discord.abc.Snowflake) -> None:
        for session in list(self._sessions.values()):
            if place.id in (session.night.channel_id, session.night.guild_id):
                await session.abandon()

    async def _open(self, channel: Any, members: Sequence[Member], call: Any) -> NightSession:
        """A night in a voice channel's chat belongs to that call, whichever its host is in."""
        (await self.bot.servers.get(channel.guild.id)).require_channel(channel)
        call = channel if isinstance(channel, discord.VoiceChannel) else call
        now = self.bot.clock.now()
        night_id = await self._store.create(channel.guild.id, channel.id, call and call.id, now)
        if night_id is None:
            raise Refused(Text("A game night is already on here. Join it with /night start."))
        await self._store.save_members(await self._store.load(night_id), members, now)
        return await self._admit(night_id)

    async def _admit(self, night_id: int) -> NightSession:
        night = await self._store.load(night_id)
        server = await self.bot.servers.get(night.guild_id)
        forget = partial(self._sessions.pop, night_id, None)
        self._sessions[night_id] = NightSession(self.bot, night, server, forget)
        return self._sessions[night_id]

    async def _rejoin(self, session: NightSession, interaction: discord.Interaction) -> None:
        reply = tr("You're in the party in {channel}.", channel=f"<#{session.night.channel_id}>")
        async with session.answering(interaction, reply) as night:
            await session.save([presses.as_here(night, person_of(interaction.user))])
            with suppress(Refused):
                presses.require_in_charge(night, interaction)
                await self._store.end_after_match(night.id, ends=False)
            session.bring_down()

    async def _press(self, interaction: discord.Interaction[Any], argument: str) -> None:
        night_id, _, rest = argument.partition(" ")
        action, _, choice = rest.partition(" ")
        if (session := self._sessions.get(stored_id(night_id))) is None:
            raise Refused(OVER)
        if action not in presses.HANDLERS or interaction.channel_id != session.night.channel_id:
            raise Refused(EXPIRED)
        await presses.HANDLERS[action](session, interaction, choice)

    async def _party_seating(
        self, channel_id: int, slots: Sequence[RoleSlot], asker: Person
    ) -> Seating | None:
        """During a night, a rematch seats the party, which whoever asks for it has joined."""
        if (session := self.at(channel_id)) is None:
            return None
        async with session.changing() as night:
            await session.save([presses.as_here(night, asker)])
        return party_seating(session.night, slots)

    def _channel_of(self, interaction: discord.Interaction) -> Any:
        """Where a command was typed. A match's table talk thread stands for its channel."""
        match = self.bot.registry.at(interaction.channel)
        return (match and match.destination.cached_channel) or interaction.channel
