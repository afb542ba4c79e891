"""A busy night: the real bot process against a loopback Discord with rate limits and latency.

python -m benchmarks.load --matches 1000                 # latency, lag, memory, requests, resume
python -m benchmarks.load --matches 20 --finish 10000    # memory over many matches, at full speed

Half of the matches are Codenames, and a quarter each Taboo and Red/Blue.
"""

import argparse
import asyncio
import gc
import sqlite3
import time
from collections import Counter
from contextlib import closing
from itertools import cycle
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from simulators.loopback_discord.people import Group, Tally
from simulators.loopback_discord.process import FULL_SPEED, run_bot, until
from simulators.loopback_discord.server import loopback_discord

GAMES = ("codenames", "taboo", "codenames", "redblue")
MATCHES_A_SERVER = 2


async def busy_night(arguments: argparse.Namespace, folder: Path) -> None:
    servers, tally = arguments.matches // MATCHES_A_SERVER, Tally()
    async with loopback_discord(
        servers=servers, channels=MATCHES_A_SERVER, latency=0.05
    ) as discord:
        launched = time.perf_counter()
        async with run_bot(discord, folder, LAG_FILE="lag") as process:
            print(f"connected {time.perf_counter() - launched:.2f} s after launch")
            bot, playing = psutil.Process(process.pid), []
            for channel, game in zip(discord.guild_of, cycle(GAMES)):
                group = Group(discord, channel, game, tally, arguments.pace)
                playing.append(asyncio.create_task(group.play_for_ever()))
                await asyncio.sleep(arguments.ramp / arguments.matches)
            await asyncio.sleep(arguments.pace * 6)
            warm_up_waits, warm_up_lags = len(tally.waits), len(_lags(folder))
            discord.requests.clear()
            tally.stale, cpu = 0, sum(bot.cpu_times()[:2])
            await asyncio.sleep(arguments.seconds)
            cpu, waits = sum(bot.cpu_times()[:2]) - cpu, tally.waits[warm_up_waits:]
            print(f"{_open_matches(folder)} matches open, {tally.finished.total()} finished")
            print(f"{len(waits) / arguments.seconds:.0f} interactions a second")
            print(
                f"unanswered: {tally.unanswered}; refused as stale: {tally.stale / len(waits):.1%}"
            )
            print(f"reply: {_spread(waits)}; with the ramp-up: {_spread(tally.waits)}")
            print(f"event-loop lag: {_spread(_lags(folder)[warm_up_lags:])}")
            print(f"CPU {cpu / arguments.seconds:.0%} of a core, resident {_megabytes(bot)} MB")
            print(f"requests a second: {_each(discord.requests, arguments.seconds)}")
            for task in playing:
                task.cancel()
        launched, log = time.perf_counter(), folder / "log"
        async with run_bot(discord, folder):
            print(
                f"after kill -9, replayed and connected in {time.perf_counter() - launched:.2f} s"
            )
            await until(lambda: log.read_text().count("Ready as") == 2)
        print(f"errors logged: {log.read_text().count('ERROR')}")


async def marathon(arguments: argparse.Namespace, folder: Path) -> None:
    """Two tables have bots. Taboo is left out, as its turns take real minutes."""
    tally = Tally()
    async with (
        loopback_discord(servers=arguments.matches, limits=False) as discord,
        run_bot(discord, folder, **FULL_SPEED) as process,
    ):
        first, second, *rest = discord.guild_of
        groups = [Group(discord, first, "codenames", tally, 0.02)]
        groups += [Group(discord, second, "redblue", tally, 0.02)]
        groups += [Group(discord, at, "codenames", tally, 0.02, bots=False) for at in rest]
        playing = [asyncio.create_task(group.play_for_ever()) for group in groups]
        for tenth in range(1, 11):
            goal = arguments.finish * tenth // 10
            await until(lambda goal=goal: tally.finished.total() >= goal, 3600)
            tally.waits.clear()
            print(f"{goal} finished: {_megabytes(psutil.Process(process.pid))} MB", flush=True)
        for task in playing:
            task.cancel()
    errors = (folder / "log").read_text().count("ERROR")
    print(f"unanswered: {tally.unanswered}; errors logged: {errors}")


def _open_matches(folder: Path) -> Any:
    with closing(sqlite3.connect(folder / "gamenight.db")) as database:
        return database.execute("SELECT count(*) FROM matches WHERE ended_at IS NULL").fetchone()[0]


def _lags(folder: Path) -> list[float]:
    return [float(lag) for lag in (folder / "lag").read_text().split()]


def _spread(seconds: list[float]) -> str:
    cuts = quantiles(seconds, n=100)
    return (
        f"median {cuts[49] * 1e3:.1f} ms, p99 {cuts[98] * 1e3:.1f}, most {max(seconds) * 1e3:.0f}"
    )


def _megabytes(process: psutil.Process) -> int:
    return int(process.memory_info().rss / 1e6)


def _each(requests: Counter[str], seconds: float) -> str:
    return ", ".join(f"{kind} {count / seconds:.1f}" for kind, count in requests.most_common())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100, help="at once")
    parser.add_argument("--pace", type=float, default=8, help="seconds between a table's presses")
    parser.add_argument("--ramp", type=float, default=60, help="seconds over which tables arrive")
    parser.add_argument("--seconds", type=float, default=60, help="to measure for")
    parser.add_argument("--finish", type=int, help="play this many matches to the end instead")
    parser.add_argument("--folder", type=Path, help="keep the database and the log here")
    arguments = parser.parse_args()
    if not arguments.finish:
        gc.disable()  # Our own pauses would be counted as the bot's.
    with TemporaryDirectory() as scratch:
        folder = (arguments.folder or Path(scratch)).resolve()
        folder.mkdir(exist_ok=True)
        asyncio.run((marathon if arguments.finish else busy_night)(arguments, folder))


if __name__ == "__main__":
    main()
