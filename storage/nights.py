"""Stores game nights: their parties, and what each of their matches added."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from games.seats import Person
from storage.database import Database
from storage.night_standings import RESULT_COLUMNS, NightResult


class Presence(StrEnum):
    """Whether a member of a party is to be seated in its next match."""

    HERE = "here"
    """They have shown since the last match that they are there."""
    STAYING = "staying"
    """Nothing suggests that they have gone."""
    AWAY = "away"
    REMOVED = "removed"
    """The host removed them from the last match, so they miss the next."""
    LEFT = "left"


class Member(NamedTuple):
    """Someone who has joined a night's party or played in one of its matches."""

    person: Person
    presence: Presence
    vote: str | None = None

    @property
    def is_present(self) -> bool:
        return self.presence in (Presence.HERE, Presence.STAYING)


class NightMatch(NamedTuple):
    """A match of a night, with its options as JSON."""

    match_id: int
    game: str
    options: str


class NightFeat(NamedTuple):
    """Something that a person did which counts towards an award."""

    person_id: int
    award: str
    amount: float
    words: Sequence[str]


class MatchReport(NamedTuple):
    """All that a finished match adds to a night."""

    match: NightMatch
    results: Sequence[NightResult]
    feats: Sequence[NightFeat]
    players: Mapping[Person, Presence]


@dataclass(frozen=True)
class Night:
    """A game night as it is stored."""

    id: int
    guild_id: int
    channel_id: int
    call_id: int | None
    opened_at: float
    active_at: float
    ended_at: float | None
    ends_after_match: bool
    last_match_id: int
    messages: str | None
    members: Sequence[Member]
    matches: Sequence[NightMatch]
    results: Sequence[NightResult]

    @property
    def present(self) -> list[Member]:
        return [member for member in self.members if member.is_present]

    @property
    def host(self) -> Member | None:
        """Whoever came first, of those who are present."""
        return next(iter(self.present), None)

    def member(self, person_id: int) -> Member | None:
        return next((member for member in self.members if member.person.id == person_id), None)


class NightStore:
    """Reads and writes nights."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def create(
        self, guild_id: int, channel_id: int, call_id: int | None, now: float
    ) -> int | None:
        """The new night's id, or None if the channel has one. A match under way will count."""
        rows = await self._database.run(
            "INSERT OR IGNORE INTO nights"
            " (guild_id, channel_id, call_id, opened_at, active_at, last_match_id)"
            " SELECT ?, ?, ?, ?, ?, coalesce(max(id), 0) FROM matches"
            " WHERE guild_id = ? AND channel_id = ? AND ended_at RETURNING id",
            *(guild_id, channel_id, call_id, now, now, guild_id, channel_id),
        )
        return int(rows[0]["id"]) if rows else None

    async def unfinished(self) -> list[tuple[int, int]]:
        """The id and server of each night whose ending has yet to be posted."""
        sql = "SELECT id, guild_id FROM nights WHERE messages IS NOT NULL ORDER BY id"
        return [(night_id, guild_id) for night_id, guild_id in await self._database.run(sql)]

    async def load(self, night_id: int) -> Night:
        run, own = self._database.run, "WHERE night_id = ? ORDER BY"
        (row,) = await run("SELECT * FROM nights WHERE id = ?", night_id)
        members = await run(
            f"SELECT person_id, name, presence, vote FROM night_members {own} id", night_id
        )
        matches = await run(f"SELECT match_id, game, options FROM night_matches {own} 1", night_id)
        results = await run(f"SELECT {RESULT_COLUMNS} FROM night_results {own} 1, 2", night_id)
        return Night(
            **dict(row),
            members=[
                Member(Person(id=id_, name=name), Presence(presence), vote)
                for id_, name, presence, vote in members
            ],
            matches=[NightMatch(*match) for match in matches],
            results=[NightResult(*result) for result in results],
        )

    async def feats(self, night_id: int) -> list[NightFeat]:
        rows = await self._database.run(
            "SELECT person_id, award, amount, words FROM night_feats WHERE night_id = ?"
            " ORDER BY rowid",
            night_id,
        )
        return [
            NightFeat(id_, award, amount, json.loads(text)) for id_, award, amount, text in rows
        ]

    async def save_members(self, night: Night, members: Sequence[Member], now: float = 0) -> None:
        """`now` is given for a change that shows the night is not forgotten."""
        async with self._database.transaction() as connection:
            await connection.executemany(
                "INSERT INTO night_members (night_id, guild_id, person_id, name, presence, vote)"
                " VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE"
                " SET name = excluded.name, presence = excluded.presence, vote = excluded.vote",
                [(night.id, night.guild_id, who.id, who.name, *rest) for who, *rest in members],
            )
            await connection.execute(
                "UPDATE nights SET active_at = max(active_at, ?) WHERE id = ?", (now, night.id)
            )

    async def skip_match(self, night_id: int, match_id: int, at: float) -> None:
        """Note a lobby or a match that adds nothing to the night."""
        await self._database.run(
            "UPDATE nights SET last_match_id = ?, active_at = max(active_at, ?) WHERE id = ?",
            *(match_id, at, night_id),
        )

    async def add_match(self, night: Night, report: MatchReport, at: float) -> None:
        """Score a match, add its players to the party, and clear the votes."""
        match_id, own = report.match.match_id, (night.id, night.guild_id)
        async with self._database.transaction() as connection:
            # Whoever has erased their data since the match began must not be written down again.
            rows = await connection.execute_fetchall(
                "SELECT person_id FROM attendees WHERE match_id = ? AND alias IS NULL", (match_id,)
            )
            known = {person_id for (person_id,) in rows}
            await connection.execute(
                "UPDATE nights SET last_match_id = ?, active_at = max(active_at, ?) WHERE id = ?",
                (match_id, at, night.id),
            )
            await connection.execute(
                "INSERT INTO night_matches (night_id, guild_id, match_id, game, options)"
                " VALUES (?, ?, ?, ?, ?)",
                (*own, *report.match),
            )
            await connection.executemany(
                f"INSERT INTO night_results (night_id, guild_id, {RESULT_COLUMNS})"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                [(*own, *result) for result in report.results if result.person_id in known],
            )
            await connection.executemany(
                "INSERT INTO night_feats"
                " (night_id, guild_id, match_id, person_id, award, amount, words)"
                " VALUES (?, ?, ?, ?, ?, ?, ?)",
                [
                    (*own, match_id, person_id, award, amount, json.dumps(words))
                    for person_id, award, amount, words in report.feats
                    if person_id in known
                ],
            )
            await connection.execute(
                "UPDATE night_members SET vote = NULL,"
                " presence = CASE presence WHEN ? THEN ? WHEN ? THEN ? ELSE presence END"
                " WHERE night_id = ?",
                (Presence.HERE, Presence.STAYING, Presence.REMOVED, Presence.AWAY, night.id),
            )
            await connection.executemany(
                "INSERT INTO night_members (night_id, guild_id, person_id, name, presence)"
                " VALUES (?, ?, ?, ?, ?)"
                " ON CONFLICT DO UPDATE SET presence = excluded.presence WHERE presence != ?",
                [
                    (*own, who.id, who.name, presence, Presence.LEFT)
                    for who, presence in report.players.items()
                    if who.id in known
                ],
            )

    async def end_after_match(self, night_id: int, *, ends: bool) -> None:
        sql = "UPDATE nights SET ends_after_match = ? WHERE id = ?"
        await self._database.run(sql, ends, night_id)

    async def end(self, night_id: int, now: float) -> None:
        sql = "UPDATE nights SET ended_at = coalesce(ended_at, ?) WHERE id = ?"
        await self._database.run(sql, now, night_id)

    async def save_messages(self, night_id: int, messages: str) -> None:
        sql = "UPDATE nights SET messages = ? WHERE id = ? AND messages IS NOT NULL"
        await self._database.write(sql, messages, night_id)

    async def close(self, night_id: int) -> None:
        """Nothing more is to be posted, so only the results are kept."""
        async with self._database.transaction() as connection:
            await connection.execute("UPDATE nights SET messages = NULL WHERE id = ?", (night_id,))
            for table in ("night_members", "night_matches", "night_feats"):
                await connection.execute(f"DELETE FROM {table} WHERE night_id = ?", (night_id,))
