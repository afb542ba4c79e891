"""The shared SQLite connection and its migrations."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, nullcontext
from importlib.resources import files
from pathlib import Path
from sqlite3 import Row
from typing import Any, Self

import aiosqlite
from filelock import AsyncFileLock

from games.core import Refused

BUSY_SECONDS = 2
"""For another process to finish writing: less than Discord waits for a reply."""


class Database:
    """One connection, with a lock so that no statement lands in another task's transaction."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._lock = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path | str) -> Self:
        if isinstance(path, Path):
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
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
        async with self._lock:
            await self._connection.close()

    async def run(self, sql: str, *parameters: Any) -> list[Row]:
        """Run one statement as its own transaction and return its rows."""
        async with self._lock:
            return list(await self._connection.execute_fetchall(sql, parameters))

    async def run_many(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        async with self.transaction() as connection:
            await connection.executemany(sql, rows)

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
