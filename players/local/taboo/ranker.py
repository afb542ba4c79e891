"""The small fitted network that turns a shortlist's measurements into log-odds."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from players.local.table import Floats


class Measurements(NamedTuple):
    """How well each word of a shortlist fits."""

    joint: Floats
    """Words by measurements, against all the clues together."""
    by_clue: Floats
    """Clues by words by measurements, the oldest clue first."""


@dataclass(frozen=True)
class Ranker:
    """A small network that gives each word of a shortlist its log-odds of being the target.

    Each clue is read alone, and then pooled, so an idle remark cannot drown a good clue.
    Each matrix's last row is its bias.
    """

    each: Floats
    hidden: Floats
    output: Floats

    def odds(self, measured: Measurements) -> Floats:
        """Each word's log-odds against the target's being off the shortlist."""
        read = _affine(measured.by_clue, self.each).clip(min=0)
        total = read.sum(axis=0) / np.sqrt(len(read), dtype=np.float32)
        pooled = np.hstack((measured.joint, total, read.max(axis=0)))
        hidden = _affine(pooled, self.hidden).clip(min=0)
        return _affine(np.hstack((pooled, hidden)), self.output)[:, 0]


@cache
def load_ranker(name: str) -> Ranker:
    packed = files(__package__).joinpath("data", "rankers.npz")
    with packed.open("rb") as file, np.load(file) as arrays:
        return Ranker(*(arrays[f"{name}_{part}"] for part in ("each", "hidden", "output")))


def _affine(values: Floats, matrix: Floats) -> Floats:
    return np.asarray(values @ matrix[:-1] + matrix[-1], dtype=np.float32)
