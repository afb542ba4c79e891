import asyncio
import sqlite3
from contextlib import closing

import pytest

from games.core import Refused
from storage.database import Database
from storage.match_log import MatchLog


async def test_a_database_from_a_newer_release_is_refused_untouched(tmp_path):
    path = tmp_path / "newer.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 999")
    before = path.read_bytes()
    with pytest.raises(Refused, match="Upgrade gamenight"):
        await Database.open(path)
    assert path.read_bytes() == before


async def test_a_channel_holds_one_open_match(database):
    log = MatchLog(database)
    first = await log.create("codenames", 1, 1, 7, 1)
    with pytest.raises(sqlite3.IntegrityError):
        await log.create("codenames", 1, 1, 7, 1)
    await log.close(first.id)
    second = await log.create("codenames", 1, 1, 7, 1)
    assert await log.open_matches() == [second]
    assert await log.find(second.id, guild_id=2) is None


async def test_a_late_write_does_not_reopen_a_closed_match(database):
    log = MatchLog(database)
    row = await log.create("codenames", 1, 1, 7, 1)
    await asyncio.gather(log.save_messages(row.id, "{}"), log.close(row.id))
    assert await log.open_matches() == []


async def test_writes_that_share_a_flush_fail_alone(database):
    insert = "INSERT INTO synced_commands VALUES (?, 'digest')"
    writes = (database.write(insert, key) for key in (1, 2, 2, 3))
    errors = await asyncio.gather(*writes, return_exceptions=True)
    assert [error is None for error in errors] == [True, True, False, True]
    assert len(await database.run("SELECT * FROM synced_commands")) == 3
