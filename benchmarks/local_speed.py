"""How fast and how large the built-in AI is, in whole solo games through its real seats.

OPENBLAS_NUM_THREADS=1 python -m benchmarks.local_speed [--language it] [--custom --models DIR]
"""

import argparse
import asyncio
import resource
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random

from games.codenames.rules import CODENAMES
from games.codenames.setup import OPERATIVE, RED, SPYMASTER, CodenamesOptions, deal
from games.codenames.view import GridStage
from games.core import Level
from games.seats import Bot, Seat
from players.codenames.builtin.strategy import BuiltInOperative, BuiltInSpymaster
from players.codenames.strategy import Occasion
from players.codenames.team import decide

SPY, GUESSER = Seat(RED, SPYMASTER), Seat(RED, OPERATIVE)
# Phrases, rare words and coinages: none has a row of its own.
CUSTOM = (
    "lord of the rings, rubber duck, midnight snack, space elevator, garden gnome, kubernetes, "
    "charizard, hufflepuff, axolotl, quidditch, bubble tea, the last slice, dad joke, mandalorian"
)

times: dict[str, list[tuple[float, float]]] = defaultdict(list)


@contextmanager
def timed(name: str) -> Iterator[None]:
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    times[name].append((time.perf_counter() - wall, time.process_time() - cpu))


async def watch_loop() -> None:
    while True:
        with timed("a 1 ms sleep on the loop"):
            await asyncio.sleep(0.001)


async def play(arguments: argparse.Namespace, seed: int) -> None:
    rng = Random(seed)
    options = CodenamesOptions(pack=arguments.language, mode="solo", level=Level.HARD)
    setup = deal(options, rng)
    if arguments.custom:
        words = [*CUSTOM.split(", "), *setup.key][: len(setup.key)]
        setup = setup.model_copy(update={"key": dict(zip(words, setup.key.values(), strict=True))})
    state = CODENAMES.begin(setup, options, {SPY: Bot(name="Vesper"), GUESSER: Bot(name="Hoot")})
    while not state.outcome:
        with timed("a clue" if times["the first clue"] else "the first clue"):
            clue = await BuiltInSpymaster(arguments.models).act(CODENAMES.view(state, SPY))
        state, _ = CODENAMES.apply(state, SPY, clue)
        view = CODENAMES.view(state, GUESSER)
        with timed("a guess, with its talk"):
            say = await BuiltInOperative(arguments.models).advise(view, Occasion.OPENING)
        while (
            not state.outcome and (view := CODENAMES.view(state, GUESSER)).stage is GridStage.GUESS
        ):
            state, _ = CODENAMES.apply(state, GUESSER, decide(view, [say]))
        await asyncio.sleep(0)


async def run(arguments: argparse.Namespace) -> None:
    watcher = asyncio.create_task(watch_loop())
    for seed in range(arguments.games):
        await play(arguments, seed)
    watcher.cancel()


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--language", default="en")
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--custom", action="store_true", help="14 words from outside the table")
    parser.add_argument("--models", type=Path, help="where to keep the encoder")
    asyncio.run(run(parser.parse_args()))
    import numpy as np  # Only now, since importing it is part of the first clue's time.

    print(f"{'ms: median, 95%, worst':26}{'wall':>24}{'CPU':>24}")
    for name, samples in times.items():
        figures = np.percentile(samples, [50, 95, 100], axis=0).T.ravel() * 1000
        print(f"{name:26}" + "".join(f"{figure:8.1f}" for figure in figures))
    print(f"peak resident: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
