"""A person's use of a control or a command on a match."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass
from typing import Any, Generic

import discord

from bot.controls import answers, chosen, person_of
from bot.layout import Screen, screen
from bot.session.match_session import DONE, MatchSession
from games.core import Action, OptionsT_co, ViewT_co
from games.seats import Person, Seat, seat_of
from translations import Text


@dataclass(frozen=True)
class Press(Generic[ViewT_co, OptionsT_co]):
    """An interaction, the match that it is aimed at, and the phase that it was meant for."""

    interaction: discord.Interaction[Any]
    session: MatchSession[ViewT_co, OptionsT_co]
    phase: int | None = None
    argument: str = ""

    @property
    def person(self) -> Person:
        return person_of(self.interaction.user)

    @property
    def seat(self) -> Seat | None:
        return seat_of(self.session.match.seating, self.interaction.user.id)

    @property
    def view(self) -> ViewT_co:
        """What the person may know now."""
        return self.session.match.view(self.seat)

    @property
    def choice(self) -> str:
        """What a menu chose, or else the control's own argument."""
        return chosen(self.interaction) or self.argument

    @property
    def fields(self) -> dict[str, str]:
        """A submitted modal's answers."""
        return {key: next(iter(given), "") for key, given in answers(self.interaction).items()}

    def answering(self, confirmation: str | Text = DONE) -> AbstractAsyncContextManager[None]:
        """Make a change, then reply by redrawing the pressed message, or else in private."""
        return self.session.answering(self.interaction, confirmation)

    @property
    def message_id(self) -> int:
        """The message that was pressed, or 0 for a command."""
        return self.interaction.message.id if self.interaction.message else 0

    async def show_panel(self, view: Screen, *, for_this_phase: bool = False) -> None:
        """Reply in private, with controls that are taken away once they no longer work."""
        phase = self.session.match.phase if for_this_phase else None
        await self.session.lapsing.send(self.interaction, view, private=True, phase=phase)

    @asynccontextmanager
    async def closing_panel(self, confirmation: str | Text) -> AsyncIterator[None]:
        """Like `answering`, but a private panel that was pressed gives way to the confirmation."""
        message = self.interaction.message
        if message and message.flags.ephemeral:
            with self.session.lapsing.closing(message.id):
                yield
            await self.interaction.response.edit_message(view=screen(confirmation))
        else:
            async with self.answering(confirmation):
                yield

    async def play(self, action: Action, confirmation: str | Text) -> None:
        """Commit a move, then draw it in the reply."""
        async with self.answering(confirmation):
            await self.session.match.submit(self.person, action, self.phase)


Handler = Callable[[Press[ViewT_co, OptionsT_co]], Awaitable[None]]
