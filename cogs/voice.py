"""Gives a call to each match that is played aloud, and answers its consent buttons."""

import asyncio
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, cast

import discord
from discord.ext import commands

from bot.client import GameNight
from bot.controls import person_of, reply_privately, stored_id
from bot.delivery.talk import TalkLine
from bot.session.match_session import MatchSession
from bot.text import plain
from bot.voice import install
from bot.voice.panel import AGREE, WITHDRAW, CallStatus, VoicePanel
from games.core import Refused
from games.seats import Person, Seating, seat_of
from games.taboo.setup import TabooOptions
from games.taboo.view import TabooView
from matches import seating

if TYPE_CHECKING:
    from bot.voice.call import Call

TabooSession = MatchSession[TabooView, TabooOptions]

_OVER = "This match is over."
_WHEN = "while you clue or guess in this match"
_LISTENING = "I'll listen on your turns, while you are in the voice channel."
_TRYING = "You're in. I'll try listening again: the panel shows whether I can."
_WITHDRAWN = "I'm not listening to you. You keep your seat, and can type."


class VoiceCog(commands.Cog):
    """Connects matches to calls. It loads nothing of the `voice` extra until one needs it."""

    def __init__(self, bot: GameNight) -> None:
        self.bot = bot
        self._told_of_fault: set[int] = set()
        bot.panels |= {AGREE: self._agree, WITHDRAW: self._withdraw}

    async def cog_unload(self) -> None:
        await self.bot.voice.aclose()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """After a restart the bot comes back, and asks for everyone's consent again."""
        for session in self.bot.registry.sessions:
            if session.id not in self.bot.voice.calls and session.id not in self._told_of_fault:
                await self.on_session_open(session)

    @commands.Cog.listener()
    async def on_session_open(self, opened: MatchSession) -> None:
        session, channel = _if_aloud(opened), self.bot.get_channel(opened.channel.id)
        if session is None or not isinstance(channel, discord.VoiceChannel):
            return
        if fault := install.fault():
            self._told_of_fault.add(session.id)
            _announce(session, plain(f"I can't do voice: {fault}. Play goes on in the chat."))
            _panel(session).show(CallStatus(install_fault=fault))
            return
        try:
            self.bot.voice.join(await self._call(session), channel)
        except Refused as refusal:
            if not session.match.outcome:
                _announce(session, plain(str(refusal)))

    async def _agree(self, interaction: discord.Interaction[discord.Client], match_id: str) -> None:
        session, person = self._session(interaction, match_id), person_of(interaction.user)
        install.require()
        await interaction.response.defer(ephemeral=True, thinking=True)
        call, voice = await self._call(session), self.bot.voice
        if not voice.is_attending(call):
            voice.join(call, voice.channel_of(interaction.user))
        await session.accept_invitation(person)
        if not seat_of(session.match.seating, person.id):
            await session.reseat(lambda seats: _with_seat(session, seats, person))
        reply = _TRYING if call.recogniser.fault else _LISTENING
        call.agree(person.id)
        await reply_privately(interaction, reply)

    async def _withdraw(
        self, interaction: discord.Interaction[discord.Client], match_id: str
    ) -> None:
        if call := self.bot.voice.calls.get(self._session(interaction, match_id).id):
            call.withdraw(interaction.user.id)
        await reply_privately(interaction, _WITHDRAWN)

    def _session(
        self, interaction: discord.Interaction[discord.Client], match_id: str
    ) -> TabooSession:
        found = self.bot.registry.get(stored_id(match_id))
        session = _if_aloud(found) if found else None
        if session is None or session.channel.id != interaction.channel_id:
            raise Refused(_OVER)
        return session

    async def _call(self, session: TabooSession) -> "Call":
        """The match's call, which is opened when it is first asked for."""
        voice, match = self.bot.voice, session.match
        engines = await voice.engines()
        await asyncio.to_thread(import_module, "cogs.taboo.voice")
        from cogs.taboo.voice import TabooVoice

        if match.outcome:
            raise Refused(_OVER)
        if session.id not in voice.calls:
            show, announce = _panel(session).show, partial(_announce, session)
            call = voice.open_call(session.guild_id, session.id, engines, show, announce)
            language = partial(session.discord_game.language, session)
            TabooVoice(match, call, session.clock, language).start()
            match.watch(lambda _: voice.end_call(session.id) if match.outcome else None)
        return voice.calls[session.id]


def _if_aloud(session: MatchSession) -> TabooSession | None:
    options = session.match.options
    is_aloud = isinstance(options, TabooOptions) and options.voice and not session.match.outcome
    return cast(TabooSession, session) if is_aloud else None


def _panel(session: TabooSession) -> VoicePanel:
    return VoicePanel(session.live_message, session.id, _WHEN, session.settings.listen_model)


def _announce(session: TabooSession, text: str) -> None:
    session.talk.post([TalkLine(f"🎙️ {text}")])


def _with_seat(session: TabooSession, seats: Seating, person: Person) -> Seating:
    """The seat that a bot is keeping for them, or else one on the team with the fewest people."""
    kept = seating.kept_for(seats, person.id)
    people = [seat for seat, who in seats.items() if isinstance(who, Person)]
    slots = [slot for slot in session.match.slots if kept is None or slot.holds(kept)]
    return seating.join(seats, person, min(slots, key=lambda p: sum(map(p.holds, people))))
