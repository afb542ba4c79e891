"""The bot as a child process."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from simulators.loopback_discord.payloads import TOKEN

ROOT = Path(__file__).parents[2]
PATIENCE = 120
"""Seconds. Only a hang takes this long, however busy the machine is."""
FULL_SPEED = {"GAMENIGHT_BOT_PACE": "0", "GAMENIGHT_REQUESTS_PER_SECOND": "inf"}


async def until(condition, seconds=PATIENCE):
    async with asyncio.timeout(seconds):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


@asynccontextmanager
async def run_bot(discord, folder, command=("cli", "run"), *, wait=True, **variables):
    """Its output is added to `folder`/log. It is killed on leaving, if it still runs."""
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("GAMEN")}
    ours = {"PYTHONPATH": str(ROOT), "GAMENIGHT_DATA_DIR": str(folder), "DISCORD_TOKEN": TOKEN}
    identifies = discord.gateway.identifies
    with (folder / "log").open("ab") as log:
        process = await asyncio.create_subprocess_exec(
            *(
                sys.executable,
                "-m",
                "simulators.loopback_discord.launch",
                str(discord.port),
                *command,
            ),
            cwd=folder,
            env=inherited | ours | variables,
            stdout=log,
            stderr=log,
        )
    try:
        if wait:
            await until(lambda: discord.gateway.identifies > identifies or process.returncode)
            assert process.returncode is None, (folder / "log").read_text("utf-8")
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
