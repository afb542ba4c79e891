"""Reads word lists and Taboo decks as people really keep them."""

from games.core import Refused
from games.packs.importer.cards import read_cards
from games.packs.importer.documents import MAX_BYTES, open_document
from games.packs.importer.entries import Imported
from games.packs.importer.words import read_words

__all__ = ["MAX_BYTES", "READERS", "Imported", "import_pack"]

READERS = {"codenames": read_words, "taboo": read_cards}


def import_pack(data: bytes, game: str) -> Imported:
    """Raises `Refused`, naming the cause, for a file that is too big, unreadable or ambiguous."""
    try:
        imported = READERS[game](open_document(data))
    except RecursionError:
        raise Refused("The JSON is nested too deeply.") from None
    if not imported.entries:
        first = imported.dropped[0] if imported.dropped else None
        why = f" For example, {first.entry!r}: {first.reason}." if first else ""
        raise Refused(f"The file has no usable entries.{why}")
    return imported
