import sqlite3
from contextlib import closing

import pytest

from bot.settings import Settings
from cli.doctor import doctor
from simulators.loopback_provider import ANTHROPIC, KEY, OPENAI, UNPRICED, Status, loopback

TOKEN = ".".join(("a" * 26, "b" * 6, "c" * 38))


@pytest.fixture
def examine(tmp_path, capsys):
    async def examine(**changes):
        values = {"discord_token": TOKEN, "data_dir": tmp_path, "models": (), **changes}
        code = await doctor(Settings(_env_file=None, **values))
        return code, capsys.readouterr().out

    return examine


async def test_a_sound_set_up_passes_with_one_call_per_model(examine):
    async with loopback() as provider:
        code, output = await examine(models=[OPENAI, ANTHROPIC, UNPRICED])
    assert (code, len(provider.requests)) == (0, 3)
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
    async with loopback(lambda r: Status(status) if r.anthropic else {"ready": True}) as provider:
        code, output = await examine(models=[OPENAI, ANTHROPIC, "nonesuch/model"])
    assert (code, len(provider.requests)) == (1, 2)
    assert f"ok    {OPENAI}" in output
    assert f"FAIL  {ANTHROPIC}" in output
    assert "PROVIDER/MODEL" in output
    assert advice in output
    assert KEY not in output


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
