import re
import sqlite3
from contextlib import closing

import pytest

from bot.settings import Settings
from cli.doctor import doctor
from cli.model_check import REMEDIES
from players.llm.failures import Fault
from simulators import provider_errors
from simulators.loopback_provider import (
    ANTHROPIC,
    KEY,
    MODELS,
    OPENAI,
    UNPRICED,
    Reply,
    Status,
    loopback,
)
from simulators.provider_formats import Stop
from simulators.scripted_models import ScriptedCodenames

TOKEN = ".".join(("a" * 26, "b" * 6, "c" * 38))


@pytest.fixture
def examine(tmp_path, capsys):
    async def examine(**changes):
        values = {"discord_token": TOKEN, "data_dir": tmp_path, "models": (), **changes}
        code = await doctor(Settings(_env_file=None, **values))
        return code, capsys.readouterr().out

    return examine


async def test_a_sound_set_up_passes_with_one_call_per_model(examine):
    async with loopback(ScriptedCodenames()) as provider:
        code, output = await examine(models=[OPENAI, ANTHROPIC, UNPRICED])
    assert (code, len(provider.requests)) == (0, 3)
    assert all("Your agents: " in request.user for request in provider.requests)
    assert "3 of 5,000 calls" in output
    assert output.count("no known price") == 1
    assert TOKEN not in output


@pytest.mark.parametrize("token", [None, "a-client-secret", f"Bot {TOKEN}"])
async def test_a_wrong_token_is_explained_and_not_shown(examine, token):
    code, output = await examine(discord_token=token)
    assert code == 1
    assert "Reset Token" in output
    assert str(token) not in output


@pytest.mark.parametrize(
    ("status", "advice"), [(401, "valid key"), (404, "GAMENIGHT_MODELS"), (500, "network")]
)
async def test_a_failing_model_comes_with_a_remedy(examine, status, advice):
    model = ScriptedCodenames()
    async with loopback(lambda r: Status(status) if r.anthropic else model(r)) as provider:
        code, output = await examine(models=[OPENAI, ANTHROPIC, "nonesuch/model"])
    assert (code, len(provider.requests)) == (1, 2)
    assert f"ok    {OPENAI}" in output
    assert f"FAIL  {ANTHROPIC}" in output
    assert "PROVIDER/MODEL" in output
    assert advice in output
    assert KEY not in output


@pytest.mark.parametrize(
    ("route", "step", "advice"),
    [
        *((route, status, "Add credit") for route, status in provider_errors.NO_CREDIT),
        *((route, status, "quota to reset") for route, status in provider_errors.DAILY_QUOTA),
        *((route, status, "Try again in") for route, status in provider_errors.OVERLOADED),
        ("openai", Reply(Stop.LENGTH), "MAX_REPLY_TOKENS"),
        ("anthropic", Reply(Stop.REFUSED), "another model"),
        ("openai", {"clues": [{"clue": "two words", "targets": []}]}, "stronger model"),
    ],
)
async def test_the_advice_fits_the_cause(examine, route, step, advice):
    async with loopback(ScriptedCodenames()) as provider:
        provider.script += [step] * 3
        code, output = await examine(models=[MODELS[route]])
    assert code == 1 and advice in output


def test_every_fault_has_a_remedy():
    assert REMEDIES.keys() == set(Fault)


async def test_a_match_is_priced_from_the_bill_with_its_thinking(examine):
    def bill(read, written):
        return (read + 5 * written) * 1e-6

    async with loopback(ScriptedCodenames(), bill=bill, must_think=True) as provider:
        code, output = await examine(models=[MODELS["openrouter"]], daily_dollars=3)
    calls, dollars = re.search(r"about (\d+) calls, .* tokens, \$([\d.]+)\.", output).groups()
    assert code == 0 and "thinking at effort low" in output
    assert float(dollars) == pytest.approx(int(calls) * provider.billed, rel=0.1)
    assert f"{1 // float(dollars):.0f} on a server, {3 // float(dollars):.0f} in all" in output


async def test_a_damaged_database_is_reported_and_left_alone(examine, tmp_path):
    (path := tmp_path / "gamenight.db").write_text("not a database " * 20)
    code, output = await examine()
    assert (code, path.read_text()) == (1, "not a database " * 20)
    assert "backup" in output


async def test_a_newer_database_asks_for_an_upgrade(examine, tmp_path):
    with closing(sqlite3.connect(tmp_path / "gamenight.db")) as connection:
        connection.execute("PRAGMA user_version = 999")
    code, output = await examine()
    assert code == 1
    assert "Upgrade" in output
