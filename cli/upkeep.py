"""Looking after a running bot: `health`, `backup` and `restore`."""

import time
from argparse import Namespace
from pathlib import Path

from bot.settings import Settings
from bot.shards import Shards
from games.core import Refused
from storage import backup as backups

STALE_AFTER = 60


async def health(arguments: Namespace, settings: Settings) -> None:
    pulse = settings.pulse_path
    if not pulse.exists() or abs(time.time() - pulse.stat().st_mtime) > STALE_AFTER:
        raise Refused("The bot is not running, not connected, or cannot write. See its log.")
    print("ok")


async def backup(arguments: Namespace, settings: Settings) -> None:
    name = arguments.file or f"gamenight-{_timestamp()}.db"
    backups.back_up(settings.database_path, Path(name))
    print(f"Saved {name}")


async def restore(arguments: Namespace, settings: Settings) -> None:
    prefix = f"before-restore-{_timestamp()}-"
    with Shards().claimed(settings.data_dir):
        aside = await backups.restore(Path(arguments.file), settings.database_path, prefix)
    print(f"Restored. What was there before is in {aside}")


def _timestamp() -> str:
    """The time in UTC, so that names sort by age across a change of the clocks."""
    return time.strftime("%Y%m%d-%H%M%S", time.gmtime())
