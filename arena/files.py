"""Reading the files that the arena is given."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from games.core import Refused
from importer.documents import FileRefused, decode
from players.llm.replies import tidy

MAX_BYTES = 10 * 2**20
MAX_MESSAGE = 2000


def read_file(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise FileRefused(f"The file is larger than {MAX_BYTES // 2**20} MB.")
    return data


def to_text(data: bytes) -> str:
    """A plan states no language, so Central Europe's code page is among those to choose from."""
    return decode(data, also="cp1250")


@contextmanager
def naming_file(source: str) -> Iterator[None]:
    """Begin each refusal with the file's name. It may quote the file, so it is made harmless."""
    try:
        yield
    except Refused as refusal:
        raise FileRefused(tidy(f"{source}: {refusal}", MAX_MESSAGE)) from None
