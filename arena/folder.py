"""A run's folder: one SQLite file with its games and its calls."""

import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing, asynccontextmanager, closing, contextmanager
from pathlib import Path

import aiosqlite
from filelock import FileLock, Timeout

from arena.plan import Plan
from arena.results import GameResult, GameTranscript
from games.core import Refused
from storage.database import Database

FILE = "arena.db"
_SCHEMA = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    CREATE TABLE IF NOT EXISTS games (
        key TEXT PRIMARY KEY, number INTEGER, finished INTEGER, failures INTEGER,
        result TEXT, transcript TEXT
    );
    CREATE TABLE IF NOT EXISTS calls (
        id INTEGER PRIMARY KEY, game INTEGER, team TEXT, role TEXT, model TEXT, priced INTEGER,
        tokens_in INTEGER, tokens_out INTEGER, dollars REAL, seconds REAL, result TEXT
    );
"""
_SAVE = """
    INSERT INTO games VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
        number = excluded.number, finished = excluded.finished, result = excluded.result,
        failures = failures + excluded.failures, transcript = excluded.transcript
"""
SPENT = "SELECT total(dollars), total((tokens_in + tokens_out) * NOT priced) FROM calls"


class FolderWriter:
    """A folder's games, opened by the one run that may add to them."""

    def __init__(self, database: Database) -> None:
        self.database = database

    async def is_finished(self, key: str) -> bool:
        return bool(await self.database.run("SELECT 1 FROM games WHERE key = ? AND finished", key))

    async def save(self, key: str, result: GameResult, transcript: GameTranscript) -> None:
        stored = (record.model_dump_json(exclude_defaults=True) for record in (result, transcript))
        failed = bool(result.failure)
        await self.database.run(_SAVE, key, result.number, not failed, failed, *stored)

    async def resume(self, plan: Plan) -> int:
        """Check that the plan has every finished game, and count them. A plan may only grow."""
        ((finished,),) = await self.database.run("SELECT count(*) FROM games WHERE finished")
        async with self.database.transaction() as connection:
            await connection.execute("CREATE TEMP TABLE planned (key TEXT PRIMARY KEY, number)")
            keys = ((planned.key, planned.number) for planned in plan.games())
            await connection.executemany("INSERT INTO planned VALUES (?, ?)", keys)
            foreign = await connection.execute_fetchall(
                "DELETE FROM games WHERE key NOT IN (SELECT key FROM planned) RETURNING finished"
            )
            if lost := sum(row[0] for row in foreign):
                raise Refused(
                    f"The folder holds {lost:,} games that this plan does not have: its teams, "
                    "seed or rules differ, or it is shorter. Choose another --out."
                )
            await connection.execute(
                "UPDATE games SET number = planned.number,"
                " result = json_set(result, '$.number', planned.number) FROM planned"
                " WHERE games.key = planned.key AND games.number != planned.number"
            )
            await connection.execute("DROP TABLE planned")
        return int(finished)


@asynccontextmanager
async def open_folder(path: Path) -> AsyncIterator[FolderWriter]:
    with _locked(path), _naming_database(path):
        connection = await aiosqlite.connect(path / FILE, isolation_level=None)
        async with aclosing(Database(connection)) as database:
            await connection.executescript(_SCHEMA)
            yield FolderWriter(database)


class FolderReader:
    """A folder's games, opened for reading, even while a run is writing to it."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def results(self) -> list[GameResult]:
        rows = self._connection.execute("SELECT result FROM games ORDER BY number")
        return [GameResult.model_validate_json(result) for (result,) in rows]

    def transcripts(self) -> Iterator[tuple[GameResult, GameTranscript]]:
        rows = self._connection.execute("SELECT result, transcript FROM games ORDER BY number")
        for result, transcript in rows:
            yield (
                GameResult.model_validate_json(result),
                GameTranscript.model_validate_json(transcript),
            )

    def replayed(self) -> int:
        """How many finished games had failed before."""
        query = "SELECT count(*) FROM games WHERE finished AND failures"
        return int(self._connection.execute(query).fetchone()[0])

    def spent(self) -> tuple[float, int]:
        """The dollars spent, and the tokens used by models with no known price."""
        dollars, tokens = self._connection.execute(SPENT).fetchone()
        return dollars, int(tokens)


@contextmanager
def read_folder(path: Path) -> Iterator[FolderReader]:
    if not (path / FILE).is_file():
        raise Refused(f"{path} holds no games. Play some with: gamenight arena run PLAN --out DIR")
    with _naming_database(path), closing(sqlite3.connect(path / FILE)) as connection:
        connection.execute("BEGIN")  # The whole report reads one snapshot.
        yield FolderReader(connection)


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    path.mkdir(parents=True, exist_ok=True)
    try:
        held = FileLock(path / f"{FILE}.lock").acquire(blocking=False)
    except Timeout:
        raise Refused(f"Another run is using {path}.") from None
    with held:
        yield


@contextmanager
def _naming_database(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise Refused(f"cannot use {path / FILE}: {error}") from None
