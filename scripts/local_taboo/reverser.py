"""Trains the small network that takes a definition's encoding to the word defined."""

from typing import Any

import numpy as np
import torch
from torch.nn import Dropout, Linear, Sequential, functional

from players.local.listener import load_listener
from players.local.table import Floats, Rows, unit
from scripts.local_ai.embeddings import MPNET, T5, encoded, static
from scripts.local_ai.spaces import principal

_WIDTH = 128
_HIDDEN = 384
_STEPS = 1000
_GAIN = 8


def train(words: list[str], definitions: Floats, owners: Rows, chances: Floats) -> dict[str, Any]:
    """`definitions` are encoded; `owners` are their words, and `chances` how often each is drawn.

    A word's vector is a projection of what larger models make of it, so no definition is learnt
    by heart, and a word that has none is served as well.
    """
    torch.manual_seed(0)
    known, centre = torch.from_numpy(_features(words)), definitions.mean(axis=0)
    inputs = torch.from_numpy(_GAIN * (definitions - centre))
    width = inputs.shape[1]
    direct, hidden = Linear(width, _WIDTH), Linear(width, _HIDDEN)
    output, project = Linear(_HIDDEN, _WIDTH, bias=False), Linear(known.shape[1], _WIDTH)
    optimiser = torch.optim.AdamW(
        Sequential(direct, hidden, output, project).parameters(), weight_decay=0.05
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, _STEPS, pct_start=0.1)
    for _ in range(_STEPS):
        drawn = torch.multinomial(torch.from_numpy(chances), 1024, replacement=True)
        rivals, answers = torch.from_numpy(owners)[drawn].unique(return_inverse=True)
        with torch.autocast("cpu", torch.bfloat16):
            noisy = Dropout(0.15)(inputs[drawn])
            asked = direct(noisy) + output(Dropout(0.2)(hidden(noisy).relu()))
            offered = project(Dropout(0.1)(known[rivals]))
            cosines = functional.normalize(asked) @ functional.normalize(offered).T
        optimiser.zero_grad()
        functional.cross_entropy(18 * cosines.float(), answers).backward()
        optimiser.step()
        schedule.step()

    def affine(layer: Linear) -> Floats:
        matrix = _GAIN * layer.weight.detach().numpy().T
        return np.vstack((matrix, layer.bias.detach().numpy() - centre @ matrix))

    return {
        "answers": unit(project(known).detach().numpy()),
        "direct": affine(direct).astype(np.float16),
        "hidden": affine(hidden).astype(np.float16),
        "output": output.weight.detach().numpy().T.astype(np.float16),
    }


def _features(words: list[str]) -> Floats:
    listener = load_listener("en")
    rows = np.array(
        [listener.lookup.row(w) or listener.lookup.row(w.split()[-1]) or 0 for w in words]
    )
    pretrained = (encoded(T5, words), encoded(MPNET, words), static(words))
    own = (space.units(rows) for space in listener.table.spaces)
    return np.hstack([*(principal(vectors, 256) for vectors in pretrained), *own])
