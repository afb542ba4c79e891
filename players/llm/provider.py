"""One call to a model. The only module that imports litellm, and only once a model is used."""

import asyncio
import logging
import os
import sys
import warnings
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import cache, partial
from typing import Any, NamedTuple

from pydantic import BaseModel

from players.llm import completions
from players.llm.calls import EFFORTS, CallRecord, Effort
from players.llm.errors import failure_from, failure_inside, json_object
from players.llm.failures import Fault, ModelFailure
from players.llm.forms import Form, JsonMode, thinking_budget
from players.llm.listing import Listing
from players.llm.settings import PROGRAM_PREFIX, ModelSettings

LEAST_CLAUDE_BUDGET = 1024
LEAST_GEMINI_BUDGET = 512
_under_way: ContextVar[tuple[CallRecord, dict[str, Any]]] = ContextVar("under_way")
"""The record of this task's call, and a place for the body of its reply."""


class SpeechPrices(NamedTuple):
    """A speech model's prices in dollars, which are 0 where litellm knows none."""

    second: float = 0
    character: float = 0


class TranscriptPart(NamedTuple):
    """One stretch of transcribed speech."""

    text: str
    log_odds: float | None
    """The mean log-probability of its tokens, if the model reports it."""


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
    warnings.filterwarnings("ignore", ".* is using the `ReadOnly` qualifier")
    # These would log prompts, which hold the game's secrets, and providers' unredacted errors.
    for name in ("LiteLLM", "openai", "httpx", "httpx2"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    litellm.input_callback.append(_wire_listener())
    return litellm


def _wire_listener() -> Any:
    """Notes each request and reply as they were on the wire, before litellm's changes.

    A call's own `logger_fn` would be simpler, but is lost on the way to the Responses endpoint.
    """
    from litellm.integrations.custom_logger import CustomLogger

    class Listener(CustomLogger):
        def log_pre_api_call(self, model: Any, messages: Any, kwargs: Any) -> None:
            request = kwargs["additional_args"].get("complete_input_dict")
            if (call := _under_way.get(None)) and isinstance(request, dict):
                call[0].sent = completions.settings_in(request)

        def log_post_api_call(
            self, kwargs: Any, response_obj: Any, start_time: Any, end_time: Any
        ) -> None:
            if call := _under_way.get(None):
                call[1].update(json_object(kwargs.get("original_response")))

    return Listener()


def look_up(model: str) -> Listing:
    """Find a model's provider and prices. The first call imports litellm, so use a thread."""
    if model.startswith(PROGRAM_PREFIX):  # litellm would take some for Replicate's models.
        raise ModelFailure(Fault.UNKNOWN_MODEL, "only the arena and `play` can seat a program")
    litellm = _litellm()
    try:
        name, provider, *_ = litellm.get_llm_provider(model)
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
    known = _model_info(model)
    if prices:
        # Some prices fall at certain hours, and a booking must hold at any hour.
        usual = (known.get(f"{side}_cost_per_token") or 0 for side in ("input", "output"))
        prices = tuple(map(max, prices, usual))
    listing = Listing(model, provider, prices, longest_reply=known.get("max_output_tokens"))
    return _with_thinking(listing, name, known)


def _model_info(model: str) -> dict[str, Any]:
    try:
        return dict(_litellm().get_model_info(model))
    except Exception:  # As in `look_up`.
        return {}


def _with_thinking(listing: Listing, name: str, known: dict[str, Any]) -> Listing:
    """Add how the model thinks, from litellm's map and from what it would send for each effort."""
    sent = {effort: _translated(name, listing.provider, effort) for effort in EFFORTS}
    if not any(sent.values()):
        if not known and listing.provider in _litellm().openai_compatible_providers:
            return replace(listing, force_effort=True)
        return replace(listing, efforts=(), always_thinks=bool(known.get("supports_reasoning")))
    always_thinks = bool(known.get("thinking_always_on")) or "thinkingLevel" in str(sent["none"])
    efforts = tuple(
        effort
        for effort in EFFORTS
        # Sending nothing does for `none`, unless the model thinks unasked.
        if (sent[effort] or (effort == "none" and not always_thinks))
        and known.get(f"supports_{effort}_reasoning_effort") is not False
    )
    budgets = {
        effort: budget
        for effort, settings in sent.items()
        if (budget := settings.get("thinking", {}).get("budget_tokens"))
        or (budget := settings.get("thinkingConfig", {}).get("thinkingBudget"))
    }
    least = LEAST_GEMINI_BUDGET if "thinkingConfig" in sent["low"] else LEAST_CLAUDE_BUDGET
    return replace(
        listing, efforts=efforts, always_thinks=always_thinks, budgets=budgets, least_budget=least
    )


def _translated(name: str, provider: str, effort: Effort) -> dict[str, Any]:
    """What litellm adds to a request for an effort. It adds nothing for one that it drops."""
    translate = partial(
        _litellm().get_optional_params, name, custom_llm_provider=provider, drop_params=True
    )
    try:
        usual, with_effort = translate(), translate(reasoning_effort=effort)
    except Exception:  # Some efforts are refused before they are sent.
        return {}
    return {key: value for key, value in with_effort.items() if value != usual.get(key)}


async def complete(
    listing: Listing,
    form: Form,
    schema: type[BaseModel],
    settings: ModelSettings,
    record: CallRecord,
) -> None:
    """Make exactly one request and fill in its record. With no answer, raise `ModelFailure`."""
    options = _options(listing, form, schema)
    record.sent = completions.settings_in(options)
    body: dict[str, Any] = {}
    response, listening = None, _under_way.set((record, body))
    async with _request(settings, body):
        try:
            response = await _litellm().acompletion(
                model=listing.model,
                messages=[
                    {"role": "system", "content": record.prompt.system},
                    {"role": "user", "content": record.prompt.user},
                ],
                max_retries=0,
                drop_params=True,
                **options,
            )
        finally:
            _under_way.reset(listening)
            completions.note_bill(record, listing, response, body)
        if failure := failure_inside(body):
            raise failure
        completions.note_reply(record, response, body)


def _options(listing: Listing, form: Form, schema: type[BaseModel]) -> dict[str, Any]:
    options: dict[str, Any] = {form.limit_name: form.limit, "temperature": form.temperature}
    if form.mode is not JsonMode.PLAIN:
        is_schema = form.mode is JsonMode.SCHEMA
        options["response_format"] = schema if is_schema else {"type": "json_object"}
    if budget := thinking_budget(listing, form):
        options["thinking"] = {"type": "enabled", "budget_tokens": budget}
    elif form.effort:
        options["reasoning_effort"] = form.effort
        if listing.force_effort:
            options["allowed_openai_params"] = ["reasoning_effort"]
    return options


def speech_prices(model: str) -> SpeechPrices:
    """Find a speech model's prices. Like `look_up`, it is slow and may raise `ModelFailure`."""
    look_up(model)
    known = _model_info(model)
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
async def _request(
    settings: ModelSettings, body: dict[str, Any] | None = None
) -> AsyncIterator[None]:
    try:
        # litellm's own timeout is per read, so a trickling reply would outlive it.
        async with asyncio.timeout(settings.call_seconds):
            yield
    except TimeoutError:
        detail = f"no reply in {settings.call_seconds:g} s"
        raise ModelFailure(Fault.SLOW, detail, billable=True) from None
    except ModelFailure:
        raise
    except Exception as error:
        raise failure_from(error, body or {}) from None


async def disconnect() -> None:
    """Close the connections that litellm shares across the process. A later call opens new ones."""
    if "litellm" not in sys.modules:
        return
    litellm = await asyncio.to_thread(_litellm)
    from litellm.litellm_core_utils.logging_worker import GLOBAL_LOGGING_WORKER

    await GLOBAL_LOGGING_WORKER.stop(discard_pending=True)
    await litellm.close_litellm_async_clients()
    litellm.in_memory_llm_clients_cache.flush_cache()
