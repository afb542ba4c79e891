"""Models which words a person picks for a clue. Both built-in Codenames roles use it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path
from threading import Lock
from typing import Any, Self

import numpy as np

from games.core import Refused
from games.wordforms import preload, words
from players.local import LANGUAGES
from players.local.clue_book import load_clue_book
from players.local.encoder import Encoder
from players.local.evidence import evidence
from players.local.glossary import load_glossary
from players.local.lookup import Blend, Lookup, rows_of
from players.local.notes import Notes
from players.local.reasons import Reason, Reasons
from players.local.table import Floats, Rows, WordTable

UNKNOWN_PULL = -3.5
"""The pull between two words when one of them means nothing to us: that of a random pair."""
_BATCH_PAIRS = 12_000


@dataclass(frozen=True)
class Weights:
    """A linear blend of the evidence, corrected by one small hidden layer."""

    direct: Floats
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    bias: Floats

    @classmethod
    def parse(cls, numbers: Mapping[str, Any]) -> Self:
        return cls(**{name: np.array(value, dtype=np.float32) for name, value in numbers.items()})

    @classmethod
    def load(cls) -> Self:
        return cls.parse(json.loads(files(__package__).joinpath("data/weights.json").read_bytes()))

    def apply(self, measured: Floats) -> Floats:
        flat = measured.reshape(-1, measured.shape[-1]).T
        hidden = np.tanh(self.hidden.T @ flat + self.hidden_bias[:, None])
        pull: Floats = self.direct @ flat + self.output @ hidden + self.bias
        return pull.reshape(measured.shape[:-1])


class Listener:
    """Predicts which words a clue brings to mind. Its calls block, so run them in a thread.

    A clue's *pull* on a word is the log-odds that it was meant for that word. People pick among
    words in proportion to the exponential of the pull.
    """

    def __init__(
        self, table: WordTable, weights: Weights, language: str, encoder: Encoder | None = None
    ) -> None:
        self.table = table
        self.language = language
        self.lookup = Lookup(table, language, encoder)
        self._weights = weights

    def knows(self, text: str) -> bool:
        """Whether a clue or a board word means anything to it."""
        return any(self.lookup.row(part) is not None for part in (text, *words(text)))

    def reason(self, clue: str, word: str) -> Reason | None:
        """What ties a clue to a word, if it can name anything."""
        return self._reasons.best(clue, word)

    @cached_property
    def _reasons(self) -> Reasons:
        notes = Notes(load_clue_book(self.language), load_glossary(self.language))
        return Reasons(self.table, self.lookup, notes, self.language)

    def probabilities(self, clue: str, board: Sequence[str]) -> dict[str, float]:
        """The chance that each board word is a person's first pick. They sum to one."""
        odds = np.exp(self.pull(clue, board).astype(float))
        return dict(zip(board, (odds / odds.sum()).tolist(), strict=True))

    def pull(self, clue: str, board: Sequence[str]) -> Floats:
        """One clue's pull on each board word."""
        return self.pull_by_clue([clue], board)[clue]

    def pull_by_clue(self, clues: Sequence[str], board: Sequence[str]) -> dict[str, Floats]:
        """Each clue's pull on each board word. Several clues cost little more than one."""
        blends = [self.lookup.blend(clue) for clue in clues]
        rows, places = np.unique(rows_of(blends), return_inverse=True)
        by_row = self.pulls(rows, [self.lookup.blend(word) for word in board])[places]
        return dict(zip(clues, _pool(by_row.T, blends).T, strict=True))

    def pulls(self, clues: Rows, board: Sequence[Blend]) -> Floats:
        """The pull of many rows of the table on each board word."""
        rows = rows_of(board)
        if not (rows.size and clues.size):
            return np.full((len(clues), len(board)), UNKNOWN_PULL, dtype=np.float32)
        # In batches, since every worker thread keeps the most memory that it has ever used.
        batches = np.array_split(clues, max(len(clues) // max(_BATCH_PAIRS // len(rows), 1), 1))
        by_row = np.concatenate(
            [self._weights.apply(evidence(self.table, batch, rows)) for batch in batches]
        )
        return _pool(by_row, board)


def _pool(by_row: Floats, blends: Sequence[Blend]) -> Floats:
    """Makes one column of each blend's, by a soft maximum: one telling part is enough."""
    pooled = np.full((len(by_row), len(blends)), UNKNOWN_PULL, dtype=np.float32)
    start = 0
    for column, blend in enumerate(blends):
        if len(blend) == 1:
            pooled[:, column] = by_row[:, start]
        elif blend:
            shares = np.array(list(blend.values()), dtype=np.float32)
            parts = by_row[:, start : start + len(blend)]
            pooled[:, column] = 2 * np.log(np.exp(parts / 2) @ shares)
        start += len(blend)
    return pooled


_loading = Lock()


def load_listener(language: str, models: Path | None = None) -> Listener:
    """A language's shared listener. With no `models` folder it never downloads anything."""
    if language not in LANGUAGES:
        raise Refused(f"The built-in AI plays in {' and '.join(LANGUAGES)}, not in {language}.")
    with _loading:
        return _listener(language, models)


@cache
def _listener(language: str, models: Path | None) -> Listener:
    preload(language)
    encoder = shared_encoder(models) if models else None
    return Listener(_table(language), Weights.load(), language, encoder)


_table = cache(WordTable.load)
shared_encoder = cache(Encoder)
