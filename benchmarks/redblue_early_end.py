"""How far ending a cracked Red/Blue game early moves its score from that of the full game.

python -m benchmarks.redblue_early_end [--games 100] [--seed 1000]
"""

import argparse
from statistics import fmean

from benchmarks.redblue import play, seated
from benchmarks.redblue_partners import PARTNERS
from games.core import Level
from games.redblue.patterns import Colour
from games.redblue.setup import EarlyEnd, RedBlueOptions
from players.redblue.builtin.strategy import choose


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1000)
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + arguments.games)
    coin = seated(lambda _, rng: rng.choice(list(Colour)))
    pairs = {f"two {level} bots": ([choose, choose], level) for level in Level}
    for name, partner in PARTNERS.items():
        pairs[f"a bot and {name}"] = [choose, seated(partner)], Level.NORMAL
    pairs["two coins"] = [coin, coin], Level.NORMAL

    print(f"{'':40}{'full':>6}{'early':>7}{'rounds':>8}")
    for label, (movers, level) in pairs.items():
        options = RedBlueOptions(level=level)
        full = [play(movers, options, seed) for seed in seeds]
        early = [play(movers, options, seed, EarlyEnd.CRACKED) for seed in seeds]
        scores = (fmean(game.score for game in games) for games in (full, early))
        rounds = fmean(len(game.rounds) for game in early)
        print(f"{label:40}{next(scores):6.2f}{next(scores):7.2f}{rounds:8.1f}")


if __name__ == "__main__":
    main()
