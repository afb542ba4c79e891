import gc
import logging
import os
import signal

import discord
import pytest
from hypothesis import HealthCheck, settings

from players.roster import Roster
from simulators import openapi
from simulators.loopback_hub import loopback_hub
from simulators.night import open_night
from simulators.scripted_players import Telepaths
from storage.database import Database

# As `gamenight` does. With many small products, the threads of BLAS only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Only the `hub` fixture serves downloads.
os.environ["HF_HUB_OFFLINE"] = "1"
# A background job ignores Ctrl-C, and so would every process that the tests start from it.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Word tables and litellm are millions of objects, which each full collection would walk through.
gc.set_threshold(50_000, 20, 100)
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


def pytest_sessionfinish():
    # pytest and Python each collect several times on the way out.
    gc.freeze()


def pytest_terminal_summary(terminalreporter):
    if not openapi.is_available():
        terminalreporter.write_line(
            "Skipped: payloads were not checked against Discord's schema. Set DISCORD_OPENAPI."
        )


@pytest.fixture
async def database(tmp_path):
    opened = await Database.open(tmp_path / "test.db")
    yield opened
    await opened.aclose()


@pytest.fixture
def hub(monkeypatch):
    """A model hub with no files, for this process and for those that it starts."""
    with loopback_hub() as hub:
        template = hub.url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr("huggingface_hub.constants.HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", False)
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        monkeypatch.setenv("HF_HUB_OFFLINE", "0")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield hub


@pytest.fixture
def roster():
    """Override this with None to seat the real AI players."""
    return Telepaths()


@pytest.fixture
def bot_settings():
    return {}


@pytest.fixture
def audited():
    """Override this with False to see real languages in place of the language audit's."""
    return True


@pytest.fixture
async def night(tmp_path, caplog, monkeypatch, roster, bot_settings, audited):
    """An error log, an unanswered interaction or an invalid payload fails the test."""
    # With no folder for it, the built-in AI downloads nothing, and is loaded once for all tests.
    monkeypatch.setattr("bot.client.Roster", lambda config, usage, _: Roster(config, usage, None))
    async with open_night(tmp_path, roster, audited=audited, **bot_settings) as night:
        yield night
    records = caplog.get_records("setup") + caplog.get_records("call")
    assert [record.getMessage() for record in records if record.levelno >= logging.ERROR] == []
    assert all(record.responded for record in night.env.backend.interactions.values())
    if openapi.is_available():
        openapi.check_requests(night.env.http_requests)


@pytest.fixture
def manager(night):
    role = night.guild.create_role("mod", permissions=discord.Permissions(manage_guild=True))
    return night.guild.add_member(night.env.create_user("Mo"), roles=[role])


@pytest.fixture
def long_waits(monkeypatch):
    """Lets days go by quickly, with nothing waking each hour. Ask for it before `night`."""
    monkeypatch.setattr("discord.ext.tasks.Loop.start", lambda _: None)
    monkeypatch.setattr("bot.scheduler._LONGEST_SLEEP", float("inf"))
