"""Which Taboo matches are played aloud, and their consent buttons. It loads nothing until then."""

import asyncio
import time
from importlib import import_module
from typing import TYPE_CHECKING, Any

import discord
from discord.ext import commands

from bot.client import GameNight
from bot.controls import person_of, reply_privately, stored_id
from bot.delivery.talk import TalkLine
from bot.permissions import require_voice
from bot.session.match_session import MatchSession
from bot.text import plain
from bot.voice import install
from bot.voice.panel import AGREE, WITHDRAW, Panel, Status
from bot.voice.service import VoiceService
from games.core import Refused
from games.seats import Person, Seating, seat_of
from games.taboo.setup import TabooOptions
from matches import seating
from players.llm.budget import Budget
from storage.usage import Usage

if TYPE_CHECKING:
    from bot.voice.call import Call

_OVER = "This match is over."
_LISTENING = "I'll listen on your turns, while you are in the voice channel."
_TRYING = "You're in. I'll try listening again: the panel shows whether I can."


class VoiceCog(commands.Cog):
    def __init__(self, bot: GameNight) -> None:
        self.bot = bot
        self.calls: dict[int, Call] = {}
        budget = Budget(bot.settings, Usage(bot.database), time.time)
        self.service = VoiceService(bot.settings, budget)
        self._visits: dict[int, asyncio.Task[None]] = {}
        self._told_of_fault: set[int] = set()
        bot.panels |= {AGREE: self._agree, WITHDRAW: self._withdraw}

    def channel_for(self, interaction: discord.Interaction[Any]) -> discord.VoiceChannel:
        """The voice channel that the asker is in, if the bot can play there."""
        install.require()
        state = getattr(interaction.user, "voice", None)
        if state is None or not isinstance(state.channel, discord.VoiceChannel):
            raise Refused("Join a voice channel first. A stage won't do.")
        self._require_free(state.channel)
        return state.channel

    async def cog_unload(self) -> None:
        visits = list(self._visits.values())
        for visit in visits:
            visit.cancel()
        await asyncio.gather(*visits, return_exceptions=True)
        self.service.close()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """After a restart the bot comes back, and asks for everyone's consent again."""
        for session in self.bot.registry.sessions:
            if session.id not in self.calls:
                await self.on_session_open(session)

    @commands.Cog.listener()
    async def on_session_open(self, session: MatchSession) -> None:
        options, channel = session.match.options, self.bot.get_channel(session.channel.id)
        is_aloud = isinstance(options, TabooOptions) and options.voice and not session.match.outcome
        if not (is_aloud and isinstance(channel, discord.VoiceChannel)):
            return
        if fault := install.fault():
            if session.id not in self._told_of_fault:
                self._told_of_fault.add(session.id)
                advice = plain(f"I can't do voice: {fault}. Play goes on in the chat.")
                session.talk.post([TalkLine(f"🎙️ {advice}")])
                Panel(session).show(Status(trouble=fault, is_installed=False))
        else:
            try:
                self._visit(await self._call(session), channel)
            except Refused as refusal:
                if call := self.calls.get(session.id):
                    call.announce(plain(str(refusal)))
                    call.refresh()

    async def _agree(self, interaction: discord.Interaction[Any], match_id: str) -> None:
        session, person = self._session(interaction, match_id), person_of(interaction.user)
        install.require()
        await interaction.response.defer(ephemeral=True, thinking=True)
        call = await self._call(session)
        if session.id not in self._visits:
            self._visit(call, self.channel_for(interaction))
        await session.accept_invitation(person)
        if not seat_of(session.match.seating, person.id):
            await session.reseat(lambda seats: _with_seat(session, seats, person))
        reply = _TRYING if call.ears.trouble else _LISTENING
        call.agree(person)
        await reply_privately(interaction, reply)

    async def _withdraw(self, interaction: discord.Interaction[Any], match_id: str) -> None:
        if call := self.calls.get(self._session(interaction, match_id).id):
            call.agreed.discard(interaction.user.id)
            call.refresh()
        await reply_privately(
            interaction, "I'm not listening to you. You keep your seat, and can type."
        )

    def _session(self, interaction: discord.Interaction[Any], match_id: str) -> MatchSession:
        session = self.bot.registry.get(stored_id(match_id))
        if session is None or session.match.outcome or session.channel.id != interaction.channel_id:
            raise Refused(_OVER)
        return session

    async def _call(self, session: MatchSession) -> "Call":
        await asyncio.to_thread(import_module, "cogs.taboo.voice_call")
        from cogs.taboo.voice_call import TabooCall

        engines = await self.service.engines()
        if session.match.outcome:
            raise Refused(_OVER)
        if session.id not in self.calls:
            self.calls[session.id] = TabooCall(session, engines)
            session.match.watch(lambda _: self._forget(session))
        return self.calls[session.id]

    def _forget(self, session: MatchSession) -> None:
        if session.match.outcome:
            del self.calls[session.id]

    def _visit(self, call: "Call", channel: discord.VoiceChannel) -> None:
        async def visit() -> None:
            try:
                await self._attend(call, channel)
            finally:
                del self._visits[call.session.id]

        if call.session.id not in self._visits:
            self._require_free(channel)
            self._visits[call.session.id] = asyncio.create_task(visit())

    async def _attend(self, call: "Call", channel: discord.VoiceChannel) -> None:
        # A rematch waits here until the last match's call has hung up.
        async with self.service.connection_lock(channel.guild.id):
            await call.attend(channel)

    def _require_free(self, channel: discord.VoiceChannel) -> None:
        for match_id, call in self.calls.items():
            if match_id in self._visits and call.session.guild_id == channel.guild.id:
                raise Refused("I can be in one voice channel per server, and a match has me now.")
        require_voice(channel)


def voice_cog(client: GameNight) -> VoiceCog:
    cog = client.get_cog(VoiceCog.__name__)
    assert isinstance(cog, VoiceCog)
    return cog


def channel_for(interaction: discord.Interaction[Any]) -> discord.VoiceChannel:
    return voice_cog(interaction.client).channel_for(interaction)


def _with_seat(session: MatchSession, seats: Seating, person: Person) -> Seating:
    """The seat that a bot is keeping for them, or else one on the team with the fewest people."""
    kept = seating.kept_for(seats, person.id)
    people = [seat for seat, who in seats.items() if isinstance(who, Person)]
    slots = [slot for slot in session.match.slots if kept is None or slot.holds(kept)]
    return seating.join(seats, person, min(slots, key=lambda p: sum(map(p.holds, people))))
