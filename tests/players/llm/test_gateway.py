import asyncio
import logging
import os
import socket
import threading

import httpx
import pytest
from aiohttp import web

from players.llm.failures import Fault, ModelFailure
from simulators.loopback_provider import (
    ANTHROPIC,
    KEY,
    OPENAI,
    PRICED,
    UNPRICED,
    Status,
    Trouble,
    loopback,
)

both_formats = pytest.mark.parametrize("model", PRICED)


async def fault_of(asking):
    with pytest.raises(ModelFailure) as caught:
        await asking
    return caught.value.fault


@both_formats
async def test_a_request_is_bounded_and_carries_the_schema(open_gateway, provider, model):
    assert await open_gateway(max_reply_tokens=321, temperature=0.7).ask(model) is True
    (request,) = provider.requests
    assert request.anthropic == (model == ANTHROPIC)
    assert request.body.get("max_tokens", request.body.get("max_completion_tokens")) == 321
    assert "ready" in str(request.body.get("response_format") or request.body["output_format"])


async def test_the_temperature_reaches_the_provider(open_gateway, provider):
    await open_gateway(temperature=0.2).ask(UNPRICED)
    assert provider.requests[0].body["temperature"] == 0.2


@both_formats
@pytest.mark.parametrize(
    "trouble", [Status(500), Status(529), Status(429), Trouble.DROP, Trouble.HTML, Trouble.TRUNCATE]
)
async def test_passing_trouble_is_retried(open_gateway, provider, model, trouble):
    provider.script += [trouble, trouble]
    assert await open_gateway().ask(model) is True
    assert len(provider.requests) == 3


@both_formats
async def test_retries_are_bounded_and_back_off(open_gateway, provider, model):
    provider.answer = lambda _: Status(503)
    harness = open_gateway(attempts=4)
    assert await fault_of(harness.ask(model)) is Fault.DOWN
    assert len(provider.requests) == 4
    assert len(harness.sleeps) == 3
    assert 0 < harness.sleeps[0] < harness.sleeps[1] < harness.sleeps[2]


@both_formats
async def test_retry_after_is_respected(open_gateway, provider, model):
    provider.script += [Status(429, retry_after=7)]
    harness = open_gateway()
    await harness.ask(model)
    assert harness.sleeps == [7]


@pytest.mark.parametrize("header", ["soon", "nan", "-5", "inf"])
async def test_a_senseless_retry_after_means_the_usual_back_off(open_gateway, provider, header):
    provider.script += [Status(429, retry_after=header)]
    harness = open_gateway()
    await harness.ask()
    assert 0 < sum(harness.sleeps) < 1


async def test_a_long_rate_limit_holds_back_every_server_without_waiting(open_gateway, provider):
    provider.script += [Status(429, retry_after=600)]
    harness = open_gateway()
    assert [await fault_of(harness.ask(guild_id=guild)) for guild in (1, 2)] == [Fault.BUSY] * 2
    assert (len(provider.requests), harness.sleeps) == (1, [])
    harness.time += 590
    assert await harness.ask() is True
    assert harness.sleeps == [10]


@both_formats
@pytest.mark.parametrize("trouble", [Trouble.HANG, Trouble.TRICKLE])
@pytest.mark.parametrize("deadline", ["call_seconds", "answer_seconds"])
async def test_a_slow_reply_is_cut_off(open_gateway, provider, model, trouble, deadline):
    provider.answer = lambda _: trouble
    assert await fault_of(open_gateway(attempts=1, **{deadline: 0.05}).ask(model)) is Fault.SLOW
    await provider.until(lambda: provider.in_flight == 0)


async def test_a_model_that_is_down_is_rested_and_then_tried_again(open_gateway, provider):
    provider.script += [Status(500)]
    harness = open_gateway(attempts=1, rest_seconds=30)
    assert [await fault_of(harness.ask()) for _ in range(3)] == [Fault.DOWN] * 3
    assert len(provider.requests) == 1
    harness.time += 30
    assert await harness.ask() is True


@both_formats
async def test_a_bad_key_is_reported_once_and_never_retried(open_gateway, provider, model, caplog):
    caplog.set_level(logging.DEBUG)
    provider.answer = lambda _: Status(401)
    harness = open_gateway()
    assert [await fault_of(harness.ask(model)) for _ in range(3)] == [Fault.BAD_KEY] * 3
    assert len(provider.requests) == 1
    assert caplog.text.count("missing or wrong") == 1
    assert KEY not in caplog.text


@both_formats
async def test_a_missing_key_is_a_bad_key(open_gateway, provider, model):
    del os.environ["OPENAI_API_KEY"], os.environ["ANTHROPIC_API_KEY"]
    assert await fault_of(open_gateway().ask(model)) is Fault.BAD_KEY
    assert not provider.requests


async def test_one_providers_bad_key_leaves_the_other_alone(open_gateway, provider):
    provider.script += [Status(401)]
    harness = open_gateway()
    await fault_of(harness.ask(OPENAI))
    assert await fault_of(harness.ask(UNPRICED)) is Fault.BAD_KEY
    assert await harness.ask(ANTHROPIC) is True


@pytest.mark.parametrize(("code", "fault"), [(403, Fault.DENIED), (404, Fault.UNKNOWN_MODEL)])
async def test_a_refusal_is_logged_once_without_the_key(
    open_gateway, provider, caplog, code, fault
):
    caplog.set_level(logging.DEBUG)
    provider.answer = lambda _: Status(code)
    harness = open_gateway()
    assert [await fault_of(harness.ask()) for _ in range(2)] == [fault] * 2
    assert len(provider.requests) == 2
    assert caplog.text.count(f"Trouble {code}") == 1
    assert KEY not in caplog.text


async def test_an_unknown_provider_is_named_as_such(open_gateway, caplog):
    harness = open_gateway()
    assert [await fault_of(harness.ask("nonesuch/model")) for _ in "12"] == [
        Fault.UNKNOWN_MODEL
    ] * 2
    assert caplog.text.count("PROVIDER/MODEL") == 1


async def test_a_request_refused_in_every_style_fails_and_teaches_nothing(open_gateway, provider):
    provider.script += [Status(400)] * 8
    harness = open_gateway()
    assert await fault_of(harness.ask()) is Fault.BAD_REQUEST
    assert not {"response_format", "reasoning_effort"} & provider.requests[-1].body.keys()
    await harness.ask()
    assert provider.requests[-1].body["response_format"]["type"] == "json_schema"


async def test_an_unreadable_reply_is_asked_again_with_the_problem(open_gateway, provider):
    provider.answer = lambda _: {"steady": True}
    harness = open_gateway()
    assert await fault_of(harness.ask()) is Fault.UNREADABLE
    assert ["ready: Field required" in r.user for r in provider.requests] == [False, True, True]
    assert harness.sleeps == []


async def test_cancelling_hangs_up_and_frees_the_slot(open_gateway, provider):
    provider.script += [Trouble.HANG]
    harness = open_gateway(calls_per_provider=1)
    thinking = asyncio.create_task(harness.ask())
    await provider.until(lambda: provider.in_flight)
    thinking.cancel()
    await provider.until(lambda: not provider.in_flight)
    assert await harness.ask() is True
    assert [call["result"] for call in await harness.calls()] == ["cancelled", "ok"]


async def test_concurrency_is_capped_and_a_busy_server_cannot_starve_another(
    open_gateway, provider
):
    provider.latency = 0.01
    harness = open_gateway(calls_per_provider=2)
    await harness.gateway.listing(OPENAI)
    backlog = [harness.ask(guild_id=1, text="busy") for _ in range(12)]
    await asyncio.gather(*backlog, harness.ask(guild_id=2, text="quiet"))
    assert provider.most_in_flight <= 2
    assert [request.user for request in provider.requests].index("quiet") <= 3


@both_formats
async def test_only_the_provider_is_contacted(open_gateway, provider, model, monkeypatch):
    reached, connect = set(), socket.socket.connect

    def note(self, address):
        reached.add(address)
        return connect(self, address)

    monkeypatch.setattr(socket.socket, "connect", note)
    await open_gateway().ask(model)
    assert reached == {("127.0.0.1", provider.port)}


async def test_an_unlisted_ollama_model_never_blocks_the_event_loop(open_gateway, monkeypatch):
    blocked = []

    def send(client, request, **options):
        blocked.append(threading.current_thread())
        return httpx.Response(200, json={}, request=request)

    async def chat(request):
        return web.json_response({"message": {"role": "assistant", "content": '{"ready": true}'}})

    monkeypatch.setattr(httpx.Client, "send", send)
    async with loopback(routes={"api/chat": chat}) as ollama:
        monkeypatch.setenv("OLLAMA_API_BASE", f"http://127.0.0.1:{ollama.port}/v1")
        assert await open_gateway().ask("ollama_chat/homemade:8b") is True
    assert threading.current_thread() not in blocked
