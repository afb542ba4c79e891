"""A run's folder: one SQLite file with its games, its calls and what it was played with."""

import asyncio
import hashlib
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing, asynccontextmanager, closing, contextmanager
from pathlib import Path

import aiosqlite
from filelock import FileLock, Timeout

from arena.plan import Plan
from arena.results import Exchange, GameResult, GameTranscript, Setup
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
    CREATE TABLE IF NOT EXISTS runs (id INTEGER PRIMARY KEY, setup TEXT);
    CREATE TABLE IF NOT EXISTS system_prompts (digest TEXT PRIMARY KEY, system TEXT);
    CREATE TABLE IF NOT EXISTS exchanges (
        id INTEGER PRIMARY KEY, key TEXT, run INTEGER, team TEXT, player TEXT, model TEXT,
        sent TEXT, seconds REAL, digest TEXT, prompt TEXT, reply TEXT, aside TEXT,
        stop_reason TEXT, failure TEXT
    );
    CREATE INDEX IF NOT EXISTS exchanges_by_game ON exchanges (key);
"""
_EXCHANGES = f"""
    SELECT run, {", ".join(Exchange._fields)} FROM exchanges JOIN system_prompts USING (digest)
    WHERE key = ? ORDER BY id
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
        self._run = 0
        self._unsaved: list[tuple[str, Exchange]] = []
        self._saving: asyncio.Task[None] | None = None

    async def begin_run(self, setup: Setup) -> None:
        query = "INSERT INTO runs (setup) VALUES (?) RETURNING id"
        ((self._run,),) = await self.database.run(query, setup.model_dump_json())

    def keep_exchange(self, key: str, exchange: Exchange) -> None:
        """Store a call without waiting. It is kept even if its game never ends."""
        self._unsaved.append((key, exchange))
        if self._saving is None:
            self._saving = asyncio.create_task(self._save_exchanges())

    async def flush(self) -> None:
        """Wait until every call is stored, or raise what prevented it."""
        if self._saving:
            await asyncio.shield(self._saving)

    async def _save_exchanges(self) -> None:
        while self._unsaved:
            batch, self._unsaved = self._unsaved, []
            # Nearly all calls share a few system prompts, which are stored once.
            digests = {exchange.system: _digest(exchange.system) for _, exchange in batch}
            rows = [
                (key, self._run, *exchange._replace(system=digests[exchange.system]))
                for key, exchange in batch
            ]
            async with self.database.transaction() as connection:
                await connection.executemany(
                    "INSERT OR IGNORE INTO system_prompts (system, digest) VALUES (?, ?)",
                    digests.items(),
                )
                await connection.executemany(
                    f"INSERT INTO exchanges VALUES (NULL{', ?' * len(rows[0])})", rows
                )
        self._saving = None

    async def is_finished(self, key: str) -> bool:
        return bool(await self.database.run("SELECT 1 FROM games WHERE key = ? AND finished", key))

    async def save(self, key: str, result: GameResult, transcript: GameTranscript) -> None:
        await self.flush()
        result = result.model_copy(update={"run": self._run})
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
        async with open_database(path / FILE) as database:
            writer = FolderWriter(database)
            try:
                yield writer
            finally:
                await writer.flush()


@asynccontextmanager
async def open_database(file: Path | str) -> AsyncIterator[Database]:
    connection = await aiosqlite.connect(file, isolation_level=None)
    async with aclosing(Database(connection)) as database:
        await connection.executescript(_SCHEMA)
        yield database


class FolderReader:
    """A folder's games, opened for reading, even while a run is writing to it."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        self._has_runs = {"runs", "exchanges"} <= tables
        """False for a folder that only version 0.1.0 has written to."""

    def results(self) -> dict[str, GameResult]:
        """Each game's result by its key, in the plan's order."""
        rows = self._connection.execute("SELECT key, result FROM games ORDER BY number")
        return {key: GameResult.model_validate_json(result) for key, result in rows}

    def transcript(self, key: str) -> GameTranscript:
        ((stored,),) = self._connection.execute("SELECT transcript FROM games WHERE key = ?", [key])
        return GameTranscript.model_validate_json(stored)

    def exchanges(self, key: str) -> Iterator[tuple[int, Exchange]]:
        """A game's calls, each with its run, including those of attempts that did not finish."""
        for run, *fields in self._connection.execute(_EXCHANGES, [key]) if self._has_runs else ():
            yield run, Exchange(*fields)

    def setups(self) -> dict[int, Setup]:
        """Each run's setup, oldest first. A plan only grows, so the last covers every game."""
        query = "SELECT id, setup FROM runs ORDER BY id"
        rows = self._connection.execute(query) if self._has_runs else ()
        return {run: Setup.model_validate_json(setup) for run, setup in rows}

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


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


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
