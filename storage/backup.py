"""Copying the database while it is in use, and putting a copy back."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from games.core import Refused
from storage.database import Database


def back_up(database: Path, copy: Path) -> None:
    """Write a consistent snapshot that only its owner can read. It appears once it is whole."""
    if not database.exists():
        raise Refused(f"There is no database at {database}.")
    if copy.exists():
        raise Refused(f"{copy} already exists.")
    partial = copy.with_name(f"{copy.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(database)) as connection:
            connection.execute("VACUUM INTO ?", (str(partial.absolute()),))
        partial.rename(copy)
    finally:
        partial.unlink(missing_ok=True)


async def restore(copy: Path, database: Path, aside_prefix: str) -> Path:
    """Replace the database with a backup, and return the folder that the old one was moved to."""
    _check_integrity(copy)
    with TemporaryDirectory(dir=database.parent) as scratch:
        incoming = Path(scratch, database.name)
        back_up(copy, incoming)
        # Opening it as the bot does refuses whatever the bot would, before anything is moved.
        try:
            await (await Database.open(incoming)).aclose()
        except sqlite3.Error as error:
            raise Refused(f"{copy} cannot be upgraded to this release's format: {error}") from None
        return _swap_in(incoming, database, aside_prefix)


def _check_integrity(copy: Path) -> None:
    try:
        with closing(sqlite3.connect(f"{copy.resolve().as_uri()}?mode=ro", uri=True)) as source:
            (verdict,) = source.execute("PRAGMA integrity_check").fetchone()
            source.execute("SELECT count(*) FROM matches, synced_commands")
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        raise Refused(f"{copy} is not a whole gamenight backup: {verdict}")


def _swap_in(incoming: Path, database: Path, aside_prefix: str) -> Path:
    aside = Path(mkdtemp(prefix=aside_prefix, dir=database.parent))
    for suffix in ("", "-wal", "-shm"):
        if (part := database.with_name(database.name + suffix)).exists():
            part.rename(aside / part.name)
    incoming.rename(database)
    return aside
