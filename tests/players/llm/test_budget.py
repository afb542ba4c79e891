import asyncio

import pytest

from games.seats import Seat
from players.llm.failures import Fault, ModelFailure
from simulators.loopback_provider import MODELS, OPENAI, PRICED, UNPRICED, Reply, Status, Trouble
from simulators.provider_formats import Stop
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


@pytest.mark.parametrize(
    "model", [MODELS["openrouter"], "openrouter/openai/gpt-oss-20b", "xai/grok-unlisted"]
)
@pytest.mark.parametrize("prices", [(1e-5, 1e-5), (3e-6, 15e-6), (2e-6, 16e-6)])
async def test_the_dollar_cap_binds_on_bills_with_calls_in_flight_and_after_a_restart(
    open_gateway, provider, model, prices
):
    provider.latency = 0.005
    provider.count_tokens = lambda text: 1000 if text.startswith("{") else 500
    provider.bill = lambda read, written: read * prices[0] + written * prices[1]
    for _ in range(2):
        harness = open_gateway(calls_per_provider=20, server_daily_dollars=0.2)
        await answered(*(harness.ask(model) for _ in range(20)))
        assert 0.15 < provider.billed <= 0.2
    assert sum(call["dollars"] for call in await harness.calls()) == pytest.approx(provider.billed)


@pytest.mark.parametrize("stop", [Stop.LENGTH, Stop.FILTERED, Stop.BROKEN])
async def test_a_failed_call_counts_at_its_bill(open_gateway, provider, stop):
    provider.bill = lambda *_: 0.25
    provider.script += [Reply(stop)]
    harness = open_gateway(attempts=1)
    with pytest.raises(ModelFailure):
        await harness.ask(MODELS["openrouter"])
    assert [call["dollars"] for call in await harness.calls()] == [0.25]


async def test_a_bill_above_the_list_price_sizes_later_bookings(open_gateway, provider):
    provider.bill = lambda *_: 0.4
    harness = open_gateway()
    assert await harness.ask(MODELS["xai"])
    assert await answered(*(harness.ask(MODELS["xai"]) for _ in range(5))) == 0


async def test_calls_wait_for_bookings_that_will_shrink(open_gateway, provider):
    harness = open_gateway(server_daily_tokens=4000)
    assert await answered(*(harness.ask() for _ in range(5))) == 5
    assert provider.most_in_flight == 1


async def test_a_free_model_is_called_alone_only_once(open_gateway, provider):
    harness = open_gateway()
    await harness.ask(UNPRICED)
    provider.script += [Trouble.HANG]
    hanging = asyncio.create_task(harness.ask(UNPRICED))
    await provider.until(lambda: provider.in_flight)
    assert await harness.ask(UNPRICED)
    hanging.cancel()
    await asyncio.wait([hanging])
    assert [record.cancelled for record in harness.records] == [False, False, True]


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
