"""A model provider on 127.0.0.1 that speaks the OpenAI and Anthropic wire formats, or misbehaves.

    async with loopback(answer) as provider:
        provider.script += [Status(429, retry_after=2), "a reply"]

While it runs, litellm's `openai/…` and `anthropic/…` models lead to it.
"""

import asyncio
import json
import os
from collections.abc import Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from enum import Enum, auto
from unittest import mock

from aiohttp import web

from players.llm.provider import disconnect

KEY = "sk-loopback-0123456789abcdef"
OPENAI, ANTHROPIC = PRICED = ("openai/gpt-6-luna", "anthropic/claude-haiku-5-5")
UNPRICED = "openai/homemade"


@dataclass(frozen=True)
class Status:
    """An HTTP error to answer with."""

    code: int
    retry_after: float | str | None = None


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
class Request:
    """A call that the provider has received."""

    body: dict
    anthropic: bool

    @property
    def system(self):
        return _text(self.body["system"] if self.anthropic else self.body["messages"][0]["content"])

    @property
    def user(self):
        return _text(self.body["messages"][-1]["content"])


@dataclass
class Provider:
    """Each request gets the next step of `script`, or else `answer(request)`.

    A step is the model's text, a dict to be sent as JSON, a `Status` or a `Trouble`.
    """

    answer: Callable[[Request], object]
    latency: float = 0
    count_tokens: Callable[[str], int] = lambda text: len(text) // 4 + 1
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

    async def handle(self, http):
        request = Request(await http.json(), anthropic=http.path.endswith("/messages"))
        self.requests.append(request)
        step = self.script.pop(0) if self.script else self.answer(request)
        self.in_flight += 1
        self.most_in_flight = max(self.most_in_flight, self.in_flight)
        try:
            await asyncio.sleep(self.latency)
            return await self._respond(http, request, step)
        finally:
            self.in_flight -= 1

    async def _respond(self, http, request, step):
        match step:
            case Status(code, retry_after):
                # Real providers quote the key in their errors too.
                error = {"type": "error", "message": f"Trouble {code} with key {KEY}"}
                headers = {} if retry_after is None else {"Retry-After": str(retry_after)}
                return web.json_response({"error": error}, status=code, headers=headers)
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
        answer = self.answer(request) if isinstance(step, Trouble) else step
        text = answer if isinstance(answer, str) else json.dumps(answer)
        cut = step is Trouble.TRUNCATE
        body = self._body(request, text[: len(text) // 2] if cut else text, cut)
        if step is Trouble.NO_USAGE:
            del body["usage"]
        return web.json_response(body)

    def _body(self, request, text, cut):
        read, written = self.count_tokens(request.system + request.user), self.count_tokens(text)
        if request.anthropic:
            return {
                "id": "msg_1",
                "type": "message",
                "role": "assistant",
                "model": request.body["model"],
                "content": [{"type": "text", "text": text}],
                "stop_reason": "max_tokens" if cut else "end_turn",
                "usage": {"input_tokens": read, "output_tokens": written},
            }
        message = {"role": "assistant", "content": text}
        return {
            "id": "chatcmpl-1",
            "object": "chat.completion",
            "created": 0,
            "model": request.body["model"],
            "choices": [
                {"index": 0, "message": message, "finish_reason": "length" if cut else "stop"}
            ],
            "usage": {
                "prompt_tokens": read,
                "completion_tokens": written,
                "total_tokens": read + written,
            },
        }


@asynccontextmanager
async def loopback(answer=lambda request: {"ready": True}, routes=None, **options):
    provider = Provider(answer, **options)
    app = web.Application()
    app.router.add_post("/v1/chat/completions", provider.handle)
    app.router.add_post("/v1/messages", provider.handle)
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
        **dict.fromkeys(("OPENAI_API_KEY", "ANTHROPIC_API_KEY"), KEY),
    }
    try:
        with mock.patch.dict(os.environ, environment):
            yield provider
    finally:
        await disconnect()
        await runner.cleanup()


def _text(content):
    return content if isinstance(content, str) else "".join(part["text"] for part in content)
