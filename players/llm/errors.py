"""What a provider's error means. Statuses differ between providers, so their words decide."""

import json
import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

from players.llm.failures import Fault, ModelFailure
from players.llm.keys import without_secrets

MAX_DETAIL = 300
MAX_WORDS = 10_000
_BY_STATUS = {
    400: Fault.BAD_REQUEST,
    401: Fault.BAD_KEY,
    402: Fault.NO_CREDIT,
    403: Fault.DENIED,
    404: Fault.UNKNOWN_MODEL,
    408: Fault.SLOW,
    413: Fault.BAD_REQUEST,
    422: Fault.BAD_REQUEST,
    429: Fault.BUSY,
    498: Fault.OVERLOADED,
    529: Fault.OVERLOADED,
}
_BY_WORDS = (
    # Groq checks the JSON itself, and reports what the model wrote as a bad request.
    (Fault.CUT_OFF, r"max completion tokens reached|output limit was reached"),
    (Fault.UNREADABLE, r"json_validate_failed|tool_use_failed|output_parse_failed"),
    # OpenAI's client reports a missing key as a server error.
    (Fault.BAD_KEY, r"missing credentials|api.key.(not valid|invalid|expired)|incorrect api key"),
    (Fault.BAD_REQUEST, r"request too large"),
    (Fault.QUOTA, r"per.?day|(daily|weekly|hourly|session) (usage )?(limit|quota)|limit: 0\b"),
    (
        Fault.NO_CREDIT,
        r"insufficient.(quota|credit|balance|funds)|credit.balance|billing_(error|hard|not)"
        r"|credits are depleted|(any|available|out of) credits|spend(ing)?.(limit|cap)"
        r"|api usage limits|key limit exceeded|blocked_api_access|enable billing",
    ),
    (
        Fault.DECLINED,
        r"was flagged|content.(filter|policy|management policy|exists risk)|usage polic",
    ),
    (Fault.UNKNOWN_MODEL, r"not a valid model|model.not.(exist|found)|model_decommissioned"),
    (Fault.OVERLOADED, r"overloaded|high demand|(over|at) capacity|server (is )?busy"),
)
"""The first that matches decides."""
_GENERATED = (Fault.CUT_OFF, Fault.UNREADABLE)
_DELAY = re.compile(r"(?:retrydelay\W+|(?:try again|retry) in )((?:[\d.]+(?:ms|h|m|s))+)")
_SECONDS_IN = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}


def failure_from(error: Exception, reply: Mapping[str, Any]) -> ModelFailure:
    """The failure for litellm's error. `reply` is the body, if one came with a 200."""
    # litellm rewrites statuses and shortens messages, so the HTTP error is looked for beneath.
    for cause in _causes(error):
        if type(cause).__name__.endswith("HTTPStatusError"):
            response = cause.response  # type: ignore[attr-defined]
            with suppress(RuntimeError):  # A body that was never read has no text.
                return _failure(response.status_code, response.text, response.headers)
    if failure := failure_inside(reply):
        return failure
    failure = _failure(getattr(error, "status_code", 0), str(error), {})
    connected = all(type(cause).__name__ != "ConnectError" for cause in _causes(error))
    failure.billable = connected and failure.fault in (Fault.DOWN, Fault.SLOW)
    return failure


def failure_inside(reply: Mapping[str, Any]) -> ModelFailure | None:
    """The error in a body that came with a 200, by which time the model may have been working."""
    choices = reply.get("choices")
    for part in (reply, *(choices if isinstance(choices, list) else ())):
        if isinstance(part, dict) and (error := part.get("error")):
            code = error.get("code") if isinstance(error, dict) else None
            status = int(str(code)) if str(code).isdecimal() else 0
            failure = _failure(status, json.dumps({"error": error}), {})
            failure.billable |= failure.fault in (Fault.DOWN, Fault.SLOW)
            return failure
    return None


def json_object(text: object) -> dict[str, Any]:
    """The JSON object that a body holds, or else an empty one."""
    with suppress(ValueError, TypeError, RecursionError):
        if isinstance(found := json.loads(text), dict):  # type: ignore[arg-type]
            return found
    return {}


def _failure(status: int, body: str, headers: Mapping[str, str]) -> ModelFailure:
    # What a model wrote must not be taken for its provider's words.
    said, _, generated = body[:MAX_WORDS].lower().partition('failed_generation":')
    words = said + "".join(re.findall("max completion tokens reached", generated))
    by_words = (fault for fault, pattern in _BY_WORDS if re.search(pattern, words))
    fault = next(by_words, _BY_STATUS.get(status, Fault.DOWN))
    if fault is Fault.BAD_KEY or status == 401:
        # Providers quote parts of a bad key, so their words are left out.
        return ModelFailure(Fault.BAD_KEY)
    retry_after = _retry_after(headers, words)
    if status == 402 and retry_after is not None:
        fault = Fault.BUSY  # OpenRouter is holding the credit for calls in flight.
    detail = "it was not the JSON asked for" if fault is Fault.UNREADABLE else _message(body)
    failure = ModelFailure(fault, detail, retry_after=retry_after, billable=fault in _GENERATED)
    failure.provider_words = without_secrets(body[:MAX_WORDS]).lower()
    return failure


def _message(body: str) -> str:
    """The sentence in an error's body, on one line and without keys."""
    error = json_object(body).get("error") or body.partition("\nTraceback")[0]
    if isinstance(error, dict):
        metadata = error.get("metadata")
        passed_on = metadata.get("raw", "") if isinstance(metadata, dict) else ""
        error = f"{error.get('message', '')} {passed_on}"
    return " ".join(without_secrets(str(error)).split())[:MAX_DETAIL]


def _retry_after(headers: Mapping[str, str], words: str) -> float | None:
    return next((wait for wait in _waits(headers, words) if 0 <= wait < math.inf), None)


def _waits(headers: Mapping[str, str], words: str) -> Iterator[float]:
    """The seconds to wait, in each way that providers state them."""
    with suppress(ValueError):
        yield float(headers.get("retry-after-ms", "")) / 1000
    with suppress(ValueError):
        yield float(headers.get("retry-after", ""))
    with suppress(ValueError, TypeError):
        until = parsedate_to_datetime(headers.get("retry-after", ""))
        yield (until - datetime.now(UTC)).total_seconds()
    with suppress(ValueError):
        # Gemini says it twice, and rounds one of them down.
        yield max(
            sum(float(n) * _SECONDS_IN[unit] for n, unit in re.findall(r"([\d.]+)(ms|.)", delay))
            for delay in _DELAY.findall(words)
        )


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__
