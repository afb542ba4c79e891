"""Makes a set of clues for a language without human data. A strong model writes them, blind.

    python -m benchmarks.local_clue_set it > boards.txt
    python -m benchmarks.local_clue_set it answers.txt > clues.jsonl

The first prints numbered boards, the team's words before the bar. An answer is a line such as
"7: fiume = ponte, riva". The second turns the answers into input for benchmarks.local_recall.
"""

import argparse
import json
from pathlib import Path
from random import Random

from games.packs import load_pack


def board(language: str, number: int) -> list[str]:
    return Random(f"{language} {number}").sample(load_pack(language).words, 25)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("language")
    parser.add_argument("answers", type=Path, nargs="?")
    parser.add_argument("--boards", type=int, default=100)
    arguments = parser.parse_args()
    if arguments.answers is None:
        for number in range(arguments.boards):
            words = board(arguments.language, number)
            print(f"{number}: {', '.join(words[:9])} | {', '.join(words[9:])}")
        return
    for line in arguments.answers.read_text(encoding="utf-8").lower().splitlines():
        label, _, rest = line.partition(":")
        clue, _, meant = rest.partition("=")
        targets = [word.strip() for word in meant.split(",")]
        words = sorted(board(arguments.language, int(label)))
        if not set(targets) <= set(words):
            parser.error(f"this names a word that is not on its board: {line}")
        case = {"board": words, "clue": clue.strip(), "number": len(targets), "targets": targets}
        print(json.dumps({"ask": "guess", **case}, ensure_ascii=False))


if __name__ == "__main__":
    main()
