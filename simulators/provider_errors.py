"""Each provider's errors, with the status, codes and telling phrases that it is known to send."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Status:
    """An HTTP error to answer with."""

    code: int
    retry_after: float | str | None = None
    message: str = ""
    fields: dict = field(default_factory=dict)
    """What the error holds beside its message."""

    def body(self, provider, key):
        # Real providers quote the key in their errors too.
        message = self.message or f"Trouble {self.code} with key {key}"
        if provider in ("xai", "ollama_chat"):
            return {"error": message}
        if provider in ("gemini", "openrouter"):
            return {"error": {"code": self.code, "message": message, **self.fields}}
        return {"error": {"type": "invalid_request_error", "message": message, **self.fields}}


def error(status, message, retry_after=None, **fields):
    return Status(status, retry_after, message, fields)


def gemini_quota(period, delay):
    """Gemini words a minute's limit and a day's alike, and much as OpenAI words no credit."""
    violation = {"quotaId": f"GenerateRequestsPer{period}PerProjectPerModel-FreeTier"}
    details = [
        {"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": [violation]},
        {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": delay},
    ]
    return Status(429, None, _OVER_QUOTA, {"status": "RESOURCE_EXHAUSTED", "details": details})


_OVER_QUOTA = "You exceeded your current quota, please check your plan and billing details."
NO_CREDIT = [
    ("openai", error(429, _OVER_QUOTA, type="insufficient_quota", code="insufficient_quota")),
    ("anthropic", error(400, "Your credit balance is too low to access the Anthropic API.")),
    ("anthropic", error(400, "You have reached your specified API usage limits.")),
    ("anthropic", error(402, "There is an issue with your payment.", type="billing_error")),
    ("gemini", error(429, "Your prepayment credits are depleted.")),
    ("openrouter", error(402, "Insufficient credits.")),
    ("openrouter", error(403, "Key limit exceeded (total limit).")),
    ("deepseek", error(402, "Insufficient Balance")),
    ("groq", error(400, "Access is blocked by a spend limit.", code="blocked_api_access")),
    ("xai", error(429, "Your team has used all available credits or reached its spending limit.")),
    ("xai", error(403, "Your newly created team doesn't have any credits yet.")),
]
DAILY_QUOTA = [
    ("openai", error(429, "Rate limit reached on requests per day (RPD): Limit 200.")),
    ("gemini", gemini_quota("Day", "20s")),
    ("openrouter", error(429, "Rate limit exceeded: free-models-per-day. Add 10 credits.")),
    ("groq", error(429, "Rate limit reached on tokens per day (TPD).", retry_after=900)),
    ("ollama_chat", error(429, "you have reached your weekly usage limit")),
]
OVERLOADED = [
    ("openai", error(503, "The engine is currently overloaded, please try again later.")),
    ("anthropic", error(529, "Overloaded", type="overloaded_error")),
    ("gemini", error(503, "This model is currently experiencing high demand.")),
    ("deepseek", error(503, "Server Overloaded")),
    ("groq", error(498, "Flex tier capacity exceeded.")),
    ("ollama_chat", error(503, "server busy, please try again. maximum pending requests exceeded")),
]
WAIT_7_SECONDS = [
    ("openai", error(429, "Rate limit reached on tokens per min. Please try again in 7s.")),
    ("anthropic", error(429, "Rate limited.", retry_after=7, type="rate_limit_error")),
    ("anthropic", error(529, "Overloaded", retry_after=7, type="overloaded_error")),
    ("gemini", gemini_quota("Minute", "7s")),
    ("openrouter", error(402, "Requests in flight hold your credits.", retry_after=7)),
    ("groq", error(429, "Rate limit reached (TPM). Upgrade at /settings/billing", retry_after=7)),
    ("xai", error(429, "Too many requests.", retry_after=7)),
]
BAD_KEY = [
    ("gemini", error(400, "API key not valid. Please pass a valid API key.")),
    ("xai", error(400, "Incorrect API key provided: sk***ef.")),
    ("openrouter", error(401, "No auth credentials found")),
]
UNKNOWN_MODEL = [
    ("openrouter", error(400, "acme/new is not a valid model ID")),
    ("deepseek", error(400, "Model Not Exist")),
    ("groq", error(400, "The model has been decommissioned.", code="model_decommissioned")),
    ("ollama_chat", error(404, "model 'homemade:8b' not found")),
]
FLAGGED = [
    ("openai", error(400, "Your prompt was flagged by our usage policy.", code="invalid_prompt")),
    ("anthropic", error(400, "Output blocked by content filtering policy")),
    ("openrouter", error(403, "This model requires moderation. Your input was flagged.")),
    ("deepseek", error(400, "Content Exists Risk")),
]
MUST_THINK = {
    "openai": error(
        400,
        "Unsupported value: 'reasoning_effort' does not support this value with this model. "
        "Supported values are: 'low', 'medium', and 'high'.",
    ),
    "anthropic": error(400, '"thinking.type.disabled" is not supported for this model.'),
    "gemini": error(400, "Budget 0 is invalid. This model only works in thinking mode."),
    "openrouter": error(400, "Reasoning is mandatory for this endpoint and cannot be disabled."),
    "groq": error(400, "`reasoning_effort` must be one of `low`, `medium`, or `high`"),
    "xai": error(400, "Invalid reasoning effort."),
    "ollama_chat": error(400, 'invalid think value (must be "high", "medium", "low", or a bool)'),
}
"""How a model that must think refuses too low an effort. Other providers ignore the setting."""
BUDGET_OVER_LIMIT = error(400, "`max_tokens` must be greater than `thinking.budget_tokens`.")
BUDGET_TOO_SMALL = error(400, "thinking.budget_tokens: Input should be at least 1024")
NO_SCHEMAS = error(400, "This response_format type is unavailable now")
