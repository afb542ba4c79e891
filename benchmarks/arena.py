"""The arena: published figures, tournament speed, and the built-in AI's speed and memory.

    python -m benchmarks.arena published model_tournament_stats.xlsx redblue_games.jsonl ...
    python -m benchmarks.arena speed [--games 270] [--sample 2] [--latency 1]
    python -m benchmarks.arena local [--games 10000] [--game codenames|redblue]

Runs are processes of `gamenight arena run`, with its defaults.
"""

import argparse
import asyncio
import math
import os
import resource
import sqlite3
import sys
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from arena.folder import FILE, read_folder
from arena.reports.source import open_source
from arena.reports.summary import summarise
from importer.documents import read_workbook
from simulators.loopback_provider import OPENAI, loopback
from simulators.scripted_models import ScriptedCodenames

OVERALL_COLUMNS = {
    "games": 1,
    "wins": 2,
    "wins_by_cards": 4,
    "wins_by_assassin": 5,
    "losses_by_cards": 6,
    "losses_by_assassin": 7,
    "mean_clue_number_by_game": 8,
    "correct_per_clue_by_game": 15,
    "turns_per_game": 22,
    "illegal_clues": 29,
}
"""Where each of our figures stands on a Showdown workbook's Overall sheet."""
REDBLUE_FIGURES = {"chatgpt": (2073, 23, 0), "deepseek": (1769, 14, 45), "mixed": (585, 6, 0)}
"""Points, median and perfect games, as published."""
THREE_A_SIDE = 'game = "codenames"\nteams = [{operatives = 3}]'
LOCAL_PLANS = {
    "codenames": THREE_A_SIDE,
    "redblue": 'game = "redblue"\nrules.rounds = 2\nteams = [{}]',
}


class Timing(NamedTuple):
    """The seconds that one run took."""

    wall: float
    cpu: float

    def __str__(self) -> str:
        return f"{self.wall:.1f} s ({self.cpu:.1f} s of CPU, load {os.getloadavg()[0]:.1f})"


def published(paths: Sequence[Path]) -> bool:
    agreed = True
    for path in paths:
        with open_source(path) as source:
            teams = {team["name"]: team for team in summarise(source).data["teams"]}
        if path.suffix == ".xlsx":
            keys = list(OVERALL_COLUMNS)
            rows = filter(None, read_workbook(path.read_bytes())["Overall"][1:])
            theirs = {row[0]: [float(row[at]) for at in OVERALL_COLUMNS.values()] for row in rows}
        else:
            keys = ["points", "median", "perfect_games"]
            theirs = {name: list(figures) for name, figures in REDBLUE_FIGURES.items()}
        matches = [
            math.isclose(teams[name][key], figure)
            for name, figures in theirs.items()
            for key, figure in zip(keys, figures, strict=True)
        ]
        print(f"{path.name}: {sum(matches)} of {len(matches)} published figures agree")
        agreed &= all(matches)
    return agreed


async def run(folder: Path, plan: str, *options: object, watch_memory: bool = False) -> Timing:
    """From the process's start to its end."""
    file = folder.with_suffix(".toml")
    await asyncio.to_thread(file.write_text, plan, encoding="utf-8")
    began, used = time.perf_counter(), _children_cpu()
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "cli", "arena", "run", file, "--out", folder),
        *map(str, options),
        stdout=asyncio.subprocess.DEVNULL,
    )
    watcher = asyncio.create_task(_watch(process.pid, folder)) if watch_memory else None
    failed = await process.wait()
    if watcher:
        watcher.cancel()
    if failed:
        sys.exit("The run did not finish every game.")
    return Timing(time.perf_counter() - began, _children_cpu() - used)


async def speed(scratch: Path, games: int, sample: int, latency: float) -> None:
    model = ("--model", OPENAI, "--max-dollars", 1000)
    async with loopback(ScriptedCodenames(dissent=0.25), latency=latency) as provider:
        ours = await run(scratch / "ours", THREE_A_SIDE, *model, "--games", games)
        print(f"Ours: {games} games and {len(provider.requests)} calls in {ours}", flush=True)
        provider.requests.clear()
        slowly = ("--games", sample, "--preset", "showdown", "--concurrency", 1)
        theirs = await run(scratch / "theirs", THREE_A_SIDE, *model, *slowly)
        print(f"Showdown: {sample} games and {len(provider.requests)} calls in {theirs}")
    # Only play is scaled up: the process starts once.
    with read_folder(scratch / "theirs") as archive:
        results = archive.results().values()
    each = sum(side.seconds or 0 for game in results for side in game.sides) / sample
    print(f"At {each:.1f} s a game, {games} take {each * games / ours.wall:.0f} times as long.")


async def local(scratch: Path, games: int, game: str) -> None:
    options = ("--model", "local", "--games", games)
    took = await run(scratch / "local", LOCAL_PLANS[game], *options, watch_memory=True)
    print(f"{games} games in {took}")
    print(f"{games / took.wall:.1f} a second; {games / took.cpu:.1f} a second of CPU")


async def _watch(pid: int, folder: Path) -> None:
    """Print the resident memory at 250, 500, 1,000, 2,000 … games, and near the end."""
    mark, latest = 250, ""
    try:
        while True:
            await asyncio.sleep(0.25)
            with suppress(sqlite3.Error, psutil.Error):
                with closing(sqlite3.connect(f"file:{folder / FILE}?mode=ro", uri=True)) as db:
                    ((done,),) = db.execute("SELECT coalesce(max(rowid), 0) FROM games")
                line = f"{done:6} games: {psutil.Process(pid).memory_info().rss / 2**20:.0f} MB"
                if done >= mark:
                    print(line, flush=True)
                    mark *= 2
                # Not once the count stands still: the process frees its memory as it ends.
                latest = latest if latest[:6] == line[:6] else line
    finally:
        print(latest)


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("published").add_argument("files", type=Path, nargs="+")
    timed = commands.add_parser("speed")
    timed.add_argument("--games", type=int, default=270)
    timed.add_argument("--sample", type=int, default=2, help="games of the Showdown's protocol")
    timed.add_argument("--latency", type=float, default=1, help="seconds per call")
    offline = commands.add_parser("local")
    offline.add_argument("--games", type=int, default=10_000)
    offline.add_argument("--game", choices=LOCAL_PLANS, default="codenames")
    arguments = parser.parse_args()
    if arguments.command == "published":
        sys.exit(not published(arguments.files))
    with TemporaryDirectory() as scratch:
        if arguments.command == "speed":
            asyncio.run(speed(Path(scratch), arguments.games, arguments.sample, arguments.latency))
        else:
            asyncio.run(local(Path(scratch), arguments.games, arguments.game))


if __name__ == "__main__":
    main()
