"""Finding the JSON in what a model wrote."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

ReplyT = TypeVar("ReplyT", bound=BaseModel)

MAX_REPLY_LENGTH = 50_000
MAX_FALSE_STARTS = 40
"""The most failed parses of one reply. Each may scan all of it, on the event loop."""
_OBJECT_START = re.compile(r'\{\s*["}]')
_DECODER = json.JSONDecoder(
    strict=False, object_pairs_hook=lambda pairs: {key.lower(): value for key, value in pairs}
)


class Unreadable(ValueError):
    """A reply cannot be used. The message tells the model what to mend, without quoting it."""


def _as_sent(schema: dict[str, Any]) -> None:
    schema.pop("description", None)
    # A provider may skip an optional field, or write it after the answer that it should lead to.
    schema["required"] = list(schema["properties"])
    for field in schema["properties"].values():
        field.pop("default", None)


class ReplyShape(BaseModel):
    """The base of every reply's shape. The schema that is sent requires every field, in order.

    A default only lets us read a reply from a server that ignores schemas.
    """

    model_config = ConfigDict(json_schema_extra=_as_sent)


def parse_reply(text: str, schema: type[ReplyT]) -> ReplyT:
    """The last JSON object that fits the schema, whatever surrounds it."""
    if len(text) > MAX_REPLY_LENGTH:
        raise Unreadable("it was far too long")
    problem = ""
    _, answer = split_thinking(text)
    for found in reversed(list(_objects(answer))):
        try:
            return schema.model_validate(found)
        except ValidationError as error:
            first = error.errors()[0]
            problem = problem or f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
    raise Unreadable(problem or "it held no complete JSON object")


def split_thinking(text: str) -> tuple[str, str]:
    """The thinking and the answer of a model that writes both in its reply."""
    before, _, rest = text.rpartition("</think>")
    answer, _, unfinished = rest.partition("<think>")
    return before + unfinished, answer


def tidy(text: str, limit: int) -> str:
    """A model's words as one line of at most `limit` characters that can be stored and posted."""
    line = "".join(
        char for char in " ".join(text.split()) if unicodedata.category(char) not in ("Cc", "Cs")
    )
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def _objects(text: str) -> Iterator[Any]:
    position, false_starts = 0, 0
    while (start := _OBJECT_START.search(text, position)) and false_starts < MAX_FALSE_STARTS:
        try:
            found, position = _DECODER.raw_decode(text, start.start())
        except (ValueError, RecursionError):
            position, false_starts = start.start() + 1, false_starts + 1
        else:
            yield found
