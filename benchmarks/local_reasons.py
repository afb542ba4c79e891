"""How many of the built-in AI's first picks come with a reason, and a sample for a judge.

    python -m benchmarks.local_reasons human_clues_*.jsonl [--sample 100 --seed 1] > sample.txt

The counts go to standard error. A judge marks each line of the sample as true and apt, or not.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path
from random import Random

from benchmarks.local_data import clue_cases
from players.codenames.builtin.phrases import link_text
from players.local.listener import load_listener


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--language", default="en")
    parser.add_argument("--sample", type=int, default=0)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    listener = load_listener(arguments.language)
    lines = []
    for path in arguments.files:
        cases, kinds = clue_cases(path, path.stem), Counter[str]()
        for case in cases:
            pick = case.board[listener.pull(case.clue, case.board).argmax()]
            reason = listener.reason(case.clue, pick)
            if reason and (text := link_text(reason, case.clue, pick, arguments.language)):
                kinds[reason.kind.value] += 1
                lines.append(f"{case.clue.upper()} | {pick.upper()} | {text}")
        share = kinds.total() / len(cases)
        print(f"{path.name}: {share:.1%} of {len(cases)}, {dict(kinds)}", file=sys.stderr)
    distinct = sorted(set(lines))
    for line in Random(arguments.seed).sample(distinct, min(arguments.sample, len(distinct))):
        print(line)


if __name__ == "__main__":
    main()
