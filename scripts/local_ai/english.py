"""Blends every English source into two spaces and four kinds of link."""

from dataclasses import dataclass

import numpy as np

from players.local.table import Floats
from scripts.local_ai import language_model as lm
from scripts.local_ai.embeddings import MPNET, MULTILINGUAL, T5, encoded, static
from scripts.local_ai.expectations import as_links, word_chances
from scripts.local_ai.links import (
    Matrix,
    lexical_links,
    matrix,
    phrase_links,
    pruned,
    written_links,
)
from scripts.local_ai.packing import Knowledge
from scripts.local_ai.spaces import factored, principal, smoothed, taught
from scripts.local_ai.vocabulary import Vocabulary, choose

_WIDTH = 192


@dataclass(frozen=True)
class Sources:
    """Everything that is slow to compute, and owes nothing to the association lists."""

    vocabulary: Vocabulary
    embeddings: list[Floats]
    states: Floats
    related: Matrix
    following: Matrix
    lexical: Matrix
    phrases: Matrix


def gather() -> Sources:
    vocabulary = choose("en")
    words = vocabulary.words
    raw = [static(words), *(encoded(model, words) for model in (MPNET, T5, MULTILINGUAL))]
    embeddings = [principal(vectors, 256) for vectors in raw]
    meaning = principal(np.hstack(embeddings), 256, whiten=0)
    large, small, following = (
        word_chances(probe, vocabulary, meaning)
        for probe in (lm.RELATED, lm.RELATED_SMALL, lm.FOLLOWING)
    )
    states = lm.RELATED.states(words)
    return Sources(
        vocabulary,
        embeddings,
        states=principal((states - states.mean(axis=0)) / states.std(axis=0), 256),
        related=0.65 * large + 0.35 * small,
        following=following,
        lexical=matrix(vocabulary, lexical_links(vocabulary)),
        phrases=matrix(vocabulary, phrase_links(vocabulary)),
    )


def blend(sources: Sources, unlisted: frozenset[str] = frozenset()) -> Knowledge:
    """The lists of `unlisted` words are left out, to measure how words without one are served."""
    kept = (link for link in written_links("en") if link[0] not in unlisted)
    written = matrix(sources.vocabulary, kept)
    expected = as_links(sources.related, keep=200, surprise=0.5)
    graph = factored(Matrix(expected + 0.5 * expected.T + 0.5 * sources.lexical), 256)
    meaning = principal(np.hstack([*sources.embeddings, sources.states]), _WIDTH)
    everything = principal(np.hstack([*sources.embeddings, sources.states, 1.5 * graph]), 640)
    company = smoothed(taught(everything, written, _WIDTH), written, pull=0.5)
    following = as_links(sources.following, keep=8, surprise=0.8)
    return Knowledge(
        sources.vocabulary,
        spaces={"meaning": meaning, "company": company},
        links={
            "written": written,
            "expected": pruned(expected, 64),
            "lexical": pruned(sources.lexical, 60),
            "phrase": Matrix(0.7 * sources.phrases + 0.4 * following),
        },
    )
