"""A model provider on 127.0.0.1 that speaks the real ones' wire formats, or misbehaves.

    async with loopback(answer) as provider:
        provider.script += [Status(429, retry_after=2), "a reply"]

While it runs, litellm's models from each provider in `MODELS` lead to it.
"""

import asyncio
import json
import os
from collections.abc import Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from unittest import mock

from aiohttp import web

from players.llm.provider import disconnect
from simulators import provider_errors
from simulators.provider_errors import Status
from simulators.provider_formats import Request, Stop, Written, reply_body

KEY = "sk-loopback-0123456789abcdef"
OPENAI, ANTHROPIC = PRICED = ("openai/gpt-6-luna", "anthropic/claude-haiku-5-5")
UNPRICED = "openai/homemade"
MODELS = {
    "openai": OPENAI,
    "responses": "openai/gpt-5.5-pro",
    "anthropic": ANTHROPIC,
    "gemini": "gemini/gemini-3.5-flash-lite",
    "openrouter": "openrouter/acme/unlisted",
    "deepseek": "deepseek/deepseek-flash",
    "groq": "groq/openai/gpt-oss-20b",
    "xai": "xai/grok-4.3",
    "ollama_chat": "ollama_chat/homemade:8b",
}
"""A model for each route. OpenAI serves some only through its Responses endpoint."""
THINKING_TOKENS = {"minimal": 500, "low": 2500, "medium": 9000, "high": 14_000}
_OWN_ADDRESS = ("gemini", "openrouter", "deepseek", "groq", "xai", "ollama")
_ROUTES = {
    "/v1/chat/completions": "openai",
    "/v1/responses": "responses",
    "/v1/messages": "anthropic",
    "/gemini/{path:.*}": "gemini",
    "/ollama/api/chat": "ollama_chat",
    **{f"/{name}/chat/completions": name for name in ("openrouter", "deepseek", "groq", "xai")},
}


class Trouble(Enum):
    """A way for a reply to go wrong."""

    HANG = auto()
    TRICKLE = auto()
    """Sends white space for ever, so that no read times out."""
    DROP = auto()
    """Closes the connection in the middle of the body."""
    HTML = auto()
    TRUNCATE = auto()
    """Runs out of tokens halfway through the answer."""
    NO_USAGE = auto()


@dataclass(frozen=True)
class Reply:
    """A reply that does not simply answer. With no text of its own, it has the usual answer's."""

    stop: Stop = Stop.DONE
    text: str | None = None
    thinking_tokens: int = 0


@dataclass
class Provider:
    """Each request gets the next step of `script`, or else `answer(request)`.

    A step is the model's text, a dict to be sent as JSON, a `Reply`, a `Status` or a `Trouble`.
    """

    answer: Callable[[Request], object]
    latency: float = 0
    count_tokens: Callable[[str], int] = lambda text: len(text) // 4 + 1
    bill: Callable[[int, int], float | None] = lambda tokens_in, tokens_out: None
    """The dollars that OpenRouter and xAI say a call cost."""
    must_think: bool = False
    """Whether its models think at any effort, refuse those below `low`, and default to `medium`."""
    billed: float = 0
    script: list = field(default_factory=list)
    requests: list[Request] = field(default_factory=list)
    in_flight: int = 0
    most_in_flight: int = 0
    port: int = 0
    site: web.TCPSite | None = None
    """Stop it to have connections refused."""

    async def until(self, condition):
        async with asyncio.timeout(30):
            while not condition():  # noqa: ASYNC110
                await asyncio.sleep(0.002)

    async def handle(self, provider, http):
        request = Request(await http.json(), provider)
        self.requests.append(request)
        step = self._refusal(request) or (
            self.script.pop(0) if self.script else self.answer(request)
        )
        self.in_flight += 1
        self.most_in_flight = max(self.most_in_flight, self.in_flight)
        try:
            await asyncio.sleep(self.latency)
            return await self._respond(http, request, step)
        finally:
            self.in_flight -= 1

    def _refusal(self, request):
        if request.anthropic and request.budget is not None:
            if request.budget >= request.limit:
                return provider_errors.BUDGET_OVER_LIMIT
            if request.budget < 1024:
                return provider_errors.BUDGET_TOO_SMALL
        if request.provider == "deepseek" and "json_schema" in request.body.get(
            "response_format", {}
        ):
            return provider_errors.NO_SCHEMAS
        if self.must_think and request.effort in ("none", "minimal"):
            return provider_errors.MUST_THINK.get(request.provider)
        return None

    async def _respond(self, http, request, step):
        match step:
            case Status(code, retry_after):
                headers = {} if retry_after is None else {"Retry-After": str(retry_after)}
                body = step.body(request.provider, KEY)
                return web.json_response(body, status=code, headers=headers)
            case Trouble.HANG:
                await asyncio.Event().wait()
            case Trouble.TRICKLE | Trouble.DROP:
                response = web.StreamResponse(headers={"Content-Type": "application/json"})
                await response.prepare(http)
                await response.write(b'{"id":')
                while step is Trouble.TRICKLE:
                    await response.write(b" ")
                    await asyncio.sleep(0.005)
                http.transport.close()
                return response
            case Trouble.HTML:
                return web.Response(text="<html>Please sign in</html>", content_type="text/html")
        written = self._write(request, step)
        self.billed += written.dollars or 0
        body = reply_body(request, written)
        if step is Trouble.NO_USAGE:
            del body["usage"]
        return web.json_response(body)

    def _write(self, request, step):
        reply = step if isinstance(step, Reply) else Reply()
        answer = reply.text if isinstance(step, Trouble | Reply) else step
        answer = self.answer(request) if answer is None else answer
        text = answer if isinstance(answer, str) else json.dumps(answer)
        stop, thought = reply.stop, reply.thinking_tokens
        if self.must_think:
            thought = request.budget or THINKING_TOKENS.get(request.effort, 9000)
        if step is Trouble.TRUNCATE:
            text, stop = text[: len(text) // 2], Stop.LENGTH
        if thought >= request.limit:
            text, stop, thought = "", Stop.LENGTH, request.limit
        tokens_in = self.count_tokens(request.system + request.user)
        tokens_out = self.count_tokens(text) if text else 0
        dollars = self.bill(tokens_in, tokens_out + thought)
        return Written(text, stop, tokens_in, tokens_out, thought, dollars)


@asynccontextmanager
async def loopback(answer=lambda request: {"ready": True}, routes=None, **options):
    provider = Provider(answer, **options)
    app = web.Application()
    for path, name in _ROUTES.items():
        app.router.add_post(path, partial(provider.handle, name))
    for path, handler in (routes or {}).items():
        app.router.add_post(f"/v1/{path}", handler)
    runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1, access_log=None)
    await runner.setup()
    provider.site = web.TCPSite(runner, "127.0.0.1", 0)
    await provider.site.start()
    provider.port = runner.addresses[0][1]
    address = f"http://127.0.0.1:{provider.port}"
    environment = {
        **dict.fromkeys(("OPENAI_API_BASE", "OPENAI_BASE_URL"), f"{address}/v1"),
        **dict.fromkeys(("ANTHROPIC_API_BASE", "ANTHROPIC_BASE_URL"), address),
        **{f"{name.upper()}_API_BASE": f"{address}/{name}" for name in _OWN_ADDRESS},
        **{f"{name.upper()}_API_KEY": KEY for name in ("openai", "anthropic", *_OWN_ADDRESS)},
    }
    try:
        with mock.patch.dict(os.environ, environment):
            yield provider
    finally:
        await disconnect()
        await runner.cleanup()
