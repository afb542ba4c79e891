import asyncio

import pytest

from games.seats import Seat
from players.llm.failures import Fault, ModelFailure
from simulators.loopback_provider import OPENAI, PRICED, UNPRICED, Status, Trouble
from storage.usage import DAY, Usage


async def answered(*asks):
    results = await asyncio.gather(*asks, return_exceptions=True)
    assert all(result is True or result.fault is Fault.CAPPED for result in results)
    return results.count(True)


@pytest.mark.parametrize("model", PRICED)
async def test_a_call_is_recorded_at_what_it_used(open_gateway, provider, model):
    provider.count_tokens = lambda _: 100
    harness = open_gateway()
    await harness.ask(model, guild_id=5)
    (call,) = await harness.calls()
    assert (call["guild_id"], call["model"], call["result"]) == (5, model, "ok")
    assert (call["tokens_in"], call["tokens_out"]) == (100, 100)
    assert call["dollars"] == pytest.approx(
        100 * sum((await harness.gateway.listing(model)).prices)
    )
    assert call["dollars"] > 0


@pytest.mark.parametrize("scope", ["server_daily", "daily"])
@pytest.mark.parametrize(
    ("model", "unit", "cap", "total"),
    [
        (UNPRICED, "calls", 3, lambda _: 1),
        (UNPRICED, "tokens", 9000, lambda call: call["tokens_in"] + call["tokens_out"]),
        (OPENAI, "dollars", 0.004, lambda call: call["dollars"]),
    ],
)
async def test_caps_hold_under_concurrent_calls(
    open_gateway, provider, scope, model, unit, cap, total
):
    provider.latency = 0.01
    provider.count_tokens = lambda text: 2000 if text.startswith("{") else 500
    harness = open_gateway(calls_per_provider=20, **{f"{scope}_{unit}": cap})
    guilds = [1] * 20 if scope == "server_daily" else range(20)
    assert await answered(*(harness.ask(model, guild) for guild in guilds)) == 3
    assert len(provider.requests) == 3
    assert sum(map(total, await harness.calls())) <= cap


async def test_a_servers_cap_is_its_own_survives_a_restart_and_lifts_at_midnight(open_gateway):
    assert await open_gateway(server_daily_calls=1).ask(guild_id=1)
    restarted = open_gateway(server_daily_calls=1)
    assert await answered(restarted.ask(guild_id=1)) == 0
    assert await answered(restarted.ask(guild_id=2)) == 1
    restarted.time += DAY - restarted.time % DAY
    assert await answered(restarted.ask(guild_id=1)) == 1


async def test_with_no_dollars_a_free_model_still_plays(open_gateway):
    harness = open_gateway(daily_dollars=0)
    assert [await answered(harness.ask(model)) for model in (OPENAI, UNPRICED)] == [0, 1]


@pytest.mark.parametrize("model", PRICED)
@pytest.mark.parametrize("trouble", [Trouble.HANG, Trouble.DROP, Trouble.NO_USAGE])
async def test_a_call_of_unknown_cost_stays_at_its_worst_case(
    open_gateway, provider, model, trouble
):
    provider.script += [trouble]
    harness = open_gateway(attempts=1, call_seconds=0.05 if trouble is Trouble.HANG else 30)
    await asyncio.gather(harness.ask(model), return_exceptions=True)
    (call,) = await harness.calls()
    assert call["tokens_out"] == 2000


@pytest.mark.parametrize("model", PRICED)
@pytest.mark.parametrize("listening", [True, False])
async def test_an_outage_uses_up_no_tokens(open_gateway, provider, model, listening):
    provider.script += [Status(503)]
    if not listening:
        await provider.site.stop()
    harness = open_gateway(attempts=1)
    with pytest.raises(ModelFailure):
        await harness.ask(model)
    assert [(call["result"], call["tokens_out"]) for call in await harness.calls()] == [("down", 0)]


async def test_a_refused_call_is_free_and_a_useless_reply_is_not(open_gateway, provider):
    provider.script += [Status(429), "No idea."]
    harness = open_gateway(attempts=2)
    with pytest.raises(ModelFailure):
        await harness.ask()
    calls = [(call["result"], call["dollars"] > 0) for call in await harness.calls()]
    assert calls == [("busy", False), ("unreadable", True)]


async def test_closing_waits_for_a_cancelled_call_to_be_recorded(open_gateway, provider):
    provider.script += [Trouble.HANG]
    harness = open_gateway()
    thinking = asyncio.create_task(harness.ask())
    await provider.until(lambda: provider.in_flight)
    thinking.cancel()
    await harness.gateway.aclose()
    assert [call["result"] for call in await harness.calls()] == ["cancelled"]


async def test_a_days_usage_is_what_was_settled(ledger_database):
    usage, seat, cap = Usage(ledger_database), Seat("red", "operative", 1), (9, 9999, 9.0)
    for match_id, result in [(7, "ok"), (7, "unreadable"), (8, "ok")]:
        call = await usage.reserve((1, match_id, seat, OPENAI), 0, (900, 900, 1.0), cap, cap)
        await usage.settle(call, (10, 5, 0.25), 1.5, result)
    assert await usage.today(DAY - 1) == (3, 45, 0.75)
    assert await usage.today(DAY) == (0, 0, 0)
