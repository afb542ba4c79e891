"""Takes the controls off panels and offers once they no longer work."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import discord

from bot.delivery.destination import Destination
from bot.delivery.posted import Lapsing
from bot.delivery.rest import TOKEN_SECONDS, TokenMessage
from bot.delivery.update_worker import REQUEST_ERRORS, UpdateWorker
from bot.layout import Page, Screen, screen
from translations import current_language, set_language, tr


class LapsingMessages:
    """Replies whose controls work for a while. Their tokens edit them, outside the rate limit."""

    def __init__(self, destination: Destination, phase: Callable[[], int | None]) -> None:
        """`phase` gives None once everything has lapsed."""
        self._destination = destination
        self._open = destination.posted.lapsing
        self._phase = phase
        self.latest: dict[Hashable, int] = {}
        """The last message on each topic, so that none is asked about twice at once."""
        self.worker = UpdateWorker(self._catch_up)

    async def send(
        self,
        interaction: discord.Interaction[Any],
        view: Screen,
        *,
        private: bool,
        phase: int | None = None,
        seconds: float = TOKEN_SECONDS,
    ) -> int:
        """Reply with a message that lapses after `seconds`, or sooner if its `phase` ends.

        What replaces it then is in the language that is current now.
        """
        reply = await interaction.response.send_message(view=view, ephemeral=private)
        assert reply.message_id is not None
        token = TokenMessage(interaction.token, interaction.created_at.timestamp() + seconds)
        self._open[reply.message_id] = Lapsing(token, phase, private, current_language())
        self.wake()
        await self._destination.posted.save()
        return reply.message_id

    def is_open(self, message_id: int) -> bool:
        message, phase = self._open.get(message_id), self._phase()
        if message is None or phase is None:
            return False
        return message.token.seconds_left > 0 and message.phase in (None, phase)

    @contextmanager
    def closing(self, message_id: int) -> Iterator[None]:
        """Leave a message's last edit to the press that is being answered, unless that fails."""
        message = self._open.pop(message_id, None)
        try:
            yield
        except Exception:
            if message:
                self._open[message_id] = message
                self.wake()
            raise

    def wake(self) -> None:
        if self._open:
            self.worker.wake()

    async def _catch_up(self) -> None:
        lapsed = [self._open.pop(id_) for id_ in list(self._open) if not self.is_open(id_)]
        for message in lapsed:
            set_language(message.language)
            # Its owner may have dismissed it, and a press on it is refused in any case.
            with suppress(*REQUEST_ERRORS):
                await self._destination.rest.edit_with_token(message.token, self._lapsed(message))
        expiries = (message.token.seconds_left for message in self._open.values())
        self.worker.wake_in(min(expiries, default=None))

    def _lapsed(self, message: Lapsing) -> Page:
        if not message.is_private:
            return Page(screen("-# " + tr("This request has lapsed.")))
        if self._phase() is None:
            return Page(screen(tr("This match is over.")))
        return Page(screen(tr("This has closed. The board has what you can do now.")))
