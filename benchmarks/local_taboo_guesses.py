"""How often, how truly and how fast the built-in guesser finds the target.

    OPENBLAS_NUM_THREADS=1 python -m benchmarks.local_taboo_guesses [FILE] [--models DIR]

FILE has `taboo-guess` questions with a `target`, such as human_descriptions.jsonl. Without it,
the clues are the hints of a built-in deck, which the guesser is neither built nor fitted on.
"""

import argparse
import resource
import time
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.local_data import read_lines
from games.taboo.cards import load_deck
from games.taboo.judge import judge
from players.local.listener import load_listener
from players.local.taboo import TabooSense

Case = tuple[str, list[str]]


def measure(name: str, sense: TabooSense, cases: list[Case], language: str) -> None:
    ranks, chances, seconds = [], [], []
    for target, clues in cases:
        began = time.process_time()
        ranked = sense.guesses(clues)
        seconds.append(time.process_time() - began)
        hits = (at for at, (word, _) in enumerate(ranked) if judge(word, target, language).correct)
        ranks.append(next(hits, len(ranked)))
        chances.append(ranked[0][1])
    first, five, ten = (np.mean(np.array(ranks) < count) for count in (1, 5, 10))
    median, slow = np.percentile(seconds, (50, 95)) * 1000
    print(
        f"{name} ({len(cases)}): first {first:.2f} (it expected {np.mean(chances):.2f}),"
        f" in five {five:.2f}, in ten {ten:.2f}; {median:.0f} ms, 95% under {slow:.0f} ms"
    )


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("file", type=Path, nargs="?")
    parser.add_argument(
        "--models", type=Path, help="the encoder's folder; without it, none is used"
    )
    parser.add_argument("--language", default="en")
    parser.add_argument("--cards", type=int, default=150)
    arguments = parser.parse_args()
    language = arguments.language
    load_listener(language, arguments.models)
    before, began = peak_megabytes(), time.process_time()
    sense = TabooSense(arguments.models, language)
    sense.guesses(["pizza"])
    print(f"ready {time.process_time() - began:.2f} s after the association table")
    if arguments.file:
        cases = [(line["target"], line["clues"]) for line in read_lines(arguments.file)]
        measure(arguments.file.name, sense, cases, language)
    else:
        cards = Random(0).sample(load_deck(language), arguments.cards)
        for count in (1, 2, 3):
            cases = [(card.target, list(card.hints[:count])) for card in cards]
            measure(f"after hint {count}", sense, cases, language)
    print(f"peak memory {peak_megabytes():.0f} MB, of which {before:.0f} MB came before Taboo")


if __name__ == "__main__":
    main()
