"""Gives a call to each match that is played or narrated aloud, and answers its consent buttons."""

import asyncio
from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, cast

import discord
from discord.ext import commands

from bot.client import GameNight
from bot.controls import person_of, reply_privately, stored_id
from bot.session.match_session import MatchSession
from bot.voice import install
from bot.voice.panel import AGREE, WITHDRAW, CallStatus, VoicePanel, post_note
from games.codenames.setup import CodenamesOptions
from games.codenames.view import CodenamesView
from games.core import Refused
from games.seats import Person, Seating, seat_of
from games.taboo.setup import TabooOptions
from games.taboo.view import TabooView
from matches import seating
from translations import Text

if TYPE_CHECKING:
    from bot.voice.call import Call

TabooSession = MatchSession[TabooView, TabooOptions]
CodenamesSession = MatchSession[CodenamesView, CodenamesOptions]

_OVER = Text("This match is over.")
_LISTENING = Text(
    "I'll listen while you play in this channel this evening, until you tell me to stop."
)
_TRYING = Text("You're in. I'll try listening again: the panel shows whether I can.")
_WITHDRAWN = Text("I'm not listening to you. You keep your seat, and can type.")
_NARRATING = Text("I'm reading this match aloud, and not listening. Disconnect me for quiet.")


class VoiceCog(commands.Cog):
    """Connects matches to calls. It loads nothing of the `voice` extra until one needs it."""

    def __init__(self, bot: GameNight) -> None:
        self.bot = bot
        self._is_first_ready = True
        bot.panels |= {AGREE: self._agree, WITHDRAW: self._withdraw}

    async def cog_unload(self) -> None:
        await self.bot.voice.aclose()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """After a restart the bot comes back, and asks for everyone's consent again."""
        is_first, self._is_first_ready = self._is_first_ready, False
        for session in self.bot.registry.sessions if is_first else ():
            await self.on_session_open(session)

    @commands.Cog.listener()
    async def on_session_open(self, opened: MatchSession) -> None:
        channel = self.bot.get_channel(opened.channel.id)
        if not isinstance(channel, discord.VoiceChannel):
            return
        if session := _if_aloud(opened):
            await self._play_aloud(session, channel)
        elif isinstance(opened.match.options, CodenamesOptions):
            self._narrate_once_started(cast(CodenamesSession, opened))

    @commands.Cog.listener()
    async def on_narration_due(self, session: CodenamesSession) -> None:
        """Narrate a match if possible. Nobody asked for it, so no obstacle is reported."""
        voice, channel = self.bot.voice, self.bot.get_channel(session.channel.id)
        if not (isinstance(channel, discord.VoiceChannel) and channel.voice_states):
            return
        if install.fault() or not await voice.speaks(session.match.view().language):
            return
        call = await self._call_in(channel, "cogs.codenames.voice")
        from cogs.codenames.voice import CodenamesVoice

        if not session.match.outcome:
            with suppress(Refused):
                voice.join(call, channel)
                await CodenamesVoice(session, call, self.bot.registry).start(None)
                post_note(session, _NARRATING)

    def _narrate_once_started(self, session: CodenamesSession) -> None:
        """Wait for the match to start, since its language is not settled until then."""
        is_due = True

        def check(_: object = None) -> None:
            nonlocal is_due
            if is_due and session.match.started:
                is_due = False
                self.bot.dispatch("narration_due", session)

        session.match.watch(check)
        check()

    async def _play_aloud(self, session: TabooSession, channel: discord.VoiceChannel) -> None:
        if fault := install.fault():
            post_note(
                session, Text("I can't do voice: {reason}. Play goes on in the chat.", reason=fault)
            )
            _panel(session).show(CallStatus(install_fault=fault))
            return
        try:
            self.bot.voice.join(await self._call(session, channel), channel)
        except Refused as refusal:
            if not session.match.outcome:
                post_note(session, refusal)

    async def _agree(self, interaction: discord.Interaction[discord.Client], match_id: str) -> None:
        found, channel = self.bot.registry.get(stored_id(match_id)), interaction.channel
        session, person = _if_aloud(found) if found else None, person_of(interaction.user)
        if not (
            session
            and isinstance(channel, discord.VoiceChannel)
            and channel.id == session.channel.id
        ):
            raise Refused(_OVER)
        install.require()
        await interaction.response.defer(ephemeral=True, thinking=True)
        call, voice = await self._call(session, channel), self.bot.voice
        if not call.is_attending:
            if (theirs := voice.channel_of(interaction.user)).id != channel.id:
                raise Refused(Text("Join this voice channel first."))
            voice.join(call, theirs)
        await session.accept_invitation(person)
        if not seat_of(session.match.seating, person.id):
            await session.reseat(lambda seats: _with_seat(session, seats, person))
        reply = _TRYING if call.recogniser.fault else _LISTENING
        call.agree(person)
        await reply_privately(interaction, str(reply))

    async def _withdraw(self, interaction: discord.Interaction[discord.Client], _: str) -> None:
        """Withdraw consent. It outlasts a match, so any panel in the channel can do this."""
        if call := self.bot.voice.calls.get(interaction.channel_id or 0):
            call.withdraw(interaction.user.id)
        await reply_privately(interaction, str(_WITHDRAWN))

    async def _call(self, session: TabooSession, channel: discord.VoiceChannel) -> "Call":
        """The channel's call, which the match takes over when it first asks for it."""
        call = await self._call_in(channel, "cogs.taboo.voice")
        from cogs.taboo.voice import TabooVoice

        if session.match.outcome:
            raise Refused(_OVER)
        if call.user is None or call.user.match_id != session.id:
            await TabooVoice(session, call, self.bot.registry).start(_panel(session))
        return call

    async def _call_in(self, channel: discord.VoiceChannel, game_module: str) -> "Call":
        await asyncio.to_thread(import_module, game_module)
        return await self.bot.voice.call_in(channel, self.bot.clock.now)


def _if_aloud(session: MatchSession) -> TabooSession | None:
    options = session.match.options
    is_aloud = isinstance(options, TabooOptions) and options.voice and not session.match.outcome
    return cast(TabooSession, session) if is_aloud else None


def _panel(session: TabooSession) -> VoicePanel:
    return VoicePanel(session.live_message, session.id, session.settings.listen_model)


def _with_seat(session: TabooSession, seats: Seating, person: Person) -> Seating:
    """Seat a person where a bot keeps their seat, or else on the team with the fewest people."""
    kept = seating.kept_for(seats, person.id)
    people = [seat for seat, who in seats.items() if isinstance(who, Person)]
    slots = [slot for slot in session.match.slots if kept is None or slot.holds(kept)]
    return seating.join(seats, person, min(slots, key=lambda slot: sum(map(slot.holds, people))))
