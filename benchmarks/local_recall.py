"""Recall of the shipped listener on clue files, beside a single embedding on the same clues.

    python -m benchmarks.local_recall --models DIR human_clues_*.jsonl

The shipped weights were fitted on the published English files. For those, quote the
cross-validated figures of scripts.local_ai.fit.
"""

import argparse
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.local_data import clue_cases, recall
from players.local.encoder import MODEL, Encoder
from players.local.listener import load_listener


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--language", default="en")
    parser.add_argument("--models", type=Path, required=True, help="where to keep the encoder")
    arguments = parser.parse_args()
    listener = load_listener(arguments.language, arguments.models)
    offline = load_listener(arguments.language)
    encode = cache(Encoder(arguments.models).encode)
    common = np.array([encode(word) for word in listener.table.words[:8000]])

    @cache
    def standardised(word: str) -> np.ndarray:
        """Scores a clue against how near this word is to common words in general."""
        near = common @ encode(word)
        return np.append(encode(word), -near.mean()) / near.std()

    def embedding(clue: str, board: list[str]) -> np.ndarray:
        return np.array([standardised(word) for word in board]) @ np.append(encode(clue), 1)

    guessers = {
        "listener": listener.pull,
        "with no download": offline.pull,
        f"{MODEL}, standardised": embedding,
    }
    for path in arguments.files:
        cases = clue_cases(path, path.stem)
        unknown = sum(listener.lookup.row(case.clue) is None for case in cases)
        print(f"{path.name}: {len(cases)} clues, {unknown} of them outside the table")
        for name, guesser in guessers.items():
            scores = (guesser(case.clue, case.board).tolist() for case in cases)
            print(f"  {recall(cases, scores):.3f} {name}")


if __name__ == "__main__":
    main()
