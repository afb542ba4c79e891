"""Fits players/local/data/weights.json and cross-validates it: python -m scripts.local_ai.fit"""

import argparse
import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
from scipy.special import softmax

from benchmarks.local_data import HUMAN_SETS, Case, human_cases, recall, solo_cases
from players.local.encoder import Encoder
from players.local.evidence import evidence
from players.local.listener import Listener
from players.local.lookup import Lookup
from players.local.table import Floats, WordTable
from scripts.local_ai import english
from scripts.local_ai.build import DATA
from scripts.local_ai.packing import pack
from scripts.local_ai.store import CACHE
from scripts.local_ai.training import IN_ORDER, WIDTH, train

_FOLDS = 5


def measure(table: WordTable, cases: Sequence[Case], encoder: Encoder) -> Floats:
    """Each case's evidence, padded. A phrase or unknown word gets the mean of its rows'."""
    lookup = Lookup(table, "en", encoder)
    measured = []
    for case in cases:
        clue, *board = (lookup.blend(word) for word in (case.clue, *case.board))
        rows = [row for blend in board for row in blend]
        shares = np.array(
            [[blend.get(row, 0) / rows.count(row) for row in rows] for blend in board]
        )
        by_row = evidence(table, np.array(list(clue)), np.array(rows))
        mean = np.einsum("c,wr,crf->wf", list(clue.values()), shares, by_row, optimize=True)
        measured.append(np.pad(mean, ((0, WIDTH - len(board)), (0, 0))))
    return np.array(measured, dtype=np.float32)


def cross_validate(table: WordTable, cases: list[Case], measured: Floats, encoder: Encoder) -> None:
    """Score each case by weights that were fitted without its game, and print the results."""
    fold = np.array([case.group % _FOLDS for case in cases])
    listeners = []
    for held in range(_FOLDS):
        rest = np.flatnonzero(fold != held)
        weights = train([cases[index] for index in rest], measured[rest])
        listeners.append(Listener(table, weights, "en", encoder))
    stated, happened = [], []
    for source in HUMAN_SETS:
        chosen = [case for case in cases if case.source == source]
        pulls = [listeners[case.group % _FOLDS].pull(case.clue, case.board) for case in chosen]
        print(f"{source}: recall {recall(chosen, [pull.tolist() for pull in pulls]):.3f}")
        for case, pull in zip(chosen, pulls, strict=True):
            if source in IN_ORDER and (firsts := [picks[0] for picks in case.picks if picks]):
                stated += softmax(pull).tolist()
                happened += [firsts.count(word) / len(firsts) for word in case.board]
    band = np.digitize(stated, [0.02, 0.1, 0.3, 0.5, 0.7, 0.9])
    said, seen = (np.bincount(band, shares) / np.bincount(band) for shares in (stated, happened))
    print(
        f"first picks, stated chance: {said.round(3)}\nfirst picks, people's share: {seen.round(3)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of human_clues_*.jsonl")
    parser.add_argument(
        "--unlisted",
        action="store_true",
        help="only measure, on a table built without the lists of any board word or clue",
    )
    arguments = parser.parse_args()
    people = human_cases(arguments.data)
    cases = people + solo_cases(arguments.data / "llm_solo_games.jsonl")
    if arguments.unlisted:
        words = frozenset(word for case in people for word in (case.clue, *case.board))
        table = WordTable.unpack(pack(english.blend(english.gather(), unlisted=words)))
    else:
        table = WordTable.load("en")
    encoder = Encoder(CACHE / "models")
    measured = measure(table, cases, encoder)
    cross_validate(table, cases, measured, encoder)
    if not arguments.unlisted:
        weights = asdict(train(cases, measured))
        numbers = {name: value.astype(float).round(4).tolist() for name, value in weights.items()}
        (DATA / "weights.json").write_text(json.dumps(numbers) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
