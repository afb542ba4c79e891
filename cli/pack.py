"""`gamenight pack check`: what the bot would make of a file."""

import json
from argparse import Namespace
from pathlib import Path

from bot.settings import Settings
from games.packs.importer import MAX_BYTES, import_pack


async def check(arguments: Namespace, settings: Settings) -> None:
    imported = import_pack(_read(arguments.file), arguments.game)
    if arguments.json:
        dropped = [entry._asdict() for entry in imported.dropped]
        print(json.dumps({"entries": imported.entries, "dropped": dropped}))
        return
    print(f"Kept {len(imported.entries)} and dropped {len(imported.dropped)}.")
    for entry, reason in imported.dropped:
        print(f"  {entry!r}: {reason}")


def _read(path: str) -> bytes:
    with Path(path).open("rb") as file:
        return file.read(MAX_BYTES + 1)
