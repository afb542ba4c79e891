"""Each provider's stop reasons, errors and settings, through litellm's route to it."""

import asyncio
import json
import logging

import pytest

from bot.session.roster_text import narrate_shared
from games.seats import Bot
from matches.events import FellBack
from players.llm.calls import Tuning
from players.llm.failures import Fault, ModelFailure
from simulators import provider_errors as errors
from simulators.loopback_provider import ANTHROPIC, KEY, MODELS, OPENAI, UNPRICED, Reply
from simulators.provider_errors import Status, error
from simulators.provider_formats import Stop

every_route = pytest.mark.parametrize("route", MODELS)
HOSTED = [route for route in MODELS if route != "ollama_chat"]
ONLY_THINKING = Reply(text="", thinking_tokens=50)
OLD_CLAUDE = "anthropic/claude-haiku-4-5"


async def failure_of(asking):
    with pytest.raises(ModelFailure) as caught:
        await asking
    return caught.value


@every_route
async def test_a_call_is_recorded_as_it_was_sent(open_gateway, provider, route):
    harness = open_gateway()
    assert await harness.ask(MODELS[route], tuning=Tuning("high", None, 5000), text="Ready?")
    record, request = harness.records[-1], provider.requests[-1]
    assert (request.provider, request.limit) == (route, 5000)
    assert len(harness.records) == len(provider.requests)
    assert (record.prompt.user, record.reply, record.failure) == ("Ready?", '{"ready": true}', None)
    assert record.stop_reason in ("stop", "end_turn", "STOP")
    assert record.cost == tuple((await harness.calls())[-1])[8:11]
    sent = json.dumps(record.sent)
    assert "5000" in sent
    assert '"high"' in sent or '"think": true' in sent
    assert "ready" not in sent.lower()
    assert KEY not in repr(record)


@pytest.mark.parametrize(
    ("route", "reply", "fault"),
    [
        *((route, Reply(Stop.LENGTH, '{"rea'), Fault.CUT_OFF) for route in MODELS),
        *((route, Reply(thinking_tokens=99_999), Fault.CUT_OFF) for route in MODELS),
        *((route, ONLY_THINKING, Fault.EMPTY) for route in MODELS if route != "responses"),
        ("responses", ONLY_THINKING, Fault.DOWN),
        *((route, Reply(Stop.BROKEN), Fault.DOWN) for route in MODELS),
        *((route, Reply(Stop.FILTERED), Fault.DECLINED) for route in HOSTED),
        *((route, Reply(Stop.REFUSED, ""), Fault.DECLINED) for route in HOSTED),
        ("ollama_chat", Reply(text='<think>{"ready": true}?</think>'), Fault.EMPTY),
    ],
)
async def test_an_unfinished_reply_is_billed_and_is_not_bad_play(
    open_gateway, provider, route, reply, fault
):
    provider.script += [reply] * 2
    harness = open_gateway(attempts=1, max_reply_tokens=2000)
    failure = await failure_of(harness.ask(MODELS[route]))
    assert (failure.fault, failure.fault.is_bad_play) == (fault, False)
    assert failure.detail
    assert harness.records[-1].failure is failure
    assert (await harness.calls())[-1]["tokens_in"] > 0


@pytest.mark.parametrize(
    ("written", "fault"),
    [
        ("max completion tokens reached before generating a valid document", Fault.CUT_OFF),
        ("My credit balance is overloaded.", Fault.UNREADABLE),
    ],
)
async def test_groqs_400_for_bad_json_is_a_reply(open_gateway, provider, written, fault):
    refusal = error(400, "Failed.", code="json_validate_failed", failed_generation=written)
    provider.answer = lambda _: refusal
    harness = open_gateway()
    assert (await failure_of(harness.ask(MODELS["groq"]))).fault is fault
    assert all("json_schema" in r.body["response_format"] for r in provider.requests)
    assert all(call["dollars"] > 0 for call in await harness.calls())


@pytest.mark.parametrize(
    ("route", "status", "fault"),
    [
        (route, status, fault)
        for cases, fault in [
            (errors.NO_CREDIT, Fault.NO_CREDIT),
            (errors.DAILY_QUOTA, Fault.QUOTA),
            (errors.OVERLOADED, Fault.OVERLOADED),
            (errors.BAD_KEY, Fault.BAD_KEY),
            (errors.UNKNOWN_MODEL, Fault.UNKNOWN_MODEL),
            (errors.FLAGGED, Fault.DECLINED),
        ]
        for route, status in cases
    ],
)
async def test_an_error_is_named_for_its_cause(open_gateway, provider, route, status, fault):
    provider.answer = lambda _: status
    harness = open_gateway()
    failure = await failure_of(harness.ask(MODELS[route]))
    assert failure.fault is fault
    assert failure.detail == ("" if fault is Fault.BAD_KEY else status.message)
    tries = [call for call in await harness.calls() if call["result"] == fault.name.lower()]
    assert len(tries) == (3 if fault is Fault.OVERLOADED else 1)
    assert not any(call["tokens_in"] for call in tries)


@pytest.mark.parametrize(("route", "status"), errors.WAIT_7_SECONDS)
async def test_the_wait_that_a_provider_asks_for_is_kept(open_gateway, provider, route, status):
    provider.script += [status]
    harness = open_gateway()
    assert await harness.ask(MODELS[route])
    assert harness.sleeps == [7]


@pytest.mark.parametrize(
    "model",
    [
        *("openai/gpt-6-astra", "openai/o4-mini", "openai/unlisted"),
        *("anthropic/claude-opus-5-5", "anthropic/claude-unlisted-9"),
        *("gemini/gemini-2.5-pro", "gemini/gemini-3.1-pro-preview", "gemini/gemini-9-flash"),
        *("groq/openai/gpt-oss-20b", "groq/unlisted", "xai/grok-4.6", "xai/grok-unlisted"),
        *("openrouter/acme/unlisted", "deepseek/unlisted", "ollama_chat/gpt-oss:20b"),
    ],
)
async def test_a_model_that_must_think_gets_its_lowest_effort_and_room(
    open_gateway, provider, model, caplog
):
    provider.must_think = True
    harness = open_gateway(attempts=1)
    assert await harness.ask(model)
    provider.requests.clear()
    assert await harness.ask(model)
    (request,) = provider.requests
    assert request.effort in ("minimal", "low")
    assert request.limit >= 8000
    assert harness.records[-1].effort == "none" or model in caplog.text


async def test_a_model_that_takes_no_effort_but_thinks_gets_room(open_gateway, provider):
    no_effort = error(400, "Argument not supported on this model: reasoningEffort")
    thinking = Reply(text='{"ready": true}', thinking_tokens=9000)
    provider.answer = lambda request: no_effort if request.effort else thinking
    assert await open_gateway(attempts=1).ask(MODELS["xai"])
    assert provider.requests[-1].limit == 16_000
    assert all("json_schema" in r.body["response_format"] for r in provider.requests)


@pytest.mark.parametrize("model", [OPENAI, ANTHROPIC, OLD_CLAUDE, "gemini/gemini-2.5-flash"])
async def test_a_model_that_need_not_think_does_not(open_gateway, provider, model):
    await open_gateway().ask(model)
    (request,) = provider.requests
    assert (request.effort or "none", request.limit) == ("none", 2000)


@pytest.mark.parametrize("model", [OLD_CLAUDE, "gemini/gemini-2.5-flash"])
@pytest.mark.parametrize("limit", [None, 500, 1024, 1100, 2000, 4096])
async def test_a_thinking_budget_is_below_the_limit(open_gateway, provider, model, limit):
    assert await open_gateway(reasoning_effort="high", max_reply_tokens=limit).ask(model)
    (request,) = provider.requests
    assert request.limit == (limit or 16_000)
    assert (request.budget or 0) < request.limit
    assert request.budget or limit <= 1024


@pytest.mark.parametrize(
    ("message", "change"),
    [
        ("This response_format type is unavailable now", {"response_format"}),
        ("Unsupported value: 'temperature' does not support 0.5", {"temperature"}),
        ("Unrecognized request argument supplied: reasoning_effort", {"reasoning_effort"}),
        ("max_tokens is too large: 16000.", {"max_tokens"}),
        (
            "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
            {"max_tokens", "max_completion_tokens"},
        ),
    ],
)
async def test_only_what_was_refused_is_dropped(open_gateway, provider, caplog, message, change):
    caplog.set_level(logging.WARNING)
    provider.script += [error(400, message)]
    harness = open_gateway(reasoning_effort="high", temperature=0.5)
    assert [await harness.ask(UNPRICED), await harness.ask(UNPRICED)] == [True, True]
    refused, mended, later = (request.body for request in provider.requests)
    assert {name for name in refused | mended if refused.get(name) != mended.get(name)} == change
    assert later == mended
    assert caplog.text.count(message) == 1


@pytest.mark.parametrize(
    "message", ["", "We could not parse the JSON body.", "acme-thinking hit a snag."]
)
async def test_passing_400s_change_nothing(open_gateway, provider, message):
    provider.script += [error(400, message)] * 2
    harness = open_gateway(reasoning_effort="high")
    assert [await harness.ask("openai/acme-thinking") for _ in range(2)] == [True, True]
    assert [request.body for request in provider.requests] == [provider.requests[0].body] * 4


async def test_a_guess_at_a_400_is_kept_only_when_it_works_twice_running(open_gateway, provider):
    harness = open_gateway(reasoning_effort="high")

    async def formats(refusals):
        provider.requests.clear()
        provider.script += [Status(400)] * refusals
        await harness.ask()
        assert {request.effort for request in provider.requests} == {"high"}
        return [request.body["response_format"]["type"] for request in provider.requests]

    guessed = ["json_schema"] * 3 + ["json_object"]
    assert [await formats(3), await formats(0)] == [guessed, ["json_schema"]]
    assert [await formats(3), await formats(3)] == [guessed, guessed]
    assert await formats(0) == ["json_object"]


async def test_what_is_refused_under_one_tuning_is_still_sent_under_another(open_gateway, provider):
    provider.script += [error(400, "Thinking may not be enabled when tool_choice forces tool use.")]
    harness = open_gateway()
    for effort in ("high", "none", "high"):
        await harness.ask(tuning=Tuning(effort))
    sent = [(r.effort, r.body["response_format"]["type"]) for r in provider.requests[1:]]
    assert sent == [("high", "json_object"), ("none", "json_schema"), ("high", "json_object")]


def test_discord_has_words_for_every_fault():
    moss = Bot(name="Moss", model=MODELS["openai"])
    lines = {narrate_shared(FellBack(bot=moss, reason=fault.value)) for fault in Fault}
    assert len(lines - {narrate_shared(FellBack(bot=moss, reason=""))}) == len(Fault)


@pytest.mark.parametrize("route", MODELS)
async def test_a_temperature_is_recorded_only_if_it_was_sent(open_gateway, provider, route):
    harness = open_gateway(temperature=0.5, reasoning_effort="high", max_reply_tokens=2000)
    await asyncio.gather(harness.ask(MODELS[route]), harness.ask(MODELS[route]))
    was_sent = "temperature" in json.dumps(provider.requests[-1].body)
    assert {"temperature" in json.dumps(record.sent) for record in harness.records} == {was_sent}


@pytest.mark.parametrize(
    ("first", "fault"),
    [
        (Reply(Stop.LENGTH), Fault.CUT_OFF),
        (Status(500), Fault.DOWN),
        ("nonsense", Fault.UNREADABLE),
    ],
)
async def test_it_is_bad_play_only_if_every_try_was(open_gateway, provider, first, fault):
    provider.script += [first, "nonsense", "nonsense"]
    harness = open_gateway()
    assert (await failure_of(harness.ask())).fault is fault
    assert await harness.ask()
