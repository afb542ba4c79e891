"""Fits the guesser's weights: python -m scripts.local_taboo.fit

It learns from model-written clues alone, so people's descriptions stay a fair test.
"""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from games.wordforms import Kinship
from players.local.table import Floats
from players.local.taboo.guesser import Blend, kinship
from players.local.taboo.knowledge import Knowledge, load_knowledge
from players.local.taboo.measures import Hearing
from players.local.taboo.reading import content_words
from scripts.local_ai.store import CACHE
from scripts.local_taboo.build import DATA
from scripts.local_taboo.senses import descriptions

_DECAY = 3e-3
_DESCRIPTIONS = 700


@dataclass(frozen=True)
class Trial:
    target: str
    clues: list[str]
    weight: float
    hides_written: bool = False
    """The clue is one of the glossary's own descriptions, so the guesser must not see those."""


@dataclass(frozen=True)
class Example:
    measured: Floats
    answer: int
    """The target's place in the shortlist, or -1 if it was left off."""
    trial: Trial


def trials() -> list[Trial]:
    """Clues as they are given at a table, and plain descriptions."""
    rng = Random(0)
    text = Path(__file__).with_name("trials").joinpath("clues_en.txt").read_text(encoding="utf-8")
    lines = (line.split(": ", 1) for line in text.splitlines())
    found = [Trial(word, clues.split(" | "), weight=2) for word, clues in lines]
    # Two clues together, and the same after one that leads nowhere, as a riddle does.
    described = [trial for trial in found if trial.target in descriptions("en")]
    for number, trial in enumerate(described):
        clues = [trial.clues[0], descriptions("en")[trial.target][0]]
        clues = rng.choice(described).clues[: number % 2] + rng.sample(clues, 2)
        found.append(Trial(trial.target, clues, weight=1, hides_written=True))
    for word in rng.sample(sorted(descriptions("en")), _DESCRIPTIONS):
        clue = rng.choice(descriptions("en")[word])
        found.append(Trial(word, [clue], weight=1, hides_written=True))
    return found


def example(knowledge: Knowledge, trial: Trial) -> Example | None:
    glossary, hearing = knowledge.glossary, Hearing.of(knowledge, trial.clues)
    said = set(content_words(" ".join(trial.clues), "en"))

    def is_possible(word: str) -> bool:
        return all(kinship(piece, said, "en") > Kinship.INFLECTION for piece in word.split())

    if not hearing.rows.size or not is_possible(trial.target):
        return None
    if trial.hides_written:
        visible = ~glossary.is_written[: len(hearing.shares)]
        hearing = replace(hearing, shares=hearing.shares * visible)
    entries = [entry for entry in hearing.shortlist() if is_possible(glossary.words[entry])]
    words = [glossary.words[entry] for entry in entries]
    answer = words.index(trial.target) if trial.target in words else -1
    return Example(hearing.measure(np.array(entries)), answer, trial)


def fit(examples: list[Example]) -> Blend:
    """A softmax over each shortlist and "some other word", whose log-odds are nought."""
    rows = [torch.from_numpy(case.measured) for case in examples]
    mean, spread = torch.cat(rows).mean(dim=0), torch.cat(rows).std(dim=0) + 1e-3
    inputs = pad_sequence([(row - mean) / spread for row in rows], batch_first=True)
    padding = torch.arange(inputs.shape[1]) >= torch.tensor([*map(len, rows)])[:, None]
    answers = torch.tensor([case.answer + 1 for case in examples])
    weights = torch.tensor([float(case.trial.weight) for case in examples])
    extra = torch.tensor([[len(case.trial.clues)] for case in examples]).log()
    sharpening, lift = torch.zeros((), requires_grad=True), torch.zeros((), requires_grad=True)
    slopes, bias = torch.zeros(len(mean), requires_grad=True), torch.tensor(-4.0).requires_grad_()
    optimiser = torch.optim.LBFGS(
        [slopes, bias, sharpening, lift], max_iter=80, line_search_fn="strong_wolfe"
    )

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        single = inputs @ slopes + bias
        odds = single + extra * (sharpening * single + lift)
        odds = functional.pad(odds.masked_fill(padding, -1e4), (1, 0))
        surprise = functional.cross_entropy(odds, answers, reduction="none")
        total = surprise @ weights / weights.sum() + _DECAY * slopes @ slopes
        total.backward()
        return total

    optimiser.step(loss)
    scalars = bias - (mean / spread) @ slopes, sharpening, lift
    rounded = [round(slope, 4) for slope in (slopes / spread).tolist()]
    return Blend(rounded, *(round(scalar.item(), 4) for scalar in scalars))


def main() -> None:
    fitted = {}
    for name, models in (("table", None), ("encoder", CACHE / "models")):
        knowledge = load_knowledge("en", models)
        examples = [case for trial in trials() if (case := example(knowledge, trial))]
        fitted[name] = fit(examples)._asdict()
    (DATA / "weights.json").write_text(json.dumps(fitted) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
