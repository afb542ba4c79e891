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
from games.core import Refused
from games.seats import Person
from translations import Text, in_language, listed, tr

AGREE, WITHDRAW = "voice_agree", "voice_withdraw"
MOST_NAMES = 20
ASK_FOR_DOCTOR = Text("Ask whoever runs me to run `gamenight doctor`.")
DEAFENED = Text("I'm deafened in this server. Ask a moderator to undeafen me.")
_COMMANDS_IN_PLAY = ("“ready”", "“continue”", "“appeal”", "“pause”")
"""These are said in English, whatever the screen's language."""
_RED, _AMBER, _GREY = 0xD83C3E, 0xF0B232, 0x80848E

MakeMessage = Callable[[str, Callable[[], Screen], Callable[[], object]], LiveMessage]


class CallStatus(NamedTuple):
    """Everything about a call that its panel shows."""

    channel_id: int | None = None
    """None while the bot is not in the voice channel."""
    install_fault: Text | None = None
    is_ready: bool = False
    """The recogniser is loaded."""
    fault: Text | None = None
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

    def __init__(self, make_message: MakeMessage, match_id: int, hosted_model: str | None) -> None:
        self._match_id = match_id
        self._hosted_model = hosted_model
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
            return screen("-# 🎙️ " + tr("The voice panel is further down."))
        if status.is_over and not status.agreed:
            return screen("-# 🎙️ " + tr("The match is over, and I'm no longer listening."))
        agree = panel(AGREE, self._match_id).button(
            tr("Play by voice", context="button"), ButtonStyle.primary, emoji="🎙️"
        )
        withdraw = panel(WITHDRAW, self._match_id).button(
            tr("Stop listening to me", context="button")
        )
        headline, colour = _headline(status)
        summary = f"{headline}\n{_consent(status)}"
        if status.is_over:
            return screen(summary, action_row(withdraw), colour=colour)
        terms = _terms(self._hosted_model)
        return screen(summary, f"-# {terms}", action_row(agree, withdraw), colour=colour)


def post_note(session: MatchSession, text: Text | Refused) -> None:
    """Post in the server's language. A refusal is plain text, and a `Text` is Markdown."""
    with in_language(session.server.language):
        note = plain(str(text)) if isinstance(text, Refused) else text
        session.talk.post([TalkLine(f"🎙️ {note}")])


def transcription_terms(hosted_model: str | None) -> str:
    if hosted_model:
        return tr(
            "Your speech is transcribed by {model}, and I never store or post it.",
            model=plain(hosted_model),
        )
    return tr("Your speech is transcribed on my own computer, and I never store or post it.")


def _terms(hosted_model: str | None) -> str:
    consent = tr(
        "**Play by voice** seats you, and lets me listen while you clue or guess, and between "
        "turns for commands. It lasts the evening in this channel: {hours} hours at most.",
        hours=EVENING_HOURS,
    )
    readers = tr("The bots get the text, as does the provider of any language model at the table.")
    return f"{consent} {transcription_terms(hosted_model)} {readers}"


def _headline(status: CallStatus) -> tuple[str, int]:
    names = _names(status.listening)
    if status.silent:
        warning = tr(
            "**No sound is reaching me from** {name}. Check your microphone, or type.",
            name=name(status.silent),
        )
        promise = tr("I'll hear {names} as soon as their sound arrives.", names=names)
        return f"⚠️ {warning}\n{promise}", _AMBER
    if status.listening and status.for_commands:
        examples = "“rematch”" if status.is_over else listed(_COMMANDS_IN_PLAY, "or")
        line = tr(
            "**Listening for commands** from {names}: {commands}", names=names, commands=examples
        )
        return f"🔴 {line}", _RED
    if status.listening:
        return "🔴 " + tr("**Listening to** {names}", names=names), _RED
    return f"**{tr('Not listening.')}** {_reason(status)}", _GREY


def _consent(status: CallStatus) -> str:
    if not status.agreed:
        return "⚠️ " + tr("Nobody has agreed yet, so nobody would be heard.")
    until = f"<t:{int(status.agreed_until)}:t>"
    return "✅ " + tr("Agreed until {time}: {names}", time=until, names=_names(status.agreed))


def _attention(status: CallStatus) -> int:
    """How closely the bot is listening: not at all, for commands, or to every word."""
    return bool(status.listening) + bool(status.listening and not status.for_commands)


def _reason(status: CallStatus) -> str:
    if status.is_over:
        return tr("The match is over.")
    if status.install_fault:
        problem = tr("I can't do voice: {reason}.", reason=status.install_fault)
        return f"{problem} {ASK_FOR_DOCTOR}"
    if status.channel_id is None:
        return tr("I'm not in the voice channel: **Play by voice** calls me in.")
    if status.is_deafened:
        return str(DEAFENED)
    if status.fault:
        return tr("I had to stop: {reason}. **Play by voice** tries again.", reason=status.fault)
    if not status.is_ready:
        return tr("I'm getting my speech model ready. The first time, that takes a few minutes.")
    return tr("I'm in {channel}, and listen once play begins.", channel=f"<#{status.channel_id}>")


def _names(people: Iterable[Person]) -> str:
    names = [name(who) for who in people]
    shown, more = ", ".join(names[:MOST_NAMES]), len(names[MOST_NAMES:])
    if not more:
        return shown
    return tr("{names} and {count} more", "{names} and {count} more", names=shown, count=more)
