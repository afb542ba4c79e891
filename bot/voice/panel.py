"""The message that asks for consent, and shows who is being listened to."""

from collections.abc import Iterable
from typing import NamedTuple

from discord import ButtonStyle

from bot.controls import panel
from bot.delivery.update_worker import UpdateWorker
from bot.layout import Screen, action_row, screen
from bot.session.match_session import MatchSession
from bot.text import name, plain
from games.seats import Person

AGREE, WITHDRAW = "voice_agree", "voice_withdraw"
_LISTENING, _WARNING, _RESTING = 0xD83C3E, 0xF0B232, 0x80848E


class Status(NamedTuple):
    channel_id: int | None = None
    is_ready: bool = False
    trouble: str = ""
    agreed: tuple[Person, ...] = ()
    listening: tuple[Person, ...] = ()
    is_over: bool = False
    is_installed: bool = True
    is_deafened: bool = False
    silent: Person | None = None
    """Someone who should be talking, and from whom no sound is arriving."""


class Panel:
    def __init__(self, session: MatchSession) -> None:
        self._session = session
        self._status = Status(trouble="not drawn yet")
        self._fetch = False
        self.message = session.live_message("voice", self._render, lambda: self._status)
        self.worker = UpdateWorker(self._catch_up)

    def show(self, status: Status) -> None:
        if status != self._status:
            # It comes down to the bottom of the chat whenever listening begins.
            self._fetch |= bool(status.listening and not self._status.listening)
            self._status = status
            self.worker.wake()

    async def _catch_up(self) -> None:
        fetch, self._fetch = self._fetch, False
        await (self.message.repost() if fetch else self.message.refresh())

    def _render(self) -> Screen:
        status, session = self._status, self._session
        if status.is_over:
            return screen("-# 🎙️ The match is over, and I'm no longer listening.")
        buttons = action_row(
            panel(AGREE, session.id).button("Play by voice", ButtonStyle.primary, emoji="🎙️"),
            panel(WITHDRAW, session.id).button("Stop listening to me"),
        )
        if status.silent:
            headline, colour = _no_sound(status.silent, status.listening), _WARNING
        elif status.listening:
            headline, colour = f"🔴 **Listening to** {_names(status.listening)}", _LISTENING
        else:
            agreed = f"Playing by voice: {_names(status.agreed) or 'nobody yet'}"
            headline, colour = f"**Not listening.** {_reason(status)}\n{agreed}", _RESTING
        return screen(headline, f"-# {_terms(session)}", buttons, colour=colour)


def transcription_terms(hosted_model: str | None) -> str:
    where = f"by {plain(hosted_model)}" if hosted_model else "on my own computer"
    return f"Your speech is transcribed {where}, and I never store or post it."


def _terms(session: MatchSession) -> str:
    return (
        "**Play by voice** seats you, and lets me listen while you clue or guess in this match. "
        f"{transcription_terms(session.settings.listen_model)} The bots get the "
        "text, as does the provider of any language model at the table."
    )


def _no_sound(silent: Person, listening: Iterable[Person]) -> str:
    return (
        f"⚠️ **No sound is reaching me from** {name(silent)}. Check your microphone, or type.\n"
        f"I'll hear {_names(listening)} as soon as their sound arrives."
    )


def _reason(status: Status) -> str:
    if not status.is_installed:
        return f"I can't do voice: {status.trouble}. Ask whoever runs me to run `gamenight doctor`."
    if status.channel_id is None:
        return "I'm not in the voice channel: **Play by voice** calls me in."
    if status.is_deafened:
        return "I'm deafened in this server. Ask a moderator to undeafen me."
    if status.trouble:
        return f"{status.trouble[0].upper()}{status.trouble[1:]}. **Play by voice** tries again."
    if not status.is_ready:
        return "I'm getting my speech model ready. The first time, that takes a few minutes."
    return f"I'm in <#{status.channel_id}>, and listen during turns."


def _names(people: Iterable[Person]) -> str:
    return ", ".join(map(name, people))
