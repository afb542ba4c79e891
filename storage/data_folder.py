"""Keeps the data folder private, since the database holds the keys of matches in play."""

import stat
from contextlib import suppress
from pathlib import Path

_GROUP_AND_OTHERS = 0o077


def make_private(database: Path) -> None:
    """Make the database's folder, and close it and the database's files to other users."""
    database.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    for path in (database.parent, *database.parent.glob(f"{database.name}*")):
        # A mounted volume may belong to someone else, and a journal may go at any moment.
        with suppress(PermissionError, FileNotFoundError):
            mode = stat.S_IMODE(path.stat().st_mode)
            # A sticky folder, such as /tmp, is everybody's, so only the files in it are closed.
            if mode & _GROUP_AND_OTHERS and not mode & stat.S_ISVTX:
                path.chmod(mode & ~_GROUP_AND_OTHERS)
