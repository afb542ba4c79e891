"""Each provider's wire format: how a request states its settings, and how a reply is written."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple


class Stop(Enum):
    """Why a reply ended."""

    DONE = auto()
    LENGTH = auto()
    FILTERED = auto()
    REFUSED = auto()
    """The model's own refusal, which OpenAI sends in a field of its own."""
    BROKEN = auto()
    """The provider failed after it had sent its 200."""


class Written(NamedTuple):
    """What a model wrote, and what that used."""

    text: str
    stop: Stop
    tokens_in: int
    tokens_out: int
    thinking_tokens: int
    dollars: float | None


@dataclass(frozen=True)
class Request:
    """A call that the provider has received."""

    body: dict
    provider: str
    """As in a model's name, or `responses` for OpenAI's other endpoint."""

    @property
    def anthropic(self):
        return self.provider == "anthropic"

    @property
    def system(self):
        if self.provider == "gemini":
            return _text(self.body["system_instruction"]["parts"])
        apart = self.body.get("system") or self.body.get("instructions")
        return _text(apart or self._messages[0]["content"])

    @property
    def user(self):
        if self.provider == "gemini":
            return _text(self.body["contents"][-1]["parts"])
        return _text(self._messages[-1]["content"])

    @property
    def limit(self):
        names = ("max_tokens", "max_completion_tokens", "max_output_tokens", "num_predict")
        return next(self._settings[name] for name in names if name in self._settings)

    @property
    def budget(self):
        """The most tokens of thinking, for the models that are told a number."""
        return self._thinking.get("budget_tokens", self._thinking.get("thinkingBudget"))

    @property
    def effort(self):
        """The effort in OpenAI's words, or None if the request leaves it to the model."""
        body, thinking = self.body, self._thinking
        if thinking.get("type") == "disabled" or self.budget == 0 or body.get("think") is False:
            return "none"
        if self.budget or body.get("think") is True:
            return "low" if (self.budget or 0) <= 1024 else "high"
        nested = body.get("output_config") or body.get("reasoning") or {}
        named = body.get("reasoning_effort") or body.get("think") or thinking.get("thinkingLevel")
        return named or nested.get("effort")

    @property
    def _messages(self):
        return self.body.get("messages") or self.body["input"]

    @property
    def _settings(self):
        return self.body | self.body.get("generationConfig", {}) | self.body.get("options", {})

    @property
    def _thinking(self):
        return self._settings.get("thinking") or self._settings.get("thinkingConfig") or {}


def reply_body(request, written):
    return _FORMATS.get(request.provider, _chat_completion)(request, written)


def _chat_completion(request, written):
    text, stop, tokens_in, tokens_out, thought, dollars = written
    broken = "insufficient_system_resource" if request.provider == "deepseek" else "error"
    reasons = {Stop.LENGTH: "length", Stop.FILTERED: "content_filter", Stop.BROKEN: broken}
    message = {"role": "assistant", "content": text}
    choice = {"index": 0, "message": message, "finish_reason": reasons.get(stop, "stop")}
    usage = {
        "prompt_tokens": tokens_in,
        # xAI alone leaves thinking out of this figure.
        "completion_tokens": tokens_out + (0 if request.provider == "xai" else thought),
        "total_tokens": tokens_in + tokens_out + thought,
        "completion_tokens_details": {"reasoning_tokens": thought},
    }
    if stop is Stop.REFUSED:
        message |= {"content": None, "refusal": "I can't help with that."}
    if request.provider == "openrouter":
        usage["cost"] = dollars or 0
        if stop is Stop.BROKEN:
            choice["error"] = {"code": 502, "message": "Provider disconnected"}
    if request.provider == "xai" and dollars:
        usage["cost_in_usd_ticks"] = round(dollars * 1e10)
    return {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "created": 0,
        "model": request.body["model"],
        "choices": [choice],
        "usage": usage,
        **({"service_tier": "on_demand"} if request.provider == "groq" else {}),
    }


def _response(request, written):
    text, stop, tokens_in, tokens_out, thought, _ = written
    cause = {Stop.LENGTH: "max_output_tokens", Stop.FILTERED: "content_filter"}.get(stop)
    part = {"type": "output_text", "text": text, "annotations": []}
    if stop is Stop.REFUSED:
        part = {"type": "refusal", "refusal": "I can't help with that."}
    message = {"type": "message", "id": "m", "role": "assistant", "status": "completed"}
    return {
        "id": "resp_1",
        "object": "response",
        "created_at": 0,
        "model": request.body["model"],
        "status": "failed" if stop is Stop.BROKEN else "incomplete" if cause else "completed",
        "error": {"code": "server_error", "message": "Failed"} if stop is Stop.BROKEN else None,
        "incomplete_details": cause and {"reason": cause},
        "output": [
            {"type": "reasoning", "id": "r", "summary": []},
            *([message | {"content": [part]}] if text or stop is Stop.REFUSED else []),
        ],
        "usage": {
            "input_tokens": tokens_in,
            "output_tokens": tokens_out + thought,
            "total_tokens": tokens_in + tokens_out + thought,
            "output_tokens_details": {"reasoning_tokens": thought},
        },
    }


def _anthropic(request, written):
    text, stop, tokens_in, tokens_out, thought, _ = written
    if stop is Stop.BROKEN:
        return {"type": "error", "error": {"type": "api_error", "message": "Internal error"}}
    reasons = {Stop.DONE: "end_turn", Stop.LENGTH: "max_tokens"}
    thinking = [{"type": "thinking", "thinking": "", "signature": "c2ln"}] if thought else []
    return {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": request.body["model"],
        "content": thinking + ([{"type": "text", "text": text}] if text else []),
        "stop_reason": reasons.get(stop, "refusal"),
        "usage": {"input_tokens": tokens_in, "output_tokens": tokens_out + thought},
    }


def _gemini(request, written):
    text, stop, tokens_in, tokens_out, thought, _ = written
    usage = {
        "promptTokenCount": tokens_in,
        "candidatesTokenCount": tokens_out,
        "thoughtsTokenCount": thought,
        "totalTokenCount": tokens_in + tokens_out + thought,
    }
    if stop is Stop.REFUSED:
        return {"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}, "usageMetadata": usage}
    reasons = {Stop.DONE: "STOP", Stop.LENGTH: "MAX_TOKENS", Stop.FILTERED: "SAFETY"}
    content = {"role": "model", **({"parts": [{"text": text}]} if text else {})}
    candidate = {"content": content, "finishReason": reasons.get(stop, "MALFORMED_RESPONSE")}
    return {"candidates": [candidate], "usageMetadata": usage}


def _ollama(request, written):
    text, stop, tokens_in, tokens_out, thought, _ = written
    if stop is Stop.BROKEN:
        return {"error": "an error was encountered while running the model"}
    return {
        "model": request.body["model"],
        "message": {"role": "assistant", "content": text, "thinking": "Hmm " * thought},
        "done": True,
        "done_reason": "length" if stop is Stop.LENGTH else "stop",
        "prompt_eval_count": tokens_in,
        "eval_count": tokens_out + thought,
    }


_FORMATS = {
    "responses": _response,
    "anthropic": _anthropic,
    "gemini": _gemini,
    "ollama_chat": _ollama,
}


def _text(content):
    return content if isinstance(content, str) else "".join(part["text"] for part in content)
