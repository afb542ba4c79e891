"""`gamenight ask`: position analysis, one JSON object a line in and one out."""

import json
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import aclosing, nullcontext
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from bot.settings import Settings
from cli.ask import codenames, redblue, taboo, taboo_referees
from cli.ask.audio import Recordings
from cli.ask.question import Asked, Question
from cli.running import open_roster, show_downloads
from games.core import Refused
from players.llm.failures import ModelFailure

MAX_LINE = 100_000
QUESTIONS: dict[str, type[Question]] = (
    codenames.QUESTIONS | taboo.QUESTIONS | taboo_referees.QUESTIONS | redblue.QUESTIONS
)


async def ask(arguments: Namespace, settings: Settings) -> None:
    # asyncio would put Ctrl-C off until the next line has come.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    show_downloads()
    language = arguments.language.lower()
    async with (
        open_roster(settings, arguments.player, fallback=False, wait_for_downloads=True) as roster,
        aclosing(Recordings(settings, language)) as recordings,
    ):
        asked = Asked(roster, arguments.player, language, recordings)
        for line in _lines(arguments.file):
            print(json.dumps(await answer(line, asked)), flush=True)


async def answer(line: bytes, asked: Asked) -> dict[str, Any]:
    try:
        return await _parse(line).answer(asked)
    except ValidationError as error:
        problems = (
            ": ".join([*map(str, problem["loc"]), problem["msg"].removeprefix("Value error, ")])
            for problem in error.errors()[:3]
        )
        return {"error": "; ".join(problems)}
    except (Refused, ModelFailure) as error:
        return {"error": str(error)}


def _parse(line: bytes) -> Question:
    if len(line) > MAX_LINE:
        raise Refused(f"A line may have {MAX_LINE} bytes at most.")
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise Refused(f"Not a line of JSON in UTF-8: {error}") from None
    kind = fields.get("ask") if isinstance(fields, dict) else None
    if not isinstance(kind, str) or kind not in QUESTIONS:
        raise Refused(f'Send an object whose "ask" is one of: {", ".join(QUESTIONS)}.')
    return QUESTIONS[kind].model_validate(fields)


def _lines(path: str | None) -> Iterator[bytes]:
    """The lines that are not blank. Of one that is too long, only the start is kept."""
    with Path(path).open("rb") if path else nullcontext(sys.stdin.buffer) as stream:
        while line := stream.readline(MAX_LINE + 1):
            rest = line
            while len(rest) > MAX_LINE and not rest.endswith(b"\n"):
                rest = stream.readline(MAX_LINE + 1)
            if line.strip() or len(line) > MAX_LINE:
                yield line
