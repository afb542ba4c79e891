"""Models which words a person picks for a clue. Both built-in Codenames roles use it."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path
from threading import Lock
from typing import Any, Self

import numpy as np

from games.core import Refused
from games.wordforms import preload
from players.local import LANGUAGES
from players.local.clue_book import load_clue_book
from players.local.conventions import initial, meant_by_convention
from players.local.encoder import Encoder
from players.local.evidence import evidence
from players.local.glossary import load_glossary
from players.local.lookup import Blend, Lookup, rows_of
from players.local.mentions import Mentions, load_mentions
from players.local.note_evidence import note_evidence
from players.local.notes import Notes
from players.local.readings import Reader
from players.local.reasons import Reason, Reasons
from players.local.table import Floats, Rows, WordTable

UNKNOWN_PULL = -3.5
"""The pull between two words when one of them means nothing to us: that of a random pair."""
_GUESSWORK = 0.3
"""How much of a pull is kept when either word was read by a guess."""
_CONVENTION_PULL = 1.0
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
    def load(cls, name: str = "weights") -> Self:
        return cls.parse(json.loads(files(__package__).joinpath(f"data/{name}.json").read_bytes()))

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
        self,
        table: WordTable,
        weights: Weights,
        language: str,
        encoder: Encoder | None = None,
        note_weights: Weights | None = None,
    ) -> None:
        """With `note_weights` it also draws on the clue book, if the language has one."""
        self.table = table
        self.language = language
        self.lookup = Lookup(table, language, encoder)
        self._weights = weights
        self._note_weights = note_weights

    @cached_property
    def mentions(self) -> Mentions | None:
        with _loading:
            return load_mentions(self.language, self.table) if self._note_weights else None

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.table, self.lookup, self.mentions, self.language)

    @cached_property
    def _reasons(self) -> Reasons:
        with _loading:
            notes = Notes(load_clue_book(self.language), load_glossary(self.language))
        return Reasons(self.table, self.lookup, notes, self.language)

    def knows(self, text: str) -> bool:
        """Whether a clue or a board word means anything to it."""
        return self.reader.knows(text) or bool(initial(text, self.language))

    def reason(self, clue: str, word: str) -> Reason | None:
        """What ties a clue to a word, if it can name anything."""
        return self._reasons.best(clue, word)

    def probabilities(self, clue: str, board: Sequence[str]) -> dict[str, float]:
        """The chance that each board word is a person's first pick. They sum to one."""
        odds = np.exp(self.pull(clue, board).astype(float))
        return dict(zip(board, (odds / odds.sum()).tolist(), strict=True))

    def pull(self, clue: str, board: Sequence[str]) -> Floats:
        """One clue's pull on each board word."""
        return self.pull_by_clue([clue], board)[clue]

    def pull_by_clue(self, clues: Sequence[str], board: Sequence[str]) -> dict[str, Floats]:
        """Each clue's pull on each board word. Several clues cost little more than one."""
        heard, read = ([self.reader.read(text) for text in texts] for texts in (clues, board))
        meanings = [reading.subjects for reading in heard]
        by_subject = self.informed_pulls(rows_of(meanings), [r.subjects for r in read])
        pulls = _pool(by_subject.T, meanings).T
        known = [reading.is_known for reading in read]
        is_sure = np.outer([reading.is_known for reading in heard], known)
        pulls = np.where(is_sure, pulls, UNKNOWN_PULL + _GUESSWORK * (pulls - UNKNOWN_PULL))
        for pull, clue in zip(pulls, clues, strict=True):
            pull[meant_by_convention(clue, board, known, self.language)] = _CONVENTION_PULL
        return dict(zip(clues, pulls, strict=True))

    def informed_pulls(self, clues: Rows, board: Sequence[Blend]) -> Floats:
        """Like `pulls`, but for subjects, and with what the notes add. It is slower by the clue."""
        words = rows_of(board)
        if not (words.size and clues.size):
            return np.full((len(clues), len(board)), UNKNOWN_PULL, dtype=np.float32)
        if not (self.mentions and self._note_weights):
            rows, places = np.unique(clues, return_inverse=True)
            return self.pulls(rows, board)[places]
        return _pool(self._note_weights.apply(self.all_evidence(clues, words)), board)

    def all_evidence(self, clues: Rows, words: Rows) -> Floats:
        """Subjects by subjects by measurements: the table's pull, its evidence, and the notes'."""
        assert self.mentions
        meanings, board = (
            [self.mentions.stand_ins(subject) for subject in subjects.tolist()]
            for subjects in (clues, words)
        )
        rows, places = np.unique(rows_of(meanings), return_inverse=True)
        by_row = evidence(self.table, rows, rows_of(board))[places]
        pulls = self._weights.apply(by_row)
        pooled = _pool(_pool(pulls, board).T, meanings).T
        means = mean_evidence(by_row, meanings, board, np.exp(pulls / 2))
        return np.dstack([pooled, means, note_evidence(self.mentions, clues, words)])

    def stand_ins(self, subjects: Blend) -> Blend:
        """The rows of the table that stand for some subjects."""
        if not self.mentions or max(subjects, default=0) < len(self.table.words):
            return subjects
        rows: defaultdict[int, float] = defaultdict(float)
        for subject, share in subjects.items():
            for row, part in self.mentions.stand_ins(subject).items():
                rows[row] += share * part
        return rows

    def pulls(self, clues: Rows, board: Sequence[Blend]) -> Floats:
        """The pull of many rows of the table on each board word, by the table alone."""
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
    if all(len(blend) == 1 for blend in blends):
        return by_row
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


def mean_evidence(
    by_row: Floats, clues: Sequence[Blend], board: Sequence[Blend], weights: Floats | float = 1
) -> Floats:
    """Averages the evidence of each two blends' rows, by their shares times `weights`."""
    if by_row.shape[:2] == (len(clues), len(board)):
        return by_row
    down, across = ([s for blend in side for s in blend.values()] for side in (clues, board))
    weighed = (np.outer(down, across) * weights).astype(np.float32)[..., None]
    sums = np.dstack([weighed, weighed * by_row])
    for axis, side in enumerate((clues, board)):
        sums = np.add.reduceat(sums, np.cumsum([0, *map(len, side)])[:-1], axis=axis)
    return np.asarray(sums[..., 1:] / sums[..., :1], dtype=np.float32)


_loading = Lock()


def load_listener(language: str, models: Path | None = None) -> Listener:
    """A language's shared listener. With no `models` folder it never downloads anything."""
    if language not in LANGUAGES:
        raise Refused(f"The built-in AI plays in {', '.join(LANGUAGES)}, not in {language}.")
    with _loading:
        return _listener(language, models)


@cache
def _listener(language: str, models: Path | None) -> Listener:
    preload(language)
    encoder = shared_encoder(models) if models else None
    return Listener(
        _table(language), Weights.load(), language, encoder, Weights.load("note_weights")
    )


_table = cache(WordTable.load)
shared_encoder = cache(Encoder)
