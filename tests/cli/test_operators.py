"""What an operator can get wrong: settings, encodings, file modes and backups."""

import io
import os
import sqlite3
import stat
import sys
import time
from contextlib import aclosing, closing

import pytest

from bot.settings import BadSetting, Settings
from cli.arguments import build_parser
from cli.running import run
from cli.streams import tolerate_any_encoding
from cli.upkeep import backup, health, restore
from games.core import Refused
from storage.database import Database


@pytest.fixture
def settings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {"GAMENIGHT_DATA_DIR": str(tmp_path / "data")})
    umask = os.umask(0o022)
    yield Settings.load()
    os.umask(umask)


def command(*words):
    return build_parser().parse_args(words)


def open_to_others(folder):
    return [path.name for path in (folder, *folder.rglob("*.db*")) if is_exposed(path)]


def is_exposed(path):
    return path.suffix != ".lock" and path.stat().st_mode & 0o077


@pytest.mark.parametrize(
    "words",
    [
        ["play", "codenames", "--watch", "--mode", "solo"],
        ["play", "redblue", "--watch", "--rounds", "10"],
        ["arena", "run", "operatives", "--model", "local", "--dry-run"],
    ],
)
def test_commands_run_in_a_terminal_that_is_not_utf_8(gamenight, words):
    done = gamenight(*words, PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, "") and done.stdout


def test_marks_stay_distinct_and_stray_bytes_are_read_in_cp1252(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"cat\x81"), "cp1252"))
    tolerate_any_encoding()
    print("■ ● ○ ✖ città 🦊", end="", flush=True)
    assert sys.stdout.buffer.getvalue().decode("cp1252") == "R B . X città ?"
    assert sys.stdin.read().startswith("cat")


@pytest.mark.parametrize("name", sorted(Settings.model_fields.keys() - {"discord_token"}))
def test_any_value_of_a_setting_is_taken_or_refused_by_name(settings, name):
    variable = f"GAMENIGHT_{name.upper()}"
    for value in ("~nosuchuser/x", "nan", "-1", "9" * 30, "{", '{"a": 1}', "a\nb", ",", "\udcff"):
        os.environ[variable] = value
        try:
            taken = getattr(Settings.load(), name)
        except BadSetting as error:
            assert str(error).startswith(f"{variable}: ")
        else:
            assert not isinstance(taken, int | float) or taken >= 0
            assert not isinstance(taken, int) or taken < 2**63


def test_an_env_file_that_is_not_utf_8_is_a_bad_setting(settings, tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=x", "utf-16")
    with pytest.raises(BadSetting, match="UTF-8"):
        Settings.load()


@pytest.mark.parametrize("token", ["secret\nsecret", "Bot secret", "“secret”", "\n"])
def test_a_token_that_cannot_be_sent_is_refused_and_not_shown(settings, token):
    os.environ["DISCORD_TOKEN"] = token
    with pytest.raises(BadSetting, match="DISCORD_TOKEN") as refusal:
        Settings.load().require_token()
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize("made_by_hand", [False, True])
def test_any_command_leaves_the_data_folder_private(settings, made_by_hand):
    if made_by_hand:
        settings.data_dir.mkdir()
        settings.database_path.touch()

    async def open_the_database(*_):
        async with aclosing(await Database.open(settings.database_path)):
            assert open_to_others(settings.data_dir) == []

    assert run(open_the_database, command()) == 0


def test_a_shared_folder_stays_shared_and_the_database_in_it_does_not(settings):
    settings.data_dir.mkdir()
    settings.data_dir.chmod(0o1777)
    settings.database_path.touch()
    run(health, command("health"))
    assert stat.S_IMODE(settings.data_dir.stat().st_mode) == 0o1777
    assert not is_exposed(settings.database_path)


async def test_backups_and_what_a_restore_moves_aside_are_private(settings, tmp_path):
    await (await Database.open(settings.database_path)).aclose()
    await backup(command("backup"), settings)
    (copy,) = tmp_path.glob("gamenight-*.db")
    assert not is_exposed(copy)
    copy.chmod(0o644)
    for _ in range(2):
        await restore(command("restore", str(copy)), settings)
    asides = list(settings.data_dir.glob("before-restore-*"))
    assert len(asides) == 2 and not any(map(is_exposed, asides))
    assert open_to_others(settings.data_dir) == []


@pytest.mark.parametrize(
    ("version", "why"), [(999, "Upgrade gamenight"), (0, "cannot be upgraded")]
)
async def test_a_backup_that_the_bot_would_refuse_is_not_restored(settings, tmp_path, version, why):
    await (await Database.open(settings.database_path)).aclose()
    await backup(command("backup", "copy.db"), settings)
    with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        copy.execute(f"PRAGMA user_version = {version}")
    before = settings.database_path.read_bytes()
    with pytest.raises(Refused, match=why):
        await restore(command("restore", "copy.db"), settings)
    assert settings.database_path.read_bytes() == before
    assert not list(settings.data_dir.glob("before-restore-*"))


async def test_a_pulse_from_before_the_clock_was_set_back_is_not_health(settings):
    settings.pulse_path.parent.mkdir(parents=True)
    settings.pulse_path.touch()
    os.utime(settings.pulse_path, (time.time() + 3600,) * 2)
    with pytest.raises(Refused, match="not running"):
        await health(command("health"), settings)
