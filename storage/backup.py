"""Copying the database while it is in use, and putting a copy back."""

import sqlite3
from contextlib import closing
from pathlib import Path

from games.core import Refused


def back_up(database: Path, copy: Path) -> None:
    """Writes a consistent snapshot. It appears under its name only once it is whole."""
    if not database.exists():
        raise Refused(f"There is no database at {database}.")
    if copy.exists():
        raise Refused(f"{copy} already exists.")
    partial = copy.with_name(f"{copy.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(database)) as connection:
            connection.execute("VACUUM INTO ?", (str(partial),))
        partial.rename(copy)
    finally:
        partial.unlink(missing_ok=True)


def restore(copy: Path, database: Path, aside: Path) -> None:
    """The database and its journals are moved to the folder `aside`, damaged or not."""
    try:
        with closing(sqlite3.connect(f"{copy.resolve().as_uri()}?mode=ro", uri=True)) as source:
            (verdict,) = source.execute("PRAGMA integrity_check").fetchone()
            source.execute("SELECT count(*) FROM matches, synced_commands")
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        raise Refused(f"{copy} is not a whole gamenight backup: {verdict}")
    aside.mkdir()
    back_up(copy, aside / "incoming")
    for suffix in ("", "-wal", "-shm"):
        if (part := database.with_name(database.name + suffix)).exists():
            part.rename(aside / part.name)
    (aside / "incoming").rename(database)
