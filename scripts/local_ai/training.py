"""Fits the listener's weights to what guessers picked and what clue-givers meant."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from benchmarks.local_data import Case
from players.local.listener import Weights
from players.local.table import Floats

WIDTH = 25
_HIDDEN = 8
_DECAY = 0.02
_BEND = 0.006
# Each clue's share of the loss: the small sets count for more, and models for less than people.
_SOURCE_WEIGHT = {"duet": 2.0, "triples": 2.5, "pairs": 0.5, "solo": 0.5}
IN_ORDER = ("duet", "solo")
"""Sources whose guessers picked one word at a time. The others named a set."""


@dataclass(frozen=True)
class _Choices:
    """Single picks: in case `case`, the word `picked` was preferred among the `open` ones."""

    case: Tensor
    picked: Tensor
    open: Tensor
    weight: Tensor


def train(cases: Sequence[Case], measured: Floats) -> Weights:
    """`measured` holds each case's evidence, padded to WIDTH words."""
    torch.manual_seed(0)
    present = torch.tensor([[at < len(case.board) for at in range(WIDTH)] for case in cases])
    raw = torch.from_numpy(measured)
    mean, spread = raw[present].mean(0), raw[present].std(0).clamp(min=0.1)
    inputs = (raw - mean) / spread
    choices = _choices(cases)
    meant = torch.zeros(present.shape)
    for index, case in enumerate(cases):
        meant[index, [case.board.index(word) for word in case.targets or case.picks[0]]] = 1
    case_weight = torch.tensor([_SOURCE_WEIGHT[case.source] for case in cases])[:, None]

    count = inputs.shape[-1]
    direct, bias = torch.zeros(count), torch.tensor(-3.0)
    hidden, hidden_bias = 0.1 * torch.randn(count, _HIDDEN), torch.zeros(_HIDDEN)
    output = 0.1 * torch.randn(_HIDDEN)
    parameters = [p.requires_grad_() for p in (direct, hidden, hidden_bias, output, bias)]
    optimiser = torch.optim.LBFGS(parameters, max_iter=80, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        pull = inputs @ direct + torch.tanh(inputs @ hidden + hidden_bias) @ output + bias
        rivals = (pull.exp()[choices.case] * choices.open).sum(1).log()
        picking = (rivals - pull[choices.case, choices.picked]) @ choices.weight
        # Picks fix only differences within a board; this term makes the pull a log-odds.
        meaning = torch.nn.functional.binary_cross_entropy_with_logits(
            pull, meant, weight=present * case_weight, reduction="sum"
        )
        size = _DECAY * direct.square().sum() + _BEND * (hidden.square().sum() + output @ output)
        total = (picking + 0.25 * meaning) / choices.weight.sum() + size
        total.backward()
        return total

    optimiser.step(loss)
    with torch.no_grad():  # Fold the standardising into the weights.
        shift = mean / spread
        folded = direct / spread, hidden / spread[:, None], hidden_bias - shift @ hidden, output
        return Weights(
            *(np.array(p.tolist(), np.float32) for p in (*folded, bias - shift @ direct))
        )


def _choices(cases: Sequence[Case]) -> _Choices:
    found = []
    for index, case in enumerate(cases):
        weight = _SOURCE_WEIGHT[case.source]
        steps = [(word, set(case.targets) - {word}, weight) for word in case.targets]
        for picks in case.picks:
            share = weight / len(case.picks)
            for at, word in enumerate(picks):
                gone = set(picks[:at]) if case.source in IN_ORDER else set(picks) - {word}
                steps.append((word, gone, share))
        for word, gone, share in steps:
            if word in case.board and word not in gone:
                still_open = [other not in gone for other in case.board]
                padded = still_open + [False] * (WIDTH - len(still_open))
                found.append((index, case.board.index(word), padded, share))
    return _Choices(*(torch.tensor(column) for column in zip(*found, strict=True)))
