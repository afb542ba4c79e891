import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def start(tmp_path, hub):
    """Starts the command as a process, in a scratch folder, with no settings and an empty hub."""

    def start(*arguments, **variables):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("GAMEN", "DISCORD"))}
        environment = {"PYTHONPATH": str(ROOT), "GAMENIGHT_DATA_DIR": str(tmp_path), **variables}
        return subprocess.Popen(
            [sys.executable, "-m", "cli", *arguments],
            **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE),
            encoding="utf-8",
            cwd=tmp_path,
            env=inherited | environment,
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
