"""The message that asks for consent, and shows who is being listened to."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from discord import ButtonStyle

from bot.controls import panel
from bot.delivery.live_message import LiveMessage
from bot.delivery.talk import TalkLine
from bot.delivery.update_worker import UpdateWorker
from bot.layout import Screen, action_row, screen
from bot.session.match_session import MatchSession
from bot.text import name, plain
from bot.voice.consent import EVENING_HOURS
from games.seats import Person

AGREE, WITHDRAW = "voice_agree", "voice_withdraw"
MOST_NAMES = 20
_RED, _AMBER, _GREY = 0xD83C3E, 0xF0B232, 0x80848E

MakeMessage = Callable[[str, Callable[[], Screen], Callable[[], object]], LiveMessage]


class CallStatus(NamedTuple):
    """Everything about a call that its panel shows."""

    channel_id: int | None = None
    """None while the bot is not in the voice channel."""
    install_fault: str = ""
    is_ready: bool = False
    """The recogniser is loaded."""
    fault: str = ""
    """Why the bot gave up listening."""
    is_deafened: bool = False
    agreed: tuple[Person, ...] = ()
    agreed_until: float = 0
    listening: tuple[Person, ...] = ()
    for_commands: bool = False
    """They are listened to only for commands."""
    silent: Person | None = None
    """Someone who should be talking, and from whom no sound is arriving."""
    is_over: bool = False


class VoicePanel:
    """Keeps a call's panel up to date in the chat."""

    def __init__(
        self, make_message: MakeMessage, match_id: int, when: str, hosted_model: str | None
    ) -> None:
        """`when` completes the sentence "It lets me listen ...", for the game being played."""
        self._match_id = match_id
        self._terms = (
            f"**Play by voice** seats you, and lets me listen {when}, and between turns for "
            f"commands. It lasts the evening in this channel: {EVENING_HOURS} hours at most. "
            f"{transcription_terms(hosted_model)} The bots get the text, as does the provider of "
            "any language model at the table."
        )
        self._status = CallStatus()
        self._is_drawn = self._must_repost = self._is_retired = False
        self._message = make_message(
            "voice", self._render, lambda: (self._status, self._is_retired)
        )
        self._worker = UpdateWorker(self._catch_up)

    def show(self, status: CallStatus) -> None:
        if status != self._status or not self._is_drawn:
            # It comes down to the bottom of the chat whenever listening or a turn begins.
            self._must_repost |= (
                _attention(status) > _attention(self._status) and not status.is_over
            )
            self._status, self._is_drawn = status, True
            self._worker.wake()

    def retire(self) -> None:
        """A later match's panel has taken over."""
        self._is_retired = True
        self._worker.wake()

    async def _catch_up(self) -> None:
        must_repost, self._must_repost = self._must_repost, False
        await (self._message.repost() if must_repost else self._message.refresh())

    def _render(self) -> Screen:
        status = self._status
        if self._is_retired:
            return screen("-# 🎙️ The voice panel is further down.")
        if status.is_over and not status.agreed:
            return screen("-# 🎙️ The match is over, and I'm no longer listening.")
        agree = panel(AGREE, self._match_id).button("Play by voice", ButtonStyle.primary, emoji="🎙️")
        withdraw = panel(WITHDRAW, self._match_id).button("Stop listening to me")
        headline, colour = _headline(status)
        summary = f"{headline}\n{_consent(status)}"
        if status.is_over:
            return screen(summary, action_row(withdraw), colour=colour)
        return screen(summary, f"-# {self._terms}", action_row(agree, withdraw), colour=colour)


def post_note(session: MatchSession, text: str) -> None:
    session.talk.post([TalkLine(f"🎙️ {text}")])


def transcription_terms(hosted_model: str | None) -> str:
    where = f"by {plain(hosted_model)}" if hosted_model else "on my own computer"
    return f"Your speech is transcribed {where}, and I never store or post it."


def _headline(status: CallStatus) -> tuple[str, int]:
    if status.silent:
        return (
            f"⚠️ **No sound is reaching me from** {name(status.silent)}. Check your microphone, "
            f"or type.\nI'll hear {_names(status.listening)} as soon as their sound arrives."
        ), _AMBER
    if status.listening and status.for_commands:
        examples = "“rematch”" if status.is_over else "“ready”, “continue”, “appeal” or “pause”"
        return f"🔴 **Listening for commands** from {_names(status.listening)}: {examples}", _RED
    if status.listening:
        return f"🔴 **Listening to** {_names(status.listening)}", _RED
    return f"**Not listening.** {_reason(status)}", _GREY


def _consent(status: CallStatus) -> str:
    if not status.agreed:
        return "⚠️ Nobody has agreed yet, so nobody would be heard."
    return f"✅ Agreed until <t:{int(status.agreed_until)}:t>: {_names(status.agreed)}"


def _attention(status: CallStatus) -> int:
    """How closely the bot is listening: not at all, for commands, or to every word."""
    return bool(status.listening) + bool(status.listening and not status.for_commands)


def _reason(status: CallStatus) -> str:
    if status.is_over:
        return "The match is over."
    if status.install_fault:
        remedy = "Ask whoever runs me to run `gamenight doctor`."
        return f"I can't do voice: {status.install_fault}. {remedy}"
    if status.channel_id is None:
        return "I'm not in the voice channel: **Play by voice** calls me in."
    if status.is_deafened:
        return "I'm deafened in this server. Ask a moderator to undeafen me."
    if status.fault:
        return f"{status.fault[0].upper()}{status.fault[1:]}. **Play by voice** tries again."
    if not status.is_ready:
        return "I'm getting my speech model ready. The first time, that takes a few minutes."
    return f"I'm in <#{status.channel_id}>, and listen once play begins."


def _names(people: Iterable[Person]) -> str:
    names = [name(who) for who in people]
    more = f" and {len(names) - MOST_NAMES} more" if len(names) > MOST_NAMES else ""
    return ", ".join(names[:MOST_NAMES]) + more
