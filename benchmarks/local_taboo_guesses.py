"""How often and at what cost the built-in Taboo guesser finds the target.

    OPENBLAS_NUM_THREADS=1 python -m benchmarks.local_taboo_guesses [FILE...] [--models DIR]

A FILE has JSON lines of `target` and `clues`, which are asked all at once. Lines that also have
`reactions` are played: two guesses after each clue, first without the reactions and then with.
Without a FILE, the hints of a built-in deck are played. It asks as `gamenight ask` does.
"""

import argparse
import asyncio
import resource
import time
from itertools import zip_longest
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks.local_data import read_lines
from games.seats import Bot
from games.taboo.cards import load_deck
from games.taboo.judge import judge
from games.taboo.positions import position
from players.downloads import downloader
from players.local.listener import load_listener
from players.taboo.builtin import BuiltInTabooStrategy
from players.taboo.pacing import GUESSES_PER_CLUE
from players.taboo.strategy import RANKED

_TABLES_AT_ONCE = 20
_NEW_WORK_SECONDS = 0.01
"""A quicker answer was one already worked out, and would flatter the timings."""


class GuessCase(NamedTuple):
    """A target and what its cluer says."""

    target: str
    clues: list[str]
    reactions: list[str]


class TimedGuesser:
    """The built-in guesser, and the CPU time that each of its answers took."""

    def __init__(self, strategy: BuiltInTabooStrategy, language: str) -> None:
        self._strategy = strategy
        self._language = language
        self.seconds: list[float] = []

    async def ranking(self, said: list[str], wrong: list[str]) -> list[str]:
        view = position(None, said, wrong, self._language, Bot(name="Inky"))
        began = time.process_time()
        guesses = await self._strategy.guesses(view, RANKED)
        self.seconds.append(time.process_time() - began)
        return [guess.text for guess in guesses]

    async def place(self, case: GuessCase) -> int:
        """The target's place, from 0, after all the clues at once."""
        ranking = await self.ranking(case.clues, [])
        return next((at for at, word in enumerate(ranking) if self._is_right(word, case)), RANKED)

    async def clues_needed(self, case: GuessCase, reactions: list[str]) -> float:
        """How many clues solve a card. Each reaction answers the first guess at its clue."""
        said: list[str] = []
        wrong: list[str] = []
        for count, (clue, reaction) in enumerate(zip_longest(case.clues, reactions), 1):
            said.append(clue)
            for _ in range(GUESSES_PER_CLUE):
                wrong.append((await self.ranking(said, wrong))[0])
                if self._is_right(wrong[-1], case):
                    return count
                if reaction and said[-1] != reaction:
                    said.append(reaction)
        return np.inf

    def _is_right(self, word: str, case: GuessCase) -> bool:
        return judge(word, case.target, self._language).correct


async def play(name: str, guesser: TimedGuesser, cases: list[GuessCase]) -> None:
    needed = [
        (await guesser.clues_needed(case, []), await guesser.clues_needed(case, case.reactions))
        for case in cases
    ]
    plain, reacting = np.array(needed).T
    print(
        f"{name} ({len(cases)}): solved {np.mean(plain <= 3):.1%} in three clues,"
        f" {np.mean(plain == 1):.1%} on the first, {np.mean(reacting <= 3):.1%} with reactions"
    )


async def ask(name: str, guesser: TimedGuesser, cases: list[GuessCase]) -> None:
    places = np.array([await guesser.place(case) for case in cases])
    print(
        f"{name} ({len(cases)}): first {np.mean(places < 1):.2f}, in five {np.mean(places < 5):.2f}"
    )


async def crowd(guesser: TimedGuesser, models: Path, cases: list[GuessCase]) -> None:
    """Many tables ask at once, as in a live match, so most are answered without the model."""
    downloader(models).set_callers_wait(False)
    began = time.process_time()
    await asyncio.gather(*(guesser.ranking([*case.clues, "thing"], []) for case in cases))
    each = (time.process_time() - began) / len(cases) * 1000
    print(f"{len(cases)} tables at once: {each:.0f} ms of CPU each")


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


async def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("files", type=Path, nargs="*")
    parser.add_argument("--models", type=Path, help="the models' folder; without it, none is used")
    parser.add_argument("--small", action="store_true", help="do without the language model")
    parser.add_argument("--language", default="en")
    parser.add_argument("--cards", type=int, default=150, help="how many of the deck's to play")
    arguments = parser.parse_args()
    language, models = arguments.language, arguments.models
    load_listener(language, models)
    before = peak_megabytes()
    guesser = TimedGuesser(BuiltInTabooStrategy(models, not arguments.small), language)
    await guesser.ranking(["pizza"], [])
    print(f"ready {guesser.seconds.pop():.1f} s of CPU after the association table")
    for path in arguments.files:
        lines = read_lines(path)
        cases = [GuessCase(c["target"], c["clues"], c.get("reactions", [])) for c in lines]
        await (play if "reactions" in lines[0] else ask)(path.name, guesser, cases)
    if not arguments.files:
        cards = Random(0).sample(load_deck(language), arguments.cards)
        cases = [GuessCase(card.target, list(card.hints), []) for card in cards]
        await play("the deck's hints", guesser, cases)
    worked = [seconds for seconds in guesser.seconds if seconds > _NEW_WORK_SECONDS]
    median, slow, slowest = np.percentile(worked, (50, 95, 100)) * 1000
    print(f"CPU for a guess: median {median:.0f} ms, p95 {slow:.0f} ms, most {slowest:.0f} ms")
    if models:
        await crowd(guesser, models, cases[:_TABLES_AT_ONCE])
    print(f"peak memory {peak_megabytes():.0f} MB, of which {before:.0f} MB came before Taboo")


if __name__ == "__main__":
    asyncio.run(main())
