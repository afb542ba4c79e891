"""Trains a `Ranker`: a softmax over each shortlist and "some other word"."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import Linear, functional
from torch.nn.utils.rnn import pad_sequence

from players.local.table import Floats
from players.local.taboo.ranker import Ranker
from scripts.local_taboo.examples import Example

_BATCH = 24


class Plan(NamedTuple):
    """The widths of a ranker's two layers, and how it is trained."""

    each: int
    hidden: int
    steps: int
    decay: float = 0.1
    dropout: float = 0.1


def train(examples: Sequence[Example], weights: Sequence[float], plan: Plan) -> Ranker:
    """Each example is drawn in proportion to its weight."""
    torch.manual_seed(0)
    sample = [case.measured for case in examples[:: len(examples) // 500 + 1]]
    joint_mean, joint_spread = _moments([measured.joint for measured in sample])
    clue_mean, clue_spread = _moments([measured.by_clue[0] for measured in sample])
    width = len(joint_mean) + 2 * plan.each
    each, hidden = Linear(len(clue_mean), plan.each), Linear(width, plan.hidden)
    output = Linear(width + plan.hidden, 1)
    torch.nn.init.zeros_(output.weight)
    torch.nn.init.constant_(output.bias, -4)
    matrices = [layer.weight for layer in (each, hidden, output)]
    biases = [layer.bias for layer in (each, hidden, output)]
    optimiser = torch.optim.AdamW(
        [{"params": matrices, "weight_decay": plan.decay}, {"params": biases, "weight_decay": 0}]
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 1e-2, plan.steps, pct_start=0.1)
    chances = np.array(weights) / sum(weights)
    for drawn in np.random.default_rng(0).choice(len(examples), (plan.steps, _BATCH), p=chances):
        batch = [examples[number] for number in drawn]
        loss = torch.zeros(())
        for count in {len(case.measured.by_clue) for case in batch}:
            group = [case for case in batch if len(case.measured.by_clue) == count]
            joint = np.vstack([case.measured.joint for case in group])
            by_clue = np.concatenate([case.measured.by_clue for case in group], axis=1)
            read = each(torch.from_numpy((by_clue - clue_mean) / clue_spread)).relu()
            scaled = torch.from_numpy((joint - joint_mean) / joint_spread)
            pooled = torch.hstack((scaled, read.sum(dim=0) / count**0.5, read.amax(dim=0)))
            # The same units drop out for every word, which is far quicker than one by one.
            kept = functional.dropout(torch.ones(width + plan.hidden), plan.dropout)
            inner = hidden(pooled * kept[:width]).relu() * kept[width:]
            loss = loss + _surprise(output(torch.hstack((pooled, inner)))[:, 0], group)
        optimiser.zero_grad()
        (loss / _BATCH).backward()
        optimiser.step()
        schedule.step()
    joint_scale = joint_mean, joint_spread
    return Ranker(
        _matrix(each, clue_mean, clue_spread),
        _matrix(hidden, *joint_scale),
        _matrix(output, *joint_scale),
    )


def _surprise(odds: torch.Tensor, group: Sequence[Example]) -> torch.Tensor:
    lists = odds.split([len(case.words) for case in group])
    padded = functional.pad(pad_sequence(list(lists), True, -1e4), (1, 0))
    marks = [np.append(not case.is_right.any(), case.is_right) for case in group]
    is_right = pad_sequence([*map(torch.from_numpy, marks)], batch_first=True)
    return (padded.logsumexp(1) - padded.masked_fill(~is_right, -1e4).logsumexp(1)).sum()


def _moments(blocks: list[Floats]) -> tuple[Floats, Floats]:
    values = np.vstack(blocks)
    return values.mean(axis=0), values.std(axis=0) + np.float32(0.02)


def _matrix(layer: Linear, mean: Floats, spread: Floats) -> Floats:
    """A layer for raw measurements, of which it was trained on the first few standardised."""
    matrix = layer.weight.detach().numpy().T.copy()
    matrix[: len(mean)] /= spread[:, None]
    return np.vstack((matrix, layer.bias.detach().numpy() - mean @ matrix[: len(mean)]))
