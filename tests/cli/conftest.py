import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot.settings import Settings
from cli.main import main
from players import downloads

ROOT = Path(__file__).parents[2]


@pytest.fixture
def no_settings(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith(("GAMENIGHT", "DISCORD_TOKEN"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GAMENIGHT_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("COLUMNS", "80")


@pytest.fixture
def start(tmp_path, hub, no_settings):
    """Starts the command as a process, in a scratch folder, with no settings and an empty hub."""

    def start(*arguments, **variables):
        return subprocess.Popen(
            [sys.executable, "-m", "cli", *arguments],
            **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(ROOT), **variables},
        )

    return start


@pytest.fixture
def gamenight(start):
    def run(*arguments, typed="", **variables):
        process = start(*arguments, **variables)
        try:
            printed = process.communicate(typed, timeout=120)
        finally:
            process.kill()
        return subprocess.CompletedProcess(arguments, process.returncode, *printed)

    return run


@pytest.fixture
def in_process(tmp_path, monkeypatch, capsys, no_settings):
    """Like `gamenight`, but in this process, where the word tables are loaded only once."""
    monkeypatch.chdir(tmp_path)
    # With no folder for it, the built-in AI downloads nothing.
    monkeypatch.setattr(Settings, "models_dir", None)
    monkeypatch.setattr(downloads.log, "handlers", [])

    def run(*arguments, typed=""):
        (tmp_path / "typed").write_bytes(typed.encode())
        monkeypatch.setattr(sys, "argv", ["gamenight", *arguments])
        with (tmp_path / "typed").open(encoding="utf-8") as keyboard:
            monkeypatch.setattr(sys, "stdin", keyboard)
            with pytest.raises(SystemExit) as ending:
                main()
        code, (printed, errors) = ending.value.code, capsys.readouterr()
        if isinstance(code, str):
            code, errors = 1, f"{errors}{code}\n"
        return subprocess.CompletedProcess(arguments, code, printed, errors)

    umask, level = os.umask(0o022), downloads.log.level
    yield run
    os.umask(umask)
    downloads.log.setLevel(level)
