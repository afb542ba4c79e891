"""One call to a model. The only module that imports litellm, and only once a model is used."""

import asyncio
import logging
import math
import os
import re
import sys
import warnings
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from typing import Any, NamedTuple

from pydantic import BaseModel

from players.llm.calls import Cost
from players.llm.failures import Fault, ModelFailure
from players.llm.settings import ModelSettings
from prompts import Prompt

MAX_DETAIL = 300
_FAULTS = {
    400: Fault.BAD_REQUEST,
    401: Fault.BAD_KEY,
    402: Fault.DENIED,
    403: Fault.DENIED,
    404: Fault.UNKNOWN_MODEL,
    408: Fault.SLOW,
    422: Fault.BAD_REQUEST,
    429: Fault.BUSY,
}
_SECRET_NAME = re.compile("KEY|TOKEN$|SECRET|PASSWORD")


class JsonMode(Enum):
    """How a request asks for JSON, best first. Servers refuse what they do not support."""

    SCHEMA = auto()
    JSON = auto()
    PLAIN = auto()


class Completion(NamedTuple):
    """A model's reply, and what it cost."""

    text: str
    cost: Cost | None
    """None when the provider did not say what was used."""


class SpeechPrices(NamedTuple):
    """A speech model's prices in dollars, which are 0 where litellm knows none."""

    second: float = 0
    character: float = 0


class TranscriptPart(NamedTuple):
    """One stretch of transcribed speech."""

    text: str
    log_odds: float | None
    """The mean log-probability of its tokens, if the model reports it."""


@dataclass(frozen=True)
class Listing:
    """What litellm knows of a model."""

    model: str
    provider: str
    prices: tuple[float, float] | None
    """Dollars per token, in and out."""

    def cost(self, tokens_in: int, tokens_out: int) -> Cost:
        price_in, price_out = self.prices or (0, 0)
        return Cost(tokens_in, tokens_out, tokens_in * price_in + tokens_out * price_out)


@cache
def _litellm() -> Any:
    # Otherwise litellm downloads price lists and tokenizers, and loads any .env it can find.
    os.environ.update(
        LITELLM_LOCAL_MODEL_COST_MAP="True", LITELLM_OFFLINE_MODE="true", LITELLM_MODE="PRODUCTION"
    )
    import litellm

    litellm.suppress_debug_info = True
    # litellm builds each call's coroutine in a thread, and drops it if we cancel meanwhile.
    warnings.filterwarnings("ignore", r"coroutine '\w*Completion\..* was never awaited")
    # These would log prompts, which hold the game's secrets, and providers' unredacted errors.
    for name in ("LiteLLM", "openai", "httpx", "httpx2"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    return litellm


def look_up(model: str) -> Listing:
    """Find a model's provider and prices. The first call imports litellm, so use a thread."""
    litellm = _litellm()
    try:
        provider = litellm.get_llm_provider(model)[1]
    except litellm.BadRequestError:
        detail = "name it as PROVIDER/MODEL, with a provider that litellm supports"
        raise ModelFailure(Fault.UNKNOWN_MODEL, detail) from None
    try:
        prices = litellm.cost_per_token(model, prompt_tokens=1, completion_tokens=1)
    except Exception:  # Each provider has its own way of saying that a model has no price.
        prices = None
    if provider in ("ollama", "ollama_chat") and prices == (0, 0):
        # Until it lists the model, litellm asks Ollama about it from the event loop, and blocks.
        litellm.register_model({model: {"litellm_provider": provider, "mode": "chat"}})
    return Listing(model, provider, prices)


async def complete(
    listing: Listing,
    prompt: Prompt,
    schema: type[BaseModel],
    mode: JsonMode,
    settings: ModelSettings,
) -> Completion:
    """Make exactly one request, or raise `ModelFailure`."""
    extras: dict[str, Any] = {}
    if mode is not JsonMode.PLAIN:
        extras["response_format"] = schema if mode is JsonMode.SCHEMA else {"type": "json_object"}
        extras["reasoning_effort"] = settings.reasoning_effort
    async with _request(settings):
        response = await _litellm().acompletion(
            model=listing.model,
            messages=[
                {"role": "system", "content": prompt.system},
                {"role": "user", "content": prompt.user},
            ],
            max_tokens=settings.max_reply_tokens,
            temperature=settings.temperature,
            max_retries=0,
            drop_params=True,
            **extras,
        )
        text = response.choices[0].message.content or ""
    usage = getattr(response, "usage", None)
    if not usage or not usage.prompt_tokens:
        return Completion(text, None)
    cost = listing.cost(usage.prompt_tokens, usage.completion_tokens)
    billed = response._hidden_params.get("response_cost")  # Allows for cached tokens.
    return Completion(text, cost._replace(dollars=billed or cost.dollars))


def speech_prices(model: str) -> SpeechPrices:
    """Find a speech model's prices. Like `look_up`, it is slow and may raise `ModelFailure`."""
    look_up(model)
    try:
        known = _litellm().get_model_info(model)
    except Exception:  # As in `look_up`.
        return SpeechPrices()
    second = known.get("input_cost_per_second") or known.get("output_cost_per_second")
    return SpeechPrices(second or 0, known.get("input_cost_per_character") or 0)


async def transcribe(
    model: str, wav: bytes, language: str, settings: ModelSettings
) -> list[TranscriptPart]:
    async with _request(settings):
        reply = await _litellm().atranscription(
            model=model,
            file=("speech.wav", wav, "audio/wav"),
            language=language,
            # Only Whisper says how sure it is, and other models refuse to be asked.
            response_format="verbose_json" if "whisper" in model else "json",
            max_retries=0,
        )
        segments = getattr(reply, "segments", None)
        if segments is None:
            return [TranscriptPart(reply.text or "", None)]
        spoken = (part for part in map(dict, segments) if part.get("no_speech_prob", 0) < 0.5)
        return [TranscriptPart(part["text"], part.get("avg_logprob")) for part in spoken]


async def speak(model: str, text: str, voice: str, settings: ModelSettings) -> bytes:
    """Return the text as speech, in a WAV file."""
    async with _request(settings):
        reply = await _litellm().aspeech(
            model=model, input=text, voice=voice, response_format="wav", max_retries=0
        )
        return bytes(reply.content)


@asynccontextmanager
async def _request(settings: ModelSettings) -> AsyncIterator[None]:
    try:
        # litellm's own timeout is per read, so a trickling reply would outlive it.
        async with asyncio.timeout(settings.call_seconds):
            yield
    except TimeoutError:
        detail = f"no reply in {settings.call_seconds:g} s"
        raise ModelFailure(Fault.SLOW, detail, billable=True) from None
    except Exception as error:
        raise _failure(error) from None


async def disconnect() -> None:
    """Close the connections that litellm shares across the process. A later call opens new ones."""
    if "litellm" not in sys.modules:
        return
    litellm = await asyncio.to_thread(_litellm)
    from litellm.litellm_core_utils.logging_worker import GLOBAL_LOGGING_WORKER

    await GLOBAL_LOGGING_WORKER.stop(discard_pending=True)
    await litellm.close_litellm_async_clients()
    litellm.in_memory_llm_clients_cache.flush_cache()


def _failure(error: Exception) -> ModelFailure:
    fault = _FAULTS.get(getattr(error, "status_code", 0), Fault.DOWN)
    # OpenAI's client reports a missing key as a server error.
    if fault is Fault.BAD_KEY or "Missing credentials" in str(error):
        # Providers quote parts of a bad key, so their words are left out.
        return ModelFailure(Fault.BAD_KEY)
    headers = getattr(error, "litellm_response_headers", None) or {}
    reply_lost = fault in (Fault.DOWN, Fault.SLOW) and not headers and _connected(error)
    detail = _without_secrets(str(error))
    return ModelFailure(fault, detail, retry_after=_retry_after(headers), billable=reply_lost)


def _connected(error: BaseException | None) -> bool:
    """Whether the request reached the server. Only the cause of litellm's error tells."""
    while error and type(error).__name__ != "ConnectError":
        error = error.__cause__ or error.__context__
    return error is None


def _retry_after(headers: Mapping[str, str]) -> float | None:
    with suppress(ValueError):
        if 0 <= (seconds := float(headers.get("retry-after", ""))) < math.inf:
            return seconds
    return None


def _without_secrets(text: str) -> str:
    for name, value in os.environ.items():
        if _SECRET_NAME.search(name) and len(value) >= 8:
            text = text.replace(value, "[hidden]")
    return text.partition("\n")[0][:MAX_DETAIL]
