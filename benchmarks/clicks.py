"""The bot's CPU for one guess, beside a bare discord.py bot that only edits the same message.

python -m benchmarks.clicks [--guesses N]

Both run as processes against the loopback Discord, and take turns so that they meet the same load.
CPU is read from the scheduler (Linux), over all of a process's threads.
"""

import argparse
import asyncio
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory
from typing import Any

from simulators.loopback_discord.people import Group, Tally, controls
from simulators.loopback_discord.process import FULL_SPEED, run_bot
from simulators.loopback_discord.server import loopback_discord

LATENCY = 0.015
"""The bot is idle while its reply travels, which sets that apart from the pings and keys."""


def cpu_seconds(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


class Meter:
    """Collects a process's CPU time over each press."""

    def __init__(self) -> None:
        self.samples: dict[str, list[float]] = defaultdict(list)

    async def press(
        self, name: str, pid: int, group: Any, person: int, board: Any, at: Any
    ) -> None:
        await _quiet(pid)
        before = cpu_seconds(pid)
        await group.press(person, board, at)
        await asyncio.sleep(LATENCY / 2)
        self.samples[f"{name}: click to reply"].append(cpu_seconds(pid) - before)
        await _quiet(pid)
        self.samples[f"{name}: with all that follows"].append(cpu_seconds(pid) - before)


async def _quiet(pid: int) -> None:
    last = None
    while last != (last := cpu_seconds(pid)):  # noqa: ASYNC110
        await asyncio.sleep(LATENCY * 2)


async def main(guesses: int) -> None:
    meter, players = Meter(), {}
    async with AsyncExitStack() as stack:
        for name in ("bare", "gamenight"):
            folder = Path(stack.enter_context(TemporaryDirectory()))
            discord = await stack.enter_async_context(
                loopback_discord(limits=False, latency=LATENCY)
            )
            command = ("benchmarks.bare_bot",) if name == "bare" else ("cli", "run")
            bot = run_bot(discord, folder, command, **FULL_SPEED)
            process = await stack.enter_async_context(bot)
            group = Group(discord, next(iter(discord.guild_of)), "codenames", Tally(), bots=False)
            players[name] = process.pid, group
        (bare_pid, bare), (pid, group) = players.values()
        await bare.command(1, "start")
        while len(meter.samples["gamenight: click to reply"]) < guesses:
            while not (pointed := _pointed(group)):
                await group.step()
                await asyncio.sleep(0.005)
            board = group.find("seats")
            await meter.press("gamenight", pid, group, group.due(board), board, pointed)
            board = bare.find("tap")
            await meter.press("bare", bare_pid, bare, 1, board, controls(board, "tap")[0])
    for name, samples in sorted(meter.samples.items(), key=lambda item: item[0].split(":")[::-1]):
        ratio = fmean(samples) / fmean(meter.samples["bare:" + name.partition(":")[2]])
        print(
            f"{name:34} mean {fmean(samples) * 1000:5.2f} ms, median {median(samples) * 1000:5.2f}"
            f" ms, {ratio:.2f} times bare"
        )


def _pointed(group: Any) -> Any:
    board = group.find("seats")
    return board and next((word for word in controls(board, "tap") if word["style"] == 3), None)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--guesses", type=int, default=200)
    asyncio.run(main(parser.parse_args().guesses))
