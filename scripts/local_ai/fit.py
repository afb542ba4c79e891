"""Fits the listener's weights and cross-validates them: python -m scripts.local_ai.fit DATA"""

import argparse
import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
from scipy.special import softmax

from benchmarks.local_data import (
    HUMAN_SETS,
    Case,
    blind_cases,
    human_cases,
    name_cases,
    recall,
    solo_cases,
)
from players.local.evidence import evidence
from players.local.listener import Listener, Weights, load_listener, mean_evidence, shared_encoder
from players.local.lookup import rows_of
from players.local.table import Floats
from scripts.local_ai.mentions import DATA
from scripts.local_ai.store import CACHE
from scripts.local_ai.training import IN_ORDER, train

_FOLDS = 5


def table_evidence(listener: Listener, case: Case) -> Floats:
    """Words by measurements. A phrase or unknown word gets the mean of its rows'."""
    clue, *board = (listener.lookup.blend(word) for word in (case.clue, *case.board))
    by_row = evidence(listener.table, rows_of([clue]), rows_of(board))
    return np.array(mean_evidence(by_row, [clue], board)[0])


def noted_evidence(listener: Listener, case: Case) -> Floats:
    """The same, with this listener's pull by the table and what the notes add."""
    clue, *board = (listener.reader.read(word).subjects for word in (case.clue, *case.board))
    by_subject = listener.all_evidence(rows_of([clue]), rows_of(board))
    return np.array(mean_evidence(by_subject, [clue], board)[0])


def report(cases: Sequence[Case], pulls: Sequence[Floats]) -> None:
    for source in (*HUMAN_SETS, "names"):
        chosen = [at for at, case in enumerate(cases) if case.source == source]
        score = recall([cases[at] for at in chosen], (pulls[at].tolist() for at in chosen))
        print(f"{source}: recall {score:.3f}")
    stated, happened = [], []
    for case, pull in zip(cases, pulls, strict=True):
        firsts = [picks[0] for picks in case.picks if picks]
        if case.source in HUMAN_SETS and case.source in IN_ORDER and firsts:
            stated += softmax(pull).tolist()
            happened += [firsts.count(word) / len(firsts) for word in case.board]
    band = np.digitize(stated, [0.02, 0.1, 0.3, 0.5, 0.7, 0.9])
    said, seen = (np.bincount(band, shares) / np.bincount(band) for shares in (stated, happened))
    print(
        f"first picks, stated chance: {said.round(3)}\nfirst picks, people's share: {seen.round(3)}"
    )


def cross_validate(shipped: Listener, cases: Sequence[Case]) -> list[Floats]:
    """Each case's pulls, by weights that were fitted without its game."""
    pulls = {}
    for held in range(_FOLDS):
        rest = [case for case in cases if case.group % _FOLDS != held]
        listener = refitted(shipped, fit_table(shipped, rest), rest)[0]
        for at, case in enumerate(cases):
            if case.group % _FOLDS == held:
                pulls[at] = listener.pull(case.clue, case.board)
    return [pulls[at] for at in range(len(cases))]


def fit_table(listener: Listener, cases: Sequence[Case]) -> Weights:
    # Our own sets are for the notes alone.
    cases = [case for case in cases if case.source in (*HUMAN_SETS, "solo")]
    return train(cases, [table_evidence(listener, case) for case in cases])


def refitted(
    shipped: Listener, weights: Weights, cases: Sequence[Case]
) -> tuple[Listener, Weights]:
    """A listener with these weights for the table, and its newly fitted weights for the notes."""
    table, encoder = shipped.table, shared_encoder(CACHE / "models")
    unfitted = Listener(table, weights, "en", encoder, Weights.load("note_weights"))
    known = [case for case in cases if shipped.reader.knows(case.clue)]
    noted = train(known, [noted_evidence(unfitted, case) for case in known])
    return Listener(table, weights, "en", encoder, noted), noted


def save(weights: Weights, name: str) -> None:
    numbers = {key: value.astype(float).round(4).tolist() for key, value in asdict(weights).items()}
    (DATA / f"{name}.json").write_text(json.dumps(numbers) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of human_clues_*.jsonl")
    parser.add_argument(
        "--table",
        action="store_true",
        help="also refit the table's own weights, which Taboo's rankers were fitted to",
    )
    arguments = parser.parse_args()
    solo = solo_cases(arguments.data / "llm_solo_games.jsonl")
    cases = human_cases(arguments.data) + solo + name_cases() + blind_cases()
    shipped = load_listener("en", CACHE / "models")
    report(cases, cross_validate(shipped, cases))
    weights = fit_table(shipped, cases) if arguments.table else Weights.load()
    save(weights, "weights")
    save(refitted(shipped, weights, cases)[1], "note_weights")


if __name__ == "__main__":
    main()
