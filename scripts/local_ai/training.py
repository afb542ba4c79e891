"""Fits the listener's weights to what guessers picked and what clue-givers meant."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.local_data import Case
from players.local.listener import Weights
from players.local.table import Floats, Rows

_STEPS = 80
_MEANING = 0.25
_HIDDEN = 8
_DECAY = 0.02
_BEND = 0.006
# Each clue's share of the loss: the small sets count for more, and models for less than people.
_SOURCE_WEIGHT = {
    "duet": 2.0,
    "triples": 2.5,
    "pairs": 0.5,
    "solo": 0.5,
    "names": 0.8,
    "blind": 1.5,
}
IN_ORDER = ("duet", "solo", "blind")
"""Sources whose guessers picked one word at a time. The others named a set."""


@dataclass(frozen=True)
class _Choices:
    """Single picks, each of one word among those of its board that were still open."""

    picked: Rows
    """An index among the words of all the boards, end to end."""
    open: sparse.csr_array
    """Picks by those words."""
    weight: Floats


def train(cases: Sequence[Case], measured: Sequence[Floats]) -> Weights:
    """`measured` holds each case's evidence, as words by measurements."""
    raw = np.concatenate(measured)
    mean, spread = raw.mean(axis=0), raw.std(axis=0).clip(min=0.1)
    inputs = (raw - mean) / spread
    choices = _choices(cases)
    meant = np.array([w in (c.targets or c.picks[0]) for c in cases for w in c.board], np.float32)
    meaning_weight = _MEANING * np.array(
        [_SOURCE_WEIGHT[case.source] for case in cases for _ in case.board], np.float32
    )
    picked = np.bincount(choices.picked, choices.weight, len(inputs))
    total, count = choices.weight.sum(), inputs.shape[1]

    def loss(numbers: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        """The loss and its gradient."""
        weights = _unpack(numbers, count)
        hidden = np.tanh(inputs @ weights.hidden + weights.hidden_bias)
        pull = (inputs @ weights.direct + hidden @ weights.output + weights.bias).astype(float)
        odds = np.exp(pull)
        rivals = choices.open @ odds
        picking = np.log(rivals) @ choices.weight - pull @ picked
        # Picks fix only differences within a board; this term makes the pull a log-odds.
        meaning = (np.log1p(odds) - meant * pull) @ meaning_weight
        slope = odds * ((choices.weight / rivals) @ choices.open) - picked
        slope = ((slope + (expit(pull) - meant) * meaning_weight) / total).astype(np.float32)
        inner = (1 - hidden * hidden) * weights.output * slope[:, None]
        parts = slope @ inputs, inputs.T @ inner, inner.sum(axis=0), slope @ hidden, slope.sum()
        gradient = np.concatenate([np.ravel(part) for part in parts]) + 2 * decay * numbers
        return (picking + meaning) / total + decay @ numbers**2, gradient

    sizes = [count, count * _HIDDEN, _HIDDEN, _HIDDEN, 1]
    decay = np.repeat([_DECAY, _BEND, 0, _BEND, 0], sizes)
    start = np.repeat([0, 0.1, 0, 0.1, 0], sizes) * np.random.default_rng(0).normal(size=len(decay))
    start[-1] = -3
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS})
    fitted, shift = _unpack(best.x, count), mean / spread
    return Weights(  # The standardising is folded into the weights.
        fitted.direct / spread,
        fitted.hidden / spread[:, None],
        fitted.hidden_bias - shift @ fitted.hidden,
        fitted.output,
        fitted.bias - shift @ fitted.direct,
    )


def _unpack(numbers: NDArray[np.float64], count: int) -> Weights:
    cuts = np.cumsum([count, count * _HIDDEN, _HIDDEN, _HIDDEN])
    direct, hidden, hidden_bias, output, bias = np.split(numbers.astype(np.float32), cuts)
    return Weights(direct, hidden.reshape(count, _HIDDEN), hidden_bias, output, bias.squeeze())


def _choices(cases: Sequence[Case]) -> _Choices:
    picked, shares, starts, first = [], [], [0], 0
    still_open: list[int] = []
    for case in cases:
        weight = _SOURCE_WEIGHT[case.source]
        steps = [(word, set(case.targets) - {word}, weight) for word in case.targets]
        for picks in case.picks:
            share = weight / len(case.picks)
            for at, word in enumerate(picks):
                gone = set(picks[:at]) if case.source in IN_ORDER else set(picks) - {word}
                steps.append((word, gone, share))
        for word, gone, share in steps:
            if word in case.board and word not in gone:
                picked.append(first + case.board.index(word))
                shares.append(share)
                still_open += [at for at, w in enumerate(case.board, first) if w not in gone]
                starts.append(len(still_open))
        first += len(case.board)
    matrix = sparse.csr_array((np.ones(len(still_open)), still_open, starts), (len(picked), first))
    return _Choices(np.array(picked), matrix, np.array(shares, np.float32))
