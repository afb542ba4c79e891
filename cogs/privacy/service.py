"""Exporting and erasing a person's data, and deleting a departed server's."""

import asyncio
import json
import logging
from collections.abc import Sequence
from typing import Any

from bot.client import GameNight
from games.core import AnyGame, Refused
from games.seats import people_in
from games.taboo.cards import Card
from games.taboo.setup import TabooSetup
from matches.entries import Dealt, Seated, parse_entry
from matches.redaction import moves_of, without_person
from storage import personal_data, retention
from storage.match_log import LogRow
from storage.personal_data import Erasure
from storage.rewriting import rewriting

log = logging.getLogger(__name__)

_JSON_COLUMNS = ("standing", "tallies")
_UNREADABLE = (LookupError, ValueError, Refused)


class PrivacyService:
    """Carries out requests to export or erase data, and deletes what has been kept long enough."""

    def __init__(self, bot: GameNight) -> None:
        self._bot = bot
        self._database = bot.database

    async def export(self, person_id: int) -> bytes:
        """A person's rows as JSON, by table, with their own moves in finished matches."""
        tables = await personal_data.rows_about(self._database, person_id)
        for match in tables["matches"]:
            if match["ended_at"]:
                match |= await self._own_part(match["guild_id"], match["id"], person_id)
        return await asyncio.to_thread(_as_json, person_id, tables)

    async def erase(self, person_id: int) -> bool:
        """Erase a person. Returns False if an open match must end before its log is rewritten."""
        async with rewriting(self._bot.settings.data_dir):
            await personal_data.erase_rows(self._database, person_id)
        await self.rewrite_logs()
        await retention.empty_journal(self._database)
        return not await personal_data.is_being_erased(self._database, person_id)

    async def rewrite_logs(self) -> None:
        if not await personal_data.waiting_erasures(self._database):
            return
        async with rewriting(self._bot.settings.data_dir):
            for erasure in await personal_data.waiting_erasures(self._database):
                if lines := await self._rewritten(erasure):
                    await personal_data.complete_erasure(self._database, erasure, lines)
                else:
                    await retention.delete_matches(self._database, [erasure.match_id])
        await retention.empty_journal(self._database)

    async def catch_up_on_removals(self) -> None:
        """Catch up with removals and returns that happened while the bot was offline."""
        for guild_id in await retention.servers_on_record(self._database):
            if self._bot.get_guild(guild_id):
                await retention.note_return(self._database, guild_id)
            elif self._is_gone(guild_id):
                await retention.note_removal(self._database, guild_id, self._bot.clock.now())
                await self._bot.registry.abandon(guild_id)

    async def delete_expired(self) -> None:
        now = self._bot.clock.now()
        await self.rewrite_logs()
        async with rewriting(self._bot.settings.data_dir):
            await retention.expire(self._database, now)
            for guild_id, at in (await retention.removals(self._database)).items():
                if now - at >= retention.KEPT_FOR and self._is_gone(guild_id):
                    await retention.delete_server(self._database, guild_id)
        await retention.empty_journal(self._database)

    def _is_gone(self, guild_id: int) -> bool:
        """Whether a server has removed the bot. Only the process with its shard can tell."""
        return self._bot.settings.own_shards.serve(guild_id) and not self._bot.get_guild(guild_id)

    async def _rewritten(self, erasure: Erasure) -> Sequence[LogRow] | None:
        """The match's log without the person, or None if it has to be deleted."""
        guild_id, match_id, person_id, alias = erasure
        try:
            game, lines = await self._log(guild_id, match_id)
            # Every move of such a match is about the word that they typed, and it has no results.
            if await asyncio.to_thread(_own_cards, game, lines, person_id):
                return None
            return await asyncio.to_thread(without_person, game, lines, person_id, alias)
        except _UNREADABLE:
            log.warning("Match %d cannot be rewritten, so its log is deleted", match_id)
            return None

    async def _own_part(self, guild_id: int, match_id: int, person_id: int) -> dict[str, object]:
        try:
            game, lines = await self._log(guild_id, match_id)
            moves = await asyncio.to_thread(moves_of, game, lines, person_id)
            cards = await asyncio.to_thread(_own_cards, game, lines, person_id)
        except _UNREADABLE:
            # Not translated: the export is a data file with English keys.
            return {"your_moves": "This match's log can no longer be read."}
        own: dict[str, object] = {"your_moves": [move.model_dump(mode="json") for move in moves]}
        return own | ({"your_cards": [card.target for card in cards]} if cards else {})

    async def _log(self, guild_id: int, match_id: int) -> tuple[AnyGame, Sequence[LogRow]]:
        row = await self._bot.match_log.find(match_id, guild_id)
        if row is None:
            raise LookupError(match_id)
        return self._bot.games[row.game].game, list(await self._bot.match_log.lines(match_id))


def _own_cards(game: AnyGame, lines: Sequence[LogRow], person_id: int) -> Sequence[Card]:
    """The match's cards, if this person made them with `/taboo card` and so sat down first."""
    host = None
    for entry in (parse_entry(game, line.entry) for line in lines):
        if isinstance(entry, Seated):
            host = host or next(iter(people_in(dict(entry.seating)).values()), None)
        elif isinstance(entry, Dealt):
            if isinstance(entry.setup, TabooSetup) and entry.setup.practice:
                return entry.setup.cards if host and host.id == person_id else ()
            break
    return ()


def _as_json(person_id: int, tables: dict[str, list[dict[str, Any]]]) -> bytes:
    for rows in tables.values():
        for row in rows:
            row |= {column: json.loads(row[column]) for column in _JSON_COLUMNS if column in row}
    return json.dumps({"person_id": person_id, **tables}, indent=1, ensure_ascii=False).encode()
