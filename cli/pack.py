"""`gamenight pack check`: what the bot would make of a file."""

import json
from argparse import Namespace
from pathlib import Path

from bot.settings import Settings
from importer import import_pack
from importer.documents import MAX_BYTES
from importer.entries import texts

SHOWN = 5


async def check(arguments: Namespace, settings: Settings) -> None:
    imported = import_pack(_read(arguments.file), arguments.game, arguments.language)
    if arguments.json:
        dropped = [{"entry": entry, "reason": str(reason)} for entry, reason in imported.dropped]
        print(json.dumps({"entries": imported.entries, "dropped": dropped}))
        return
    print(f"Kept {len(imported.entries)} and dropped {len(imported.dropped)}.")
    print(f"Language: {imported.language}")
    for word, *taboo in map(texts, imported.entries[:SHOWN]):
        print(f"  {word}: {', '.join(taboo)}" if taboo else f"  {word}")
    for entry, reason in imported.dropped:
        print(f"Dropped {entry!r}: {reason}")


def _read(path: str) -> bytes:
    with Path(path).open("rb") as file:
        return file.read(MAX_BYTES + 1)
