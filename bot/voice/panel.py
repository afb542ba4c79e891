"""The message that asks for consent, and shows who is being listened to."""

from collections.abc import Iterable
from typing import NamedTuple

from discord import ButtonStyle, ui

from bot.controls import panel, screen
from bot.delivery.live_message import LiveMessage
from bot.delivery.update_worker import UpdateWorker
from bot.session.match_session import MatchSession
from bot.text import name, plain
from games.seats import Person

AGREE, WITHDRAW = "voice_agree", "voice_withdraw"
_LISTENING, _RESTING = 0xD83C3E, 0x80848E


class Status(NamedTuple):
    channel_id: int | None = None
    is_ready: bool = False
    trouble: str = ""
    agreed: tuple[Person, ...] = ()
    listening: tuple[Person, ...] = ()
    is_over: bool = False


class Panel:
    def __init__(self, session: MatchSession) -> None:
        self._session = session
        self._status = Status(trouble="not drawn yet")
        self._fetch = False
        self.message = LiveMessage(session, "voice", self._render, lambda: self._status)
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

    def _render(self) -> ui.LayoutView:
        status, session = self._status, self._session
        if status.is_over:
            return screen("-# 🎙️ The match is over, and I'm no longer listening.")
        buttons = ui.ActionRow[ui.LayoutView](
            panel(AGREE, session.id).button("Play by voice", ButtonStyle.primary, emoji="🎙️"),
            panel(WITHDRAW, session.id).button("Stop listening to me"),
        )
        if status.listening:
            headline, colour = f"🔴 **Listening to** {_names(status.listening)}", _LISTENING
        else:
            agreed = f"Playing by voice: {_names(status.agreed) or 'nobody yet'}"
            headline, colour = f"**Not listening.** {_reason(status)}\n{agreed}", _RESTING
        return screen(headline, f"-# {_terms(session)}", buttons, colour=colour)


def _terms(session: MatchSession) -> str:
    hosted = session.bot.settings.listen_model
    where = f"by {plain(hosted)}" if hosted else "on my own computer"
    return (
        "**Play by voice** seats you, and lets me listen while you clue or guess in this match. "
        f"Your speech is transcribed {where}, and I never store or post it. The bots get the "
        "text, as does the provider of any language model at the table."
    )


def _reason(status: Status) -> str:
    if status.channel_id is None:
        return "I'm not in the voice channel: **Play by voice** calls me in."
    if status.trouble:
        return f"{status.trouble[0].upper()}{status.trouble[1:]}. **Play by voice** tries again."
    if not status.is_ready:
        return "I'm getting my speech model ready. The first time, that takes a few minutes."
    return f"I'm in <#{status.channel_id}>, and listen during turns."


def _names(people: Iterable[Person]) -> str:
    return ", ".join(map(name, people))
