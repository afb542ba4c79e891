"""The shared SQLite connection and its migrations."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, nullcontext, suppress
from importlib.resources import files
from pathlib import Path
from sqlite3 import OperationalError, Row
from typing import Any, NamedTuple, Self

import aiosqlite
from filelock import AsyncFileLock

from games.core import Refused

BUSY_SECONDS = 2
"""How long to wait for another process's write. It is less than Discord waits for a reply."""


class _Write(NamedTuple):
    sql: str
    parameters: Sequence[Any]
    done: asyncio.Future[None]


class Database:
    """The one SQLite connection, locked so that no statement joins another task's transaction."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._lock = asyncio.Lock()
        self._writes: list[_Write] = []
        self._writer: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path | str) -> Self:
        if isinstance(path, Path):
            _create(path)
        connection = await aiosqlite.connect(path, isolation_level=None, timeout=BUSY_SECONDS)
        connection.row_factory = Row
        try:
            # Shards in other processes may be starting at the same moment.
            async with AsyncFileLock(f"{path}.lock") if isinstance(path, Path) else nullcontext():
                await _migrate(connection)
        except BaseException:
            await connection.close()
            raise
        return cls(connection)

    async def aclose(self) -> None:
        await self.finish_writes()
        async with self._lock:
            await self._connection.close()

    async def finish_writes(self) -> None:
        """Return once no call to `write` is waiting."""
        while self._writer and not self._writer.done():
            await self._writer

    async def check_writable(self) -> None:
        """Make a write that changes nothing. Taking the write lock succeeds on a read-only file."""
        async with self.transaction() as connection:
            ((version,),) = await connection.execute_fetchall("PRAGMA user_version")
            await connection.execute(f"PRAGMA user_version = {version}")

    async def run(self, sql: str, *parameters: Any) -> list[Row]:
        """Run one statement as its own transaction and return its rows."""
        async with self._lock:
            return list(await self._connection.execute_fetchall(sql, parameters))

    async def write(self, sql: str, *parameters: Any) -> None:
        """Like `run`, but writes that wait at the same time share one flush to the disk."""
        done = asyncio.get_running_loop().create_future()
        self._writes.append(_Write(sql, parameters, done))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._flush())
        await asyncio.shield(done)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._lock:
            try:
                await self._connection.execute("BEGIN IMMEDIATE")
                yield self._connection
                await self._connection.commit()
            except BaseException:
                await self._connection.rollback()
                raise

    async def _flush(self) -> None:
        while self._writes:
            batch, self._writes = self._writes, []
            await self._commit(batch)

    async def _commit(self, batch: list[_Write]) -> None:
        try:
            if len(batch) == 1:
                await self.run(batch[0].sql, *batch[0].parameters)
            else:
                async with self.transaction() as connection:
                    for sql in dict.fromkeys(write.sql for write in batch):
                        rows = [write.parameters for write in batch if write.sql == sql]
                        await connection.executemany(sql, rows)
        except Exception as error:
            # A locked or full database fails them all. Any other fault is one write's alone.
            for write in batch:
                if len(batch) == 1 or isinstance(error, OperationalError):
                    write.done.set_exception(error)
                else:
                    await self._commit([write])
        else:
            for write in batch:
                write.done.set_result(None)


def _create(path: Path) -> None:
    """Create the file as private, which SQLite would not. Its journals take the same mode."""
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)


async def _migrate(connection: aiosqlite.Connection) -> None:
    scripts = sorted(files("storage").joinpath("migrations").iterdir(), key=lambda file: file.name)
    ((version,),) = await connection.execute_fetchall("PRAGMA user_version")
    if version > len(scripts):
        raise Refused(
            f"The database has format {version}, and this release reads up to {len(scripts)}. "
            "Upgrade gamenight."
        )
    await connection.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
        " PRAGMA secure_delete = ON;"
    )
    for number, script in enumerate(scripts[version:], start=version + 1):
        sql = script.read_text(encoding="utf-8")
        await connection.executescript(f"BEGIN; {sql}; PRAGMA user_version = {number}; COMMIT;")
