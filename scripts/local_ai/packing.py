"""Quantises a language's vectors and links into the arrays that players.local.table reads."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from wordfreq import zipf_frequency

from players.local.evidence import STRONGEST_LINK
from players.local.table import LINKS, SPACES, Floats, unit
from scripts.local_ai.associations import mentions
from scripts.local_ai.links import Matrix, strongest_per_row
from scripts.local_ai.spaces import bridge, crowding
from scripts.local_ai.vocabulary import Vocabulary

_STEPS_PER_DEVIATION = 2.3
_STEP_WEIGHTS = {"written": 1.0, "expected": 0.8, "lexical": 0.5, "phrase": 0.3}
_STEPS_KEPT = 40


@dataclass(frozen=True)
class Knowledge:
    """All that goes into one language's table."""

    vocabulary: Vocabulary
    spaces: dict[str, Floats]
    links: dict[str, Matrix]


def pack(knowledge: Knowledge) -> dict[str, Any]:
    words, language = knowledge.vocabulary.words, knowledge.vocabulary.language
    # Frequency underrates the likes of PENGUIN, which every child knows and many lists name.
    familiarity = [
        zipf_frequency(word, language) + 0.25 * np.log1p(min(mentions(language)[word], 20))
        for word in words
    ]
    arrays: dict[str, Any] = {
        "words": np.frombuffer("\n".join(words).encode(), dtype=np.uint8),
        "clue_count": knowledge.vocabulary.clue_count,
        "familiarity": np.clip(familiarity, 2, 7).round(1).astype(np.float16),
        "bridge": bridge(words, knowledge.spaces[SPACES[0]]).astype(np.float16),
    }
    for name in SPACES:
        vectors = knowledge.spaces[name]
        arrays[name] = np.rint(vectors / vectors.std() * _STEPS_PER_DEVIATION).astype(np.int8)
        arrays[f"{name}_crowding"] = crowding(unit(arrays[name])).astype(np.float16)
    for name, links in (knowledge.links | {"steps": _steps(knowledge)}).items():
        arrays |= _sparse(name, links)
    return arrays


def _steps(knowledge: Knowledge) -> Matrix:
    """Each word's best neighbours. Two words that share some are linked at second hand."""
    forward = Matrix(sum(_STEP_WEIGHTS[name] * knowledge.links[name].power(2) for name in LINKS))
    popularity = (forward.sum(axis=0) + 10) ** 0.2
    near = Matrix((forward + 0.5 * forward.T) / popularity)
    vectors = knowledge.spaces[SPACES[0]]

    def block(rows: slice) -> Floats:
        # A trace of similarity fills the rows of words that have few links.
        strengths = near[rows].toarray() + 0.01 * (1 + vectors[rows] @ vectors.T)
        np.fill_diagonal(strengths[:, rows], 0)
        return np.asarray(strengths / strengths.max(axis=1, keepdims=True), dtype=np.float32)

    kept = strongest_per_row(len(vectors), _STEPS_KEPT, block)
    kept.data = kept.data.clip(min=1 / STRONGEST_LINK)
    return kept


def _sparse(name: str, links: Matrix) -> dict[str, Any]:
    rounded = links.sorted_indices()
    rounded.data = np.rint(rounded.data.clip(0, 1) * STRONGEST_LINK)
    rounded.eliminate_zeros()
    gaps = np.diff(rounded.indices, prepend=0).astype("<u2")
    return {
        f"{name}_counts": np.diff(rounded.indptr).astype(np.uint16),
        f"{name}_gaps": gaps.view(np.uint8).reshape(-1, 2).T.copy(),
        f"{name}_strengths": rounded.data.astype(np.uint8),
    }
