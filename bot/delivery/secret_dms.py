"""Keeps each person's secret up to date in their DMs. Play never waits for it."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Set
from contextlib import suppress
from functools import partial

import discord

from bot.delivery.destination import Denied, Destination
from bot.delivery.pictures import PictureFallback
from bot.delivery.rate_limiter import Priority
from bot.delivery.secrets import Secret, SecretLookup, Surface
from bot.delivery.update_worker import UpdateWorker, is_outage

log = logging.getLogger(__name__)

_OPENING_DMS_TOO_FAST = 40003


class SecretDms:
    """One DM for each person who has a secret, edited as it changes."""

    def __init__(
        self,
        destination: Destination,
        people: Callable[[], Iterable[int]],
        secret_of: SecretLookup,
        *,
        buttons: bool,
        quiet: Callable[[], Set[int]] = frozenset,
    ) -> None:
        """The DMs of the `quiet` people arrive without a notification."""
        self._destination = destination
        self._quiet = quiet
        self._people = people
        self._secret_of = secret_of
        self._buttons = buttons
        self._shown: dict[int, object] = {}
        self._closed: set[int] = set()
        self._pictures = PictureFallback()
        self.worker = UpdateWorker(self._catch_up)

    def reaches(self, person_id: int) -> bool:
        return person_id in self._destination.posted.dms and person_id not in self._closed

    async def _catch_up(self) -> None:
        people = dict.fromkeys([*self._people(), *self._destination.posted.dms])
        behind = (person_id for person_id in people if self._news_for(person_id))
        # All are waited for, so that a retry never overlaps a request that is still under way.
        for result in await asyncio.gather(*map(self._update, behind), return_exceptions=True):
            if result:
                raise result

    def _news_for(self, person_id: int) -> Secret | None:
        secret = None if person_id in self._closed else self._secret_of(person_id)
        return secret if secret and secret.version != self._shown.get(person_id) else None

    async def _update(self, person_id: int) -> None:
        is_edit = person_id in self._destination.posted.dms
        await self._destination.rate_limiter.acquire(Priority.UPDATE if is_edit else Priority.PLAY)
        # Seats and secrets can change while we wait.
        if (secret := self._news_for(person_id)) is None:
            return
        try:
            await self._pictures.send(partial(self._edit_or_send, person_id, secret))
        except discord.HTTPException as error:
            if is_outage(error):
                raise
            log.info("Could not DM a player (code %d)", error.code)
            if error.code != _OPENING_DMS_TOO_FAST:
                self._closed.add(person_id)
                self._destination.note_failure(error, Denied.DM)
        else:
            self._shown[person_id] = secret.version

    async def _edit_or_send(self, person_id: int, secret: Secret, pictures: bool) -> None:
        rest, posted = self._destination.rest, self._destination.posted
        surface = Surface(pictures, self._buttons)
        if sent := posted.dms.get(person_id):
            with suppress(discord.NotFound):
                return await rest.edit(*sent, await secret.render(surface))
        channel_id = await rest.open_dm(person_id)
        await self._destination.rate_limiter.acquire()
        page, silent = await secret.render(surface), person_id in self._quiet()
        posted.dms[person_id] = channel_id, await rest.send(channel_id, page, silent=silent)
        return await posted.save()
