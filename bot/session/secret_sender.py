"""Gets each seat's secret to the person in it, and to nobody else."""

from collections.abc import Container
from functools import partial
from typing import Any, Generic

import discord

from bot.delivery.secret_dms import SecretDms
from bot.delivery.secret_replies import SecretReplies
from bot.delivery.secrets import Secret, Surface
from bot.layout import Page, screen
from bot.session import paused_screens
from bot.session.context import MatchContext
from bot.session.discord_game import DiscordGame
from games.core import OptionsT, ViewT
from games.seats import Seat, people_in, seat_of
from translations import in_language, tr


class SecretSender(Generic[ViewT, OptionsT]):
    """A match's keys or cards, kept up to date by DM and in private replies."""

    def __init__(
        self, context: MatchContext[ViewT, OptionsT], game: DiscordGame[ViewT, OptionsT]
    ) -> None:
        self._context = context
        self._game = game
        posted = context.destination.posted
        self._replies = SecretReplies(
            context.destination, partial(self._current, posted.replies), self._expired
        )
        self._dms = SecretDms(
            context.destination,
            lambda: [person.id for person in people_in(context.match.seating).values()],
            partial(self._current, posted.dms),
            quiet=context.match.unseen,
            # Discord sends every press in a DM to shard 0.
            buttons=0 in context.settings.own_shards.ids,
        )
        self.workers = (self._replies.worker, self._dms.worker)

    def wake(self) -> None:
        if self._game.secret_button:
            self._dms.worker.wake()
        if self._context.destination.posted.replies:
            self._replies.worker.wake()

    def cancel(self) -> None:
        for worker in self.workers:
            worker.cancel()

    def reaches(self, person_id: int) -> bool:
        """Whether this person has a DM or a private reply that is being kept up to date."""
        return self._dms.reaches(person_id) or person_id in self._context.destination.posted.replies

    async def show(self, interaction: discord.Interaction[Any], seat: Seat) -> None:
        """Answer in private with the secret of the asker's own seat."""
        await self._replies.show(interaction, self._of_seat(seat))

    async def redraw(self, interaction: discord.Interaction[Any], seat: Seat) -> None:
        """Answer a press on a DM or a private reply by drawing the asker's secret over it."""
        secret = self._of_seat(seat)
        page = await secret.render(Surface(pictures=False))
        await self._context.destination.rest.edit_pressed(interaction, page)
        if interaction.guild_id:
            self._replies.note_redrawn(interaction, secret)

    def _current(self, with_copies: Container[int], person_id: int) -> Secret | None:
        """A person's secret, to be drawn in their own language."""
        if (secret := self._of_person(with_copies, person_id)) is None:
            return None

        async def render(surface: Surface) -> Page:
            with in_language(self._context.server.language_for(person_id)):
                return await secret.render(surface)

        return secret._replace(render=render)

    def _of_person(self, with_copies: Container[int], person_id: int) -> Secret | None:
        seat = seat_of(self._context.match.seating, person_id)
        if seat is None:
            return Secret("unseated", _unseated)
        secret = self._of_seat(seat)
        if secret.version is not None:
            return secret
        # An earlier copy would otherwise keep its buttons.
        return Secret("nothing", self._nothing) if person_id in with_copies else None

    def _of_seat(self, seat: Seat) -> Secret:
        context, game = self._context, self._game
        view, board_id = context.match.view(seat), context.destination.posted.ids.get("board")
        version = game.secret_version(context, view)
        if context.match.current_pause and version is not None:
            return Secret("paused", self._paused)
        return Secret(
            None if version is None else (version, board_id),
            partial(game.secret, context, view),
            board_id if game.secret_follows_board(view) else None,
        )

    async def _paused(self, _: Surface) -> Page:
        return paused_screens.secret(self._context)

    async def _nothing(self, _: Surface) -> Page:
        return Page(screen(tr("There is nothing to show you here right now.")))

    def _expired(self, person_id: int) -> Page:
        """It has no button of its own, which could not be taken away when the match ends."""
        with in_language(self._context.server.language_for(person_id)):
            note = tr(
                "This copy is no longer kept up to date. Press **{button}** on the board.",
                button=self._game.secret_button,
            )
            return Page(screen(note, paused_screens.board_link(self._context)))


async def _unseated(_: Surface) -> Page:
    return Page(screen(tr("You have left your seat, so this is no longer shown.")))
