"""Fits the weights that tell reactions from clues: python -m scripts.local_taboo.fit_reactions"""

import json
from collections import Counter
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from games.taboo.reactions import signs
from players.local.clue_book import BLANK, load_clue_book

TRIALS = Path(__file__).with_name("trials")
WEIGHTS = Path(__file__).parents[2] / "games" / "taboo" / "reaction_weights_en.json"
_BOOK_WEIGHT = 0.06
"""The book's clues are many, and less like talk at a table than the casual ones."""
_LEAD_INS = ("it's", "is", "um", "it is", "no", "ok it's", "they're", "oh", "it's really")
_DECAY = 0.3
_LEAST_KEPT = 0.1

Labelled = tuple[str, bool, float]
"""A remark, whether it is a reaction, and how much it counts."""


def casual_remarks() -> list[Labelled]:
    """Those of every other card, so that the rankers are fitted on unfamiliar reactions too."""
    paths = sorted(TRIALS.glob("casual_*_en.jsonl"))
    cards = [json.loads(line) for path in paths for line in path.read_text("utf-8").splitlines()]
    kinds = {"clues": False, "reactions": True}
    return [(text, kinds[kind], 1) for card in cards[::2] for kind in kinds for text in card[kind]]


def written_remarks() -> list[Labelled]:
    book = load_clue_book("en")
    clues = [clue for entry in book.entries for clue in book.clues(entry) if BLANK not in clue]
    brief = [clue for clue in clues if clue.count(" ") <= 1]
    clues += [f"{lead} {clue}" for clue, lead in zip(brief, cycle(_LEAD_INS))]
    reactions = (TRIALS / "reactions_en.txt").read_text("utf-8").splitlines()
    return [
        *((text, True, 1.0) for text in reactions),
        *((clue, False, _BOOK_WEIGHT) for clue in clues),
    ]


def fit_twice(remarks: Sequence[Labelled]) -> dict[str, float]:
    """The second time, quotations and other clues that looked like reactions count in full."""
    first = fit(remarks)

    def is_mistaken(text: str) -> bool:
        return text.count(" ") >= 2 and sum(first.get(sign, 0) for sign in signs(text, "en")) > 0

    return fit([(text, label, 1 if is_mistaken(text) else n) for text, label, n in remarks])


def fit(remarks: Sequence[Labelled]) -> dict[str, float]:
    """Logistic regression on the signs that are common enough."""
    found = [signs(text, "en") for text, _, _ in remarks]
    labels, counts = np.array([remark[1:] for remark in remarks], dtype=float).T
    mass: Counter[str] = Counter()
    for own, count in zip(found, counts, strict=True):
        mass.update(dict.fromkeys(own, count))
    columns = {sign: at for at, sign in enumerate(sorted(s for s in mass if mass[s] >= 0.5))}
    cells = [(row, columns[s]) for row, own in enumerate(found) for s in own if s in columns]
    table = sparse.csr_array((np.ones(len(cells)), np.array(cells).T), (len(found), len(columns)))

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = table @ weights
        surprise = counts @ (np.logaddexp(0, odds) - labels * odds)
        slope = table.T @ (counts * (special.expit(odds) - labels))
        return surprise + _DECAY * weights @ weights / 2, slope + _DECAY * weights

    best = optimize.minimize(loss, np.zeros(len(columns)), jac=True, method="L-BFGS-B").x
    return {
        sign: round(best[at], 1) for sign, at in columns.items() if abs(best[at]) >= _LEAST_KEPT
    }


def main() -> None:
    weights = fit_twice(written_remarks() + casual_remarks())
    WEIGHTS.write_text(json.dumps(weights, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
