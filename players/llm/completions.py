"""Reads a provider's reply: what was written, why it stopped, and what it cost."""

import math
import re
from collections.abc import Mapping
from typing import Any

from players.llm.calls import CallRecord, Cost
from players.llm.failures import Fault, ModelFailure
from players.llm.keys import without_secrets
from players.llm.listing import Listing
from players.llm.replies import split_thinking, tidy

CHARACTERS_PER_TOKEN = 4
XAI_TICKS_PER_DOLLAR = 1e10
_FINISHED = re.compile(r"stop(_sequence)?|end_turn|tool_(use|calls?)|completed?|eos(_token)?", re.I)
_BROKEN = re.compile(r"error|fail|malformed|insufficient|abort|cancel", re.I)
_CONTENT = {
    *("model", "messages", "contents", "input", "prompt"),
    *("system", "system_instruction", "instructions"),
}
_SCHEMAS = {"schema", "json_schema", "response_schema", "response_json_schema", "tools", "format"}


def settings_in(request: Mapping[str, Any]) -> dict[str, Any]:
    """A request's body without its messages and headers, and with each schema cut to `true`."""
    settings: dict[str, Any] = {}
    for name, value in request.items():
        if name in _CONTENT or "header" in name or value is None or value == {}:
            continue
        if name in _SCHEMAS and not isinstance(value, str):
            settings[name] = True
        elif isinstance(value, Mapping):
            settings[name] = settings_in(value)
        elif isinstance(value, str | int | float):
            settings[name] = value
    return settings


def note_bill(record: CallRecord, listing: Listing, response: Any, body: Mapping[str, Any]) -> None:
    """Record what was used. A provider's own figure in dollars outranks any price list."""
    stated = body.get("usage")
    stated = stated if isinstance(stated, dict) else {}
    usage = getattr(response, "usage", None)
    tokens_in = getattr(usage, "prompt_tokens", 0) or _number(stated.get("prompt_tokens"))
    tokens_out = getattr(usage, "completion_tokens", 0) or _number(stated.get("completion_tokens"))
    dollars = _stated_dollars(stated)
    if tokens_in:
        listed = listing.cost(int(tokens_in), int(tokens_out))
        # litellm's figure allows for cached tokens.
        worked_out = _number(getattr(response, "_hidden_params", {}).get("response_cost"))
        record.cost = listed._replace(dollars=dollars or worked_out or listed.dollars)
    elif dollars:
        record.cost = Cost(record.cost.tokens_in, record.cost.tokens_out, dollars)
    record.is_billed = bool(tokens_in or dollars)


def note_reply(record: CallRecord, response: Any, body: Mapping[str, Any]) -> None:
    """Record what was written, and raise `ModelFailure` unless it is a finished answer."""
    choice = response.choices[0]
    message, native = choice.message, getattr(choice, "provider_specific_fields", None) or {}
    refusal = without_secrets(getattr(message, "refusal", None) or _refusal_in(body))
    record.reply = without_secrets(message.content or refusal)
    record.stop_reason = str(
        body.get("stop_reason")
        or native.get("block_reason")
        or native.get("native_finish_reason")
        or choice.finish_reason
    )
    thinking, answer = split_thinking(record.reply)
    record.thinking = without_secrets(getattr(message, "reasoning_content", None) or thinking)
    details = getattr(getattr(response, "usage", None), "completion_tokens_details", None)
    counted = getattr(details, "reasoning_tokens", None)
    record.thinking_tokens = counted or len(record.thinking) // CHARACTERS_PER_TOKEN

    stopped = f"stop reason {tidy(record.stop_reason, 50)}"
    if refusal or choice.finish_reason == "content_filter":
        detail = f"it said: {tidy(refusal, 200)}" if refusal else stopped
        raise ModelFailure(Fault.DECLINED, detail, billable=True)
    if choice.finish_reason == "length":
        if not answer.strip():
            # Some providers neither show nor count thinking, but nothing else fills a reply.
            record.thinking_tokens = record.cost.tokens_out
        thought = f", with {record.thinking_tokens:,} spent thinking" * bool(record.thinking_tokens)
        detail = f"{stopped}, at a limit of {record.limit:,} tokens{thought}"
        raise ModelFailure(Fault.CUT_OFF, detail, billable=True)
    if _BROKEN.search(record.stop_reason):
        raise ModelFailure(Fault.DOWN, stopped, billable=True)
    if not answer.strip():
        only_thought = "only thinking, " if record.thinking or record.thinking_tokens else ""
        raise ModelFailure(Fault.EMPTY, only_thought + stopped, billable=True)


def unusable(record: CallRecord, problem: str) -> ModelFailure:
    """The failure for a reply that cannot be read. Only one known to be whole is bad play."""
    if _FINISHED.fullmatch(record.stop_reason):
        return ModelFailure(Fault.UNREADABLE, problem, billable=True)
    return ModelFailure(Fault.CUT_OFF, f"stop reason {tidy(record.stop_reason, 50)}", billable=True)


def _refusal_in(body: Mapping[str, Any]) -> str:
    """A refusal from OpenAI's Responses endpoint, which litellm leaves out."""
    output = body["output"] if body.get("object") == "response" else ()
    parts = (part for item in output for part in item.get("content") or ())
    return " ".join(part["refusal"] for part in parts if part.get("refusal"))


def _stated_dollars(usage: Mapping[str, Any]) -> float:
    details = usage.get("cost_details")
    # With the operator's own key, OpenRouter's figure is only its fee.
    own_key = usage.get("is_byok") and isinstance(details, dict) and details
    upstream = _number(own_key.get("upstream_inference_cost")) if own_key else 0
    ticks = _number(usage.get("cost_in_usd_ticks"))
    return _number(usage.get("cost")) + upstream or ticks / XAI_TICKS_PER_DOLLAR


def _number(value: object) -> float:
    """A count or a price, or 0 for anything that cannot be one."""
    return value if isinstance(value, int | float) and 0 < value < math.inf else 0
