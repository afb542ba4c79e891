"""Fits the guesser's rankers: python -m scripts.local_taboo.fit FILE...

Each FILE has JSON lines of `target`, `clues` and perhaps `reactions`. Only the weights are kept.
It prints each file's cross-validated figures, for which a target's cases are held out together.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from zlib import crc32

import numpy as np

from players.local.language_model import LANGUAGE_MODEL, load_language_model
from players.local.taboo.guesser import rescoring
from players.local.taboo.knowledge import Knowledge, load_knowledge
from players.local.taboo.prediction import Predictor
from players.local.taboo.ranker import Ranker
from scripts.local_ai.store import CACHE
from scripts.local_taboo import examples
from scripts.local_taboo.examples import OWN, Case, Example
from scripts.local_taboo.training import Plan, train

RANKERS = Path(__file__).parents[2] / "players" / "local" / "taboo" / "data" / "rankers.npz"
FOLDS = 4
_HELD_OUT_CLUES = 3000
_MOST_OF_A_SOURCE = 450
_TABLES = Plan(each=24, hidden=32, steps=800)
_MODEL = Plan(each=8, hidden=16, steps=800, dropout=0.03)


def fold_of(case: Case) -> int:
    return crc32(case.target.encode()) % FOLDS


def some(cases: Sequence[Case]) -> list[Case]:
    """Few enough from each source for the slow steps. The same ones are chosen every time."""
    taken: Counter[str] = Counter()
    chosen = []
    for case in sorted(cases, key=lambda case: crc32(" ".join(case.clues).encode())):
        taken[case.source] += 1
        if taken[case.source] <= _MOST_OF_A_SOURCE:
            chosen.append(case)
    return chosen


def measured(knowledge: Knowledge, cases: Sequence[Case]) -> list[Example]:
    return [found for case in cases if (found := examples.example(knowledge, case))]


def fitted(found: Sequence[Example], plan: Plan, without: int | None = None) -> Ranker:
    """A source of cases counts by the square root of its size."""
    kept = [one for one in found if one.case.source == OWN or fold_of(one.case) != without]
    sizes = Counter(one.case.source for one in kept)
    return train(kept, [sizes[one.case.source] ** -0.5 for one in kept], plan)


def rescored(
    knowledge: Knowledge, predictor: Predictor, case: Case, ranker: Ranker
) -> Example | None:
    """A case as the last ranker meets it. `ranker` must not have been fitted on it."""
    shortlister = examples.shortlister_for(knowledge, case)
    if not shortlister.understands:
        return None
    words, both = rescoring(shortlister, ranker, predictor, predictor.predict(case.clues))
    is_right = examples.are_right([predictor.words[word] for word in words], case.target)
    return Example(case, words, both, is_right)


def report(name: str, found: Sequence[Example], by_fold: Sequence[Ranker]) -> None:
    places = defaultdict(list)
    for one in found:
        order = np.argsort(-by_fold[fold_of(one.case)].odds(one.measured))
        hits = np.flatnonzero(one.is_right[order])
        places[one.case.source].append(hits[0] if hits.size else np.inf)
    for source, ranks in places.items():
        if source != OWN:
            first, five = (np.mean(np.array(ranks) < count) for count in (1, 5))
            print(f"{name}, {source} ({len(ranks)}): first {first:.2f}, in five {five:.2f}")


def main() -> None:
    full = load_knowledge("en", CACHE / "models")
    model = load_language_model(LANGUAGE_MODEL.fetch(CACHE / "models"))
    cases = examples.trial_cases()
    paths = [*sorted(examples.TRIALS.glob("*.jsonl")), *map(Path, sys.argv[1:])]
    cases += [case for path in paths for case in examples.cases_in(path)]
    own = list(examples.held_out_cases(full, _HELD_OUT_CLUES))
    no_encoder = load_knowledge("en")
    found = measured(full, cases + own)
    by_fold = [fitted(found, _TABLES, without=fold) for fold in range(FOLDS)]
    report("without the language model", found, by_fold)
    cases = some(cases)
    rankers = {
        "encoder": fitted(found, _TABLES),
        "book": fitted(measured(no_encoder, cases + own[::3]), _TABLES),
    }
    predictor = Predictor(model, full.candidates)
    asked = (rescored(full, predictor, case, by_fold[fold_of(case)]) for case in cases)
    found = list(filter(None, asked))
    report("with it", found, [fitted(found, _MODEL, without=fold) for fold in range(FOLDS)])
    rankers["model"] = fitted(found, _MODEL)
    arrays = {
        f"{name}_{part}": matrix
        for name in rankers
        for part, matrix in asdict(rankers[name]).items()
    }
    np.savez_compressed(RANKERS, **arrays)


if __name__ == "__main__":
    main()
