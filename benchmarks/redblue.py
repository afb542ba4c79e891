"""Red/Blue: the scorer against published games, and the built-in AI against every partner.

python -m benchmarks.redblue [redblue_games.jsonl] [--games 100] [--seed 1000] [--level normal]
"""

import argparse
import json
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean, quantiles, stdev

from benchmarks.redblue_partners import PARTNERS, Partner, Seen
from games.core import Level
from games.redblue.patterns import CLASSIC, PATTERNS, Colour, read_pairs
from games.redblue.rules import REDBLUE, Choose
from games.redblue.setup import SEATS, EarlyEnd, RedBlueOptions, deal
from games.redblue.view import RedBlueView
from games.seats import Bot
from players.redblue.builtin.strategy import choose

Mover = Callable[[RedBlueView], Choose]
SEATING = {seat: Bot(name=name) for seat, name in zip(SEATS, ("Hoot", "Pip"), strict=True)}


def play(
    movers: Sequence[Mover],
    options: RedBlueOptions,
    seed: int,
    early_end: EarlyEnd = EarlyEnd.NEVER,
) -> RedBlueView:
    """One game through the real rules, in which each mover sees only its own view."""
    state = REDBLUE.begin(deal(options, Random(seed), early_end), options, SEATING)
    while not state.outcome:
        for seat, mover in zip(SEATS, movers, strict=True):
            state, _ = REDBLUE.apply(state, seat, mover(REDBLUE.view(state, seat)))
    return REDBLUE.view(state, None)


def seated(partner: Partner) -> Mover:
    def move(view: RedBlueView) -> Choose:
        assert view.seat is not None
        me, rng = view.seat.number, Random(f"{view.seed} {len(view.rounds)}")
        past = [Seen(pair[me], pair[1 - me], answer) for pair, answer in view.rounds]
        return Choose(colour=partner(past, rng) if past else rng.choice(list(Colour)))

    return move


def shares(partner: Mover, options: RedBlueOptions, seeds: range) -> list[float]:
    """The percentage of the possible points in each game, with the AI in each seat by turns."""
    games = (play([choose, partner][:: 1 if seed % 2 else -1], options, seed) for seed in seeds)
    return [100 * game.score / game.best for game in games]


def check_scorer(path: Path) -> bool:
    games = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    agreed = sum(
        CLASSIC.score(read_pairs(game["first"], game["second"])) == game["score"] for game in games
    )
    print(f"The scorer reproduces {agreed} of {len(games)} published scores.")
    return agreed == len(games)


def report(label: str, found: Sequence[float]) -> float:
    print(f"  {label:34}{fmean(found):5.1f}% ± {1.96 * stdev(found) / len(found) ** 0.5:.1f}")
    return fmean(found)


def time_moves(options: RedBlueOptions, seeds: range) -> None:
    took = []

    def timed(view: RedBlueView) -> Choose:
        began = time.thread_time()
        choice = choose(view)
        took.append(1000 * (time.thread_time() - began))
        return choice

    shares(timed, options, seeds)
    cuts = quantiles(took, n=100)
    print(f"A move takes {cuts[49]:.1f} ms of CPU at the median, and {cuts[98]:.1f} ms at p99.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("published", type=Path, nargs="?")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1000, help="the first; tuning used 0 to 99")
    parser.add_argument("--level", type=Level, default=Level.NORMAL)
    arguments = parser.parse_args()
    agrees = arguments.published is None or check_scorer(arguments.published)
    seeds = range(arguments.seed, arguments.seed + arguments.games)
    options = partial(RedBlueOptions, level=arguments.level)

    print("Classic, the built-in AI with")
    classic = options(pattern="classic")
    report("itself", shares(choose, classic, seeds))
    means = [
        report(name, shares(seated(rival), classic, seeds)) for name, rival in PARTNERS.items()
    ]
    print(f"  {'mean over the unlike partners':34}{fmean(means):5.1f}%")

    print("The whole family, two built-in players")
    means = [report(name, shares(choose, options(pattern=name), seeds)) for name in PATTERNS]
    print(f"  {'mean over the patterns':34}{fmean(means):5.1f}%")

    print("A secret pattern, the built-in AI with")
    for name, rival in PARTNERS.items():
        report(name, shares(seated(rival), options(), seeds))
    time_moves(options(), seeds)
    sys.exit(not agrees)


if __name__ == "__main__":
    main()
