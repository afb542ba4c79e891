"""The real process on real sockets: what simcord cannot show."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest

from tests.loopback_discord.payloads import TOKEN
from tests.loopback_discord.people import UPDATED, Group, Tally, controls
from tests.loopback_discord.process import run_bot, until
from tests.loopback_discord.server import loopback_discord

QUICK = {"GAMENIGHT_BOT_PACE": "0", "GAMENIGHT_LOG_LEVEL": "DEBUG"}


@pytest.fixture
async def discord(tmp_path):
    async with loopback_discord(servers=2, limits=False) as discord:
        yield discord
    log = (tmp_path / "log").read_text()
    assert TOKEN not in log and "Traceback" not in log


def groups(discord, game="codenames"):
    return [Group(discord, channel, game, Tally()) for channel in discord.guild_of]


async def play_until(group, condition):
    async with asyncio.timeout(60):
        while not condition():
            await group.step()
            await asyncio.sleep(0.01)


async def reach_a_guess(group):
    await play_until(group, lambda: group.find("seats") and not group.find("clue"))


def guesses(folder):
    with closing(sqlite3.connect(folder / "gamenight.db")) as database:
        entries = [json.loads(entry) for (entry,) in database.execute("SELECT entry FROM entries")]
    return [entry for entry in entries if entry.get("action", {}).get("kind") == "guess"]


async def command(discord, folder, *words, **variables):
    async with run_bot(discord, folder, ("cli", *words), wait=False, **variables) as process:
        return await process.wait()


async def test_a_rejected_token_is_one_line_and_a_failure(discord, tmp_path):
    assert await command(discord, tmp_path, "run", DISCORD_TOKEN="wrong") == 1
    (line,) = (tmp_path / "log").read_text().splitlines()
    assert "rejected DISCORD_TOKEN" in line


async def test_a_match_outlives_a_kill_a_sigterm_and_a_restore(discord, tmp_path):
    group, _ = groups(discord)
    async with run_bot(discord, tmp_path, **QUICK):
        await play_until(group, lambda: group.tally.moves)
    assert len(guesses(tmp_path)) == 1

    async with run_bot(discord, tmp_path, **QUICK) as process:
        await until(lambda: list(tmp_path.glob("locks/*.pulse")))
        assert await command(discord, tmp_path, "health") == 0
        assert await command(discord, tmp_path, "backup", "copy.db") == 0
        assert await command(discord, tmp_path, "restore", "copy.db") == 1
        await play_until(group, lambda: len(group.tally.moves) == 2)
        process.terminate()
        assert await process.wait() == 0
    assert await command(discord, tmp_path, "health") == 1
    assert len(guesses(tmp_path)) == 2 and discord.requests["sync"] == 1
    assert "oauth2/authorize" in (tmp_path / "log").read_text()

    assert await command(discord, tmp_path, "restore", "copy.db") == 0
    assert len(guesses(tmp_path)) == 1
    assert len(guesses(next(tmp_path.glob("before-restore-*")))) == 2


async def test_overlapping_clicks_a_dropped_gateway_and_a_storm_do_no_harm(discord, tmp_path):
    group, other = groups(discord)
    async with run_bot(discord, tmp_path, **QUICK):
        await reach_a_guess(group)
        board = group.find("seats")
        word = controls(board, "tap")[0]
        replies = []
        for _ in range(2):
            presses = [group.press(person, board, word) for person in group.people * 3]
            replies += await asyncio.gather(*presses)
        assert all(replies) and any(reply.kind == UPDATED for reply in replies)
        assert len(guesses(tmp_path)) == 1

        await discord.gateway.drop()
        await until(lambda: discord.gateway.resumes)
        discord.storm = 0.3
        await play_until(other, lambda: other.tally.moves)
        assert discord.gateway.identifies == 1


async def test_one_user_flooding_commands_costs_few_requests(discord, tmp_path):
    discord.limits, discord.latency = True, 0.05
    flooder, other = groups(discord)
    async with run_bot(discord, tmp_path, **QUICK):
        await flooder.step()
        await asyncio.gather(*(flooder.command(flooder.people[0], "board") for _ in range(100)))
        await reach_a_guess(other)
    assert discord.requests["board"] < 20 and not discord.requests["429"]
    assert not other.tally.unanswered


async def test_each_process_drives_only_its_own_shards(discord, tmp_path):
    even, odd = groups(discord)
    async with run_bot(discord, tmp_path):
        await asyncio.gather(even.step(), odd.step())
        assert await command(discord, tmp_path, "run", GAMENIGHT_SHARDS="1/2") == 1
    async with (
        run_bot(discord, tmp_path, GAMENIGHT_SHARDS="0/2"),
        run_bot(discord, tmp_path, GAMENIGHT_SHARDS="1/2"),
    ):
        assert await command(discord, tmp_path, "run", GAMENIGHT_SHARDS="0-1/2") == 1
        ready = "in 1 servers, with 1 open matches"
        await until(lambda: (tmp_path / "log").read_text().count(ready) == 2)
        await asyncio.gather(reach_a_guess(even), reach_a_guess(odd))
    with closing(sqlite3.connect(tmp_path / "gamenight.db")) as database:
        assert database.execute("SELECT count(*) FROM removals").fetchone() == (0,)
