"""The form of a request, and the least change to it that a refusal or a reply calls for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum, auto

from players.llm.calls import EFFORTS, CallRecord, Effort, Tuning
from players.llm.failures import Fault
from players.llm.listing import Listing

ANSWER_TOKENS = 2000
ROOM_TO_THINK = {"medium": 12_000, "high": 16_000}
LEAST_ROOM_TO_THINK = 8000
MOST_ROOM = 32_000
REAL_THINKING = 256
"""More tokens of thinking than a model leaks when its thinking is off."""

_NAMES_FORMAT = re.compile(
    r"(response|output)[_. ]?(config\.)?format|schema|json.(object|mode)|mime.?type"
    r"|structured.output|tool.choice|invalid format"
)
_NAMES_LIMIT = re.compile(r"max\w*tokens|num_predict|request too large|context.(length|window)")
_NAMES_EFFORT = re.compile(r"reasoning|effort|think")
_LIST_OF_VALUES = re.compile(r"(?:supported values|must be|should be|one of|valid \w+:)(.*)")


class JsonMode(IntEnum):
    """How a request asks for JSON, best first. Servers refuse what they do not support."""

    SCHEMA = auto()
    JSON = auto()
    PLAIN = auto()


@dataclass(frozen=True)
class Form:
    """A request's settings, as near to those wanted as the model allows."""

    effort: Effort | None
    """With None, no effort is sent."""
    temperature: float | None
    limit: int
    limit_range: tuple[int, int]
    """How far the limit may move. One that was set does not move at all."""
    efforts: tuple[Effort, ...]
    """Those that have not been ruled out."""
    mode: JsonMode = JsonMode.SCHEMA
    limit_name: str = "max_tokens"

    def __str__(self) -> str:
        temperature = "unset" if self.temperature is None else f"{self.temperature:g}"
        return (
            f"effort {self.effort or 'unset'}, temperature {temperature}, "
            f"{self.limit_name} {self.limit}, format {self.mode.name.lower()}"
        )


def first_form(listing: Listing, tuning: Tuning) -> Form:
    most = tuning.max_reply_tokens or min(MOST_ROOM, listing.longest_reply or MOST_ROOM)
    least = tuning.max_reply_tokens or min(ANSWER_TOKENS, most)
    # A thinking budget has to fit under the limit.
    efforts = [
        e for e in listing.efforts if e not in listing.budgets or listing.least_budget < most
    ]
    form = Form(tuning.reasoning_effort, tuning.temperature, least, (least, most), ())
    form = _with_efforts(form, efforts)
    return _with_room(form) if listing.always_thinks else form


def thinking_budget(listing: Listing, form: Form) -> int | None:
    """A smaller budget than its effort stands for, if that one would crowd out the answer."""
    most = max(form.limit // 2, listing.least_budget)
    return most if form.effort and listing.budgets.get(form.effort, 0) > most else None


def after_refusal(form: Form, words: str) -> Form:
    """The form without what a 400 names. It is the same if that names nothing that can change."""
    if form.temperature is not None and "temperature" in words:
        return replace(form, temperature=None)
    if form.mode < JsonMode.PLAIN and _NAMES_FORMAT.search(words):
        return replace(form, mode=JsonMode(form.mode + 1))
    if form.limit_name == "max_tokens" and re.search(r"use\W+max_completion_tokens", words):
        return replace(form, limit_name="max_completion_tokens")
    if _NAMES_LIMIT.search(words):
        least, _ = form.limit_range
        smaller = max(least, form.limit // 2)
        return replace(form, limit=smaller, limit_range=(least, smaller))
    if form.effort and _NAMES_EFFORT.search(words):
        return _with_efforts(form, _efforts_left(form, words))
    return form


def after_reply(form: Form, record: CallRecord) -> Form:
    """The form for a model whose reply shows that it thinks more than was allowed for."""
    if record.thinking_tokens < min(REAL_THINKING, form.limit // 2):
        return form
    amended = _with_room(form)
    if form.effort == "none":
        amended = _with_efforts(amended, [effort for effort in form.efforts if effort != "none"])
    if amended.limit == form.limit and record.failure and record.failure.fault is Fault.CUT_OFF:
        amended = replace(amended, limit=min(2 * form.limit, form.limit_range[1]))
    return amended


def guesses(form: Form) -> Iterator[Form]:
    """What to try when 400s go on and name nothing. An effort that was asked for is kept."""
    efforts: list[Effort | None] = ["none", None] if form.effort == "none" else [form.effort]
    for effort in efforts:
        for mode in JsonMode:
            if mode >= form.mode and (guess := replace(form, mode=mode, effort=effort)) != form:
                yield guess


def _efforts_left(form: Form, words: str) -> list[Effort]:
    others = [effort for effort in form.efforts if effort != form.effort]
    values = re.findall(r"\w+", "".join(_LIST_OF_VALUES.findall(words)))
    if named := [effort for effort in others if effort in values]:
        return named
    # Whatever takes an effort takes `low`, so past that it is the setting itself that is refused.
    if form.effort not in ("none", "minimal"):
        return []
    return [effort for effort in others if effort != "none"]


def _with_efforts(form: Form, efforts: list[Effort]) -> Form:
    """The form with the nearest of these efforts, taking a higher one before a lower."""
    wanted = EFFORTS.index(form.effort or "none")
    higher = [effort for effort in efforts if EFFORTS.index(effort) >= wanted]
    effort = higher[0] if higher else efforts[-1] if efforts else None
    form = replace(form, effort=effort, efforts=tuple(efforts))
    return form if effort in (None, "none") else _with_room(form)


def _with_room(form: Form) -> Form:
    room = ROOM_TO_THINK.get(form.effort or "", LEAST_ROOM_TO_THINK)
    return replace(form, limit=min(max(form.limit, room), form.limit_range[1]))
