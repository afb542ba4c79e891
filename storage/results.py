"""Writing results and standings: recording a match, voiding one, and seasons."""

import asyncio
import json
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from itertools import groupby
from sqlite3 import Row
from typing import Any

from aiosqlite import Connection
from pydantic import TypeAdapter

from games.scoring import Leaderboard
from storage.database import Database
from storage.scorecard import PEOPLE, Entrant, Moment, PlayerResult, Scorecard
from storage.standings import Standing, StandingKey, Standings, add_match

STANDING = TypeAdapter(Standing)
RESULT_COLUMNS = "person_id, bot, name, side, role, won, score, tallies"
_BATCH = 250
_SEASON = "SELECT coalesce(max(season), 1) FROM seasons WHERE guild_id = ?"
_RESULTS_AFTER = f"""
    SELECT card.id, match_id, card.board, season, ended_at, thrown, {RESULT_COLUMNS}
    FROM (SELECT * FROM scorecards WHERE guild_id = ? AND id > ? ORDER BY id LIMIT ?) AS card
    JOIN results ON scorecard_id = card.id ORDER BY card.id, slot
"""


async def moment(database: Database, guild_id: int, at: float) -> Moment:
    ((season,),) = await database.run(_SEASON, guild_id)
    return Moment(at, season)


async def record(connection: Connection, match_id: int, card: Scorecard, at: float) -> None:
    """Add a match, inside its last transaction. Only its own players' rows are touched."""
    board = card.board
    ((guild_id,),) = await connection.execute_fetchall(
        "SELECT guild_id FROM matches WHERE id = ?", (match_id,)
    )
    ((card_id, season),) = await connection.execute_fetchall(
        "INSERT INTO scorecards (guild_id, match_id, board, ended_at, thrown, season)"
        f" VALUES (?, ?, ?, ?, ?, ({_SEASON})) RETURNING id, season",
        (guild_id, match_id, board.key, at, card.thrown, guild_id),
    )
    card = await _with_erased_aliased(connection, match_id, card)
    await connection.executemany(
        "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (card_id, slot, guild_id, board.key, *_columns(result))
            for slot, result in enumerate(card.results)
        ],
    )
    now = Moment(at, season)
    spans = now.spans
    entrants = {PEOPLE, *(result.entrant for result in card.results)}
    rows = await connection.execute_fetchall(
        "SELECT span, role, person_id, bot, standing FROM json_each(?) AS wanted"
        " CROSS JOIN standings INDEXED BY standings_by_entrant"
        " ON person_id = json_extract(value, '$[0]') AND bot = json_extract(value, '$[1]')"
        " AND guild_id = ? AND board = ? AND span = json_extract(value, '$[2]')",
        (json.dumps([(*who, span) for who in entrants for span in spans]), guild_id, board.key),
    )
    standings: Standings = defaultdict(Standing)
    for span, role, person_id, bot, stored in rows:
        standings[StandingKey(span, role, Entrant(person_id, bot))] = STANDING.validate_json(stored)
    add_match(standings, card, now, spans)
    await _save(connection, _standing_rows(guild_id, board, standings))


async def void(
    database: Database, guild_id: int, match_id: int, board: Leaderboard, at: float
) -> bool:
    """Remove a match's results and work the board out again from the rest.

    Hold the `rewriting` lock. Play goes on meanwhile. False if there is no such match.
    """
    on_record = "SELECT 1 FROM scorecards WHERE guild_id = ? AND match_id = ? AND board = ?"
    if not await database.run(on_record, guild_id, match_id, board.key):
        return False
    live = (await moment(database, guild_id, at)).spans
    standings: Standings = defaultdict(Standing)

    def replay(rows: Iterable[Row]) -> None:
        for (other_id, key), group in groupby(rows, lambda row: (row["match_id"], row["board"])):
            if key == board.key and other_id != match_id:
                own = list(group)
                then = Moment(own[0]["ended_at"], own[0]["season"])
                spans = then.spans if then.at >= at else then.spans & live
                card = Scorecard(board, [*map(result_of, own)], own[0]["thrown"])
                add_match(standings, card, then, spans)

    last = 0
    async for rows in in_order(database, guild_id):
        await asyncio.to_thread(replay, rows)
        last = rows[-1]["id"]
    async with database.transaction() as connection:
        replay(await connection.execute_fetchall(_RESULTS_AFTER, (guild_id, last, -1)))
        await connection.execute("DELETE FROM scorecards WHERE match_id = ?", (match_id,))
        await connection.execute(
            "DELETE FROM standings WHERE guild_id = ? AND board = ?", (guild_id, board.key)
        )
        await _save(connection, _standing_rows(guild_id, board, standings))
    return True


async def start_season(database: Database, guild_id: int, season: int) -> bool:
    """Start `season`, or return False if it is not the next. Hold the `rewriting` lock."""
    async with database.transaction() as connection:
        ((current,),) = await connection.execute_fetchall(_SEASON, (guild_id,))
        if season != current + 1:
            return False
        await connection.execute("REPLACE INTO seasons VALUES (?, ?)", (guild_id, season))
        await connection.execute(
            "DELETE FROM standings WHERE guild_id = ? AND span GLOB 'season *'", (guild_id,)
        )
    return True


async def in_order(database: Database, guild_id: int) -> AsyncIterator[Sequence[Row]]:
    """All of a server's results, oldest first, a few whole matches at a time."""
    last = 0
    while rows := await database.run(_RESULTS_AFTER, guild_id, last, _BATCH):
        yield rows
        last = rows[-1]["id"]


def result_of(row: Row) -> PlayerResult:
    return PlayerResult(
        Entrant(row["person_id"], row["bot"]),
        row["name"],
        row["side"],
        row["role"],
        bool(row["won"]),
        row["score"],
        json.loads(row["tallies"]),
    )


def _columns(result: PlayerResult) -> tuple[Any, ...]:
    _, *middle, tallies, highlight, merit = result
    return (*result.entrant, *middle, json.dumps(tallies), highlight, merit)


async def _with_erased_aliased(connection: Connection, match_id: int, card: Scorecard) -> Scorecard:
    """Whoever erased their data during the match is recorded under their alias."""
    rows = await connection.execute_fetchall(
        "SELECT person_id, alias FROM attendees WHERE match_id = ? AND alias", (match_id,)
    )
    aliases = {Entrant(person_id): Entrant(alias) for person_id, alias in rows}
    results = [
        PlayerResult(aliases[r.entrant], "", r.side, r.role, r.won, r.score)
        if r.entrant in aliases
        else r
        for r in card.results
    ]
    return card._replace(results=results)


def _standing_rows(
    guild_id: int, board: Leaderboard, standings: Standings
) -> Iterator[Sequence[Any]]:
    for (span, role, entrant), standing in standings.items():
        if entrant.person_id >= 0 and standing.played:
            merit, stored = standing.merit(board.ranking), STANDING.dump_json(standing).decode()
            yield guild_id, board.key, span, role, *entrant, merit, stored


async def _save(connection: Connection, rows: Iterable[Sequence[Any]]) -> None:
    await connection.executemany(
        "INSERT INTO standings (guild_id, board, span, role, person_id, bot, merit, standing)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET merit = excluded.merit, standing = excluded.standing",
        rows,
    )
