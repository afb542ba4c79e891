"""The real process on real sockets: what simcord cannot show. Nothing here depends on its speed."""

import asyncio
import json
import sqlite3
from contextlib import aclosing, closing

import pytest

from cli.main import main
from games.codenames.rules import CODENAMES
from simulators.loopback_discord.payloads import TOKEN
from simulators.loopback_discord.people import UPDATED, Group, Tally, controls
from simulators.loopback_discord.process import PATIENCE, run_bot, until
from simulators.loopback_discord.server import loopback_discord
from storage.database import Database
from storage.match_log import MatchLog

SETTINGS = {"GAMENIGHT_BOT_PACE": "0", "GAMENIGHT_LOG_LEVEL": "DEBUG", "HF_HUB_OFFLINE": "1"}


@pytest.fixture
async def discord(tmp_path):
    async with loopback_discord(servers=2, limits=False, deadline=PATIENCE) as discord:
        yield discord
    log = (tmp_path / "log").read_text("utf-8")
    assert TOKEN not in log and "Traceback" not in log


@pytest.fixture
def gamenight(tmp_path, monkeypatch):
    """Runs a command that needs no Discord, and gives its exit code or last line."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GAMENIGHT_DATA_DIR", str(tmp_path))

    def exit_code():
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code

    async def run(*words):
        monkeypatch.setattr("sys.argv", ["gamenight", *words])
        return await asyncio.to_thread(exit_code)

    return run


def groups(discord):
    return [Group(discord, at, "codenames", Tally(), bots=False) for at in discord.guild_of]


async def play_until(group, condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await group.step()
            await asyncio.sleep(0.01)


async def reach_a_guess(group):
    await play_until(group, lambda: group.find("seats") and not group.find("clue"))


def query(folder, sql):
    with closing(sqlite3.connect(folder / "gamenight.db")) as database:
        return database.execute(sql).fetchall()


def guesses(folder):
    entries = [json.loads(entry) for (entry,) in query(folder, "SELECT entry FROM entries")]
    return sum(entry.get("action", {}).get("kind") == "guess" for entry in entries)


async def test_a_rejected_token_is_one_line_and_a_failure(discord, tmp_path):
    async with run_bot(discord, tmp_path, wait=False, DISCORD_TOKEN="wrong") as process:
        assert await process.wait() == 1
    (line,) = (tmp_path / "log").read_text("utf-8").splitlines()
    assert "rejected DISCORD_TOKEN" in line


async def test_a_match_outlives_a_kill_a_sigterm_and_a_restore(discord, tmp_path, gamenight):
    group, _ = groups(discord)
    async with run_bot(discord, tmp_path, **SETTINGS):
        await play_until(group, lambda: group.tally.moves)
    assert guesses(tmp_path) == 1
    for pulse in tmp_path.glob("locks/*.pulse"):
        pulse.unlink()

    async with run_bot(discord, tmp_path, **SETTINGS) as process:
        assert await gamenight("backup", "copy.db") == 0
        assert "is running" in await gamenight("restore", "copy.db")
        await play_until(group, lambda: len(group.tally.moves) == 2)
        await until(lambda: list(tmp_path.glob("locks/*.pulse")))
        assert await gamenight("health") == 0
        process.terminate()
        assert await process.wait() == 0
    assert "not running" in await gamenight("health")
    assert guesses(tmp_path) == 2 and discord.requests["sync"] == 1
    assert "oauth2/authorize" in (tmp_path / "log").read_text("utf-8")

    assert await gamenight("restore", "copy.db") == 0
    assert guesses(tmp_path) == 1
    assert guesses(next(tmp_path.glob("before-restore-*"))) == 2


async def test_sigterm_while_start_up_is_still_busy_is_a_clean_stop(discord, tmp_path):
    async with aclosing(await Database.open(tmp_path / "gamenight.db")) as database:
        # Each server on record is looked into after connecting, so this keeps start-up busy.
        servers = json.dumps([*range(1, 20_000)])
        await database.run("INSERT INTO seasons SELECT value, 1 FROM json_each(?)", servers)
    async with run_bot(discord, tmp_path, **SETTINGS) as process:
        await until(lambda: "Ready as" in (tmp_path / "log").read_text("utf-8"))
        process.terminate()
        assert await process.wait() == 0


async def test_a_bot_with_a_read_only_database_stops_and_is_not_healthy(
    discord, tmp_path, gamenight
):
    async with run_bot(discord, tmp_path, DISCORD_TOKEN=f" {TOKEN}\r\n", **SETTINGS) as process:
        process.terminate()
        await process.wait()
    # File modes do not stop root, but SQLite never writes to a file with this in its header.
    with (tmp_path / "gamenight.db").open("r+b") as file:
        file.seek(18)
        file.write(b"\3")
    async with run_bot(discord, tmp_path, wait=False, **SETTINGS) as process:
        assert await process.wait() == 1
    assert "readonly" in (tmp_path / "log").read_text("utf-8").splitlines()[-1]
    assert "cannot write" in await gamenight("health")


async def test_overlapping_clicks_a_dropped_gateway_and_a_storm_do_no_harm(discord, tmp_path):
    group, other = groups(discord)
    async with run_bot(discord, tmp_path, **SETTINGS):
        await reach_a_guess(group)
        board = group.find("seats")
        word = controls(board, "tap")[0]
        replies = []
        for _ in range(2):
            presses = [group.press(person, board, word) for person in group.people * 3]
            replies += await asyncio.gather(*presses)
        assert all(replies) and any(reply.kind == UPDATED for reply in replies)
        assert guesses(tmp_path) == 1

        await discord.gateway.drop()
        await until(lambda: discord.gateway.resumes)
        # discord.py retries the first two itself, and leaves the third to us.
        discord.storm = (502, 429, 503)
        await reach_a_guess(other)
        assert discord.posts[other.channel_id] == 2, "one lobby and one board"
        assert discord.gateway.identifies == 1


async def test_one_user_flooding_commands_costs_few_requests(discord, tmp_path):
    discord.limits = True
    flooder, other = groups(discord)
    async with run_bot(discord, tmp_path, **SETTINGS):
        await flooder.step()
        discord.responsive.clear()
        await asyncio.gather(*(flooder.command(flooder.people[0], "board") for _ in range(100)))
        discord.responsive.set()
        await reach_a_guess(other)
        await until(lambda: discord.posts[flooder.channel_id] > 1)
    assert discord.posts[flooder.channel_id] <= 5 and not discord.requests["429"]
    assert not flooder.tally.unanswered and not other.tally.unanswered


async def test_each_process_drives_only_its_own_shards(discord, tmp_path):
    async with aclosing(await Database.open(tmp_path / "gamenight.db")) as database:
        for channel, guild in discord.guild_of.items():
            await MatchLog(database).create("codenames", CODENAMES.rules_version, guild, channel, 1)
    even, odd = groups(discord)
    odd.bots = True
    async with (
        run_bot(discord, tmp_path, GAMENIGHT_SHARDS="1/2", **SETTINGS),
        run_bot(discord, tmp_path, GAMENIGHT_SHARDS="0/2", **SETTINGS),
    ):
        await until(lambda: even.find("start") and odd.find("start"))
        await asyncio.gather(reach_a_guess(even), reach_a_guess(odd))
        ready = "in 1 servers, with 1 open matches"
        await until(lambda: (tmp_path / "log").read_text("utf-8").count(ready) == 2)
    assert query(tmp_path, "SELECT * FROM removals") == []
