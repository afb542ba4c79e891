"""The clue referee's speed and accuracy. Run: python -m benchmarks.referee [--clues FILE ...]"""

import argparse
import json
import random
import resource
import time
from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

from games.codenames.referee import Verdict, clash, judge_clue
from games.packs import PACK_TITLES, load_pack
from games.wordforms import preload


def labelled_cases(path: Path) -> Iterator[tuple[str, list[str], str, str]]:
    """The language, accepted verdicts, board word and clue of each case in a table."""
    for line in path.read_text("utf-8").splitlines():
        if not line.startswith("#"):
            language, verdicts, word, clues = line.split(" | ")
            for clue in clues.split(", "):
                yield language, verdicts.split(), word, clue


def played_clues(path: Path) -> Iterator[tuple[str, list[str]]]:
    """Each clue with its uncovered words, from JSON lines of single clues or of whole games."""
    for record in map(json.loads, path.read_text("utf-8").splitlines()):
        if "turns" not in record:
            yield record["clue"], record["board"]
            continue
        board = [*record["own"], *record["opponent"], *record["neutral"], *record["assassin"]]
        for turn in record["turns"]:
            yield turn["clue"], board
            board = [word for word in board if word not in turn["guesses"]]


def measure_speed(language: str) -> None:
    pack = list(load_pack(language).words)
    random.Random(0).shuffle(pack)
    board, dealt, clues = pack[:25], pack[25:54], pack[54:]
    memory, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
    preload(language)
    grown = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - memory) / 1024
    print(f"preload: {time.process_time() - start:.2f} s, {grown:.0f} MB at its peak")
    for label in ("new clue", "repeated clue"):
        start = time.process_time()
        for clue in clues:
            judge_clue(clue, board, language)
        print(f"{label}, 25 words: {(time.process_time() - start) / len(clues) * 1e3:.3f} ms")
    start = time.process_time()
    checks = [clash(first, second, language) for first, second in combinations(dealt, 2)]
    print(f"{len(checks)} clash checks: {(time.process_time() - start) * 1e3:.1f} ms")


def measure_accuracy(path: Path) -> None:
    cases, wrong = list(labelled_cases(path)), 0
    for language, verdicts, word, clue in cases:
        verdict = judge_clue(clue, [word], language).verdict
        if verdict not in verdicts:
            wrong += 1
            print(f"  {language} {word}: {clue} is {verdict}, labelled {' or '.join(verdicts)}")
    print(f"{path.name}: {len(cases) - wrong} of {len(cases)} as labelled")


def count_rulings(path: Path) -> None:
    counts: Counter[str] = Counter()
    for clue, board in played_clues(path):
        ruling = judge_clue(clue, board, "en")
        counts[ruling.verdict.value] += 1
        if ruling.verdict is not Verdict.LEGAL:
            print(f"  {clue}: {ruling.verdict}. {ruling.reason}")
    print(f"{path.name}: {dict(counts)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", choices=PACK_TITLES, default="en", help="the one to time")
    parser.add_argument("--cases", type=Path, nargs="*", default=[], help="labelled tables")
    parser.add_argument("--clues", type=Path, nargs="*", default=[], help="clues from real games")
    options = parser.parse_args()
    measure_speed(options.language)
    for path in options.cases:
        measure_accuracy(path)
    for path in options.clues:
        count_rulings(path)


if __name__ == "__main__":
    main()
