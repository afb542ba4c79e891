"""What a program writes, kept within bounds and sorted into answers and chatter."""

import asyncio
import json
from collections import deque
from typing import cast

from players.llm.keys import without_secrets

MAX_OUTPUT = 1_000_000
"""The most bytes on standard output between one question and the next."""
KEPT_CHATTER = 2000
_STANDARD_OUTPUT = 1


class ProgramStreams(asyncio.SubprocessProtocol):
    """Reads both streams at all times, so that a talkative program never blocks."""

    def __init__(self) -> None:
        self.transport: asyncio.SubprocessTransport | None = None
        self.answers: deque[str] = deque()
        self.changed = asyncio.Event()
        self.exited = asyncio.Event()
        self.is_closed = False
        """Whether standard output has ended."""
        self._written = 0
        self._line = bytearray()
        self._chatter = b""

    @property
    def is_flooded(self) -> bool:
        return self._written > MAX_OUTPUT

    @property
    def chatter(self) -> str:
        """The end of all that it has written apart from answers."""
        written = self._chatter + self._line[:KEPT_CHATTER]
        return without_secrets(written.decode(errors="replace")).strip()

    def take_chatter(self) -> str:
        chatter, self._chatter = self.chatter, b""
        return chatter

    def begin_question(self) -> None:
        self._written = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.SubprocessTransport, transport)

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        if fd != _STANDARD_OUTPUT:
            self.keep(data)
            return
        self._written += len(data)
        if not self.is_flooded:
            self._line += data
            if b"\n" in data:
                *lines, self._line = self._line.split(b"\n")
                for line in lines:
                    self._sort(bytes(line))
        self.changed.set()

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        if fd == _STANDARD_OUTPUT:
            self._sort(bytes(self._line))
            self._line.clear()
            self.is_closed = True
            self.changed.set()

    def process_exited(self) -> None:
        self.exited.set()
        self.changed.set()

    def _sort(self, line: bytes) -> None:
        text = line.decode("utf-8-sig", errors="replace").strip()
        if text.startswith("{") or _is_json_list(text):
            self.answers.append(without_secrets(text))
        elif text:
            self.keep(line + b"\n")

    def keep(self, chatter: bytes) -> None:
        self._chatter = (self._chatter + chatter)[-KEPT_CHATTER:]


def _is_json_list(text: str) -> bool:
    """A list is a wrong answer, but "[INFO] ready" is only a banner."""
    try:
        return text.startswith("[") and isinstance(json.loads(text), list)
    except (ValueError, RecursionError):
        return False
