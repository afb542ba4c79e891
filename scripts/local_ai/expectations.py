"""Turns a language model's next-token chances into links between whole words."""

import numpy as np
from wordfreq import top_n_list, word_frequency

from players.local.table import Floats
from scripts.local_ai.language_model import Probe
from scripts.local_ai.links import Matrix, pruned, strongest_per_row
from scripts.local_ai.vocabulary import Vocabulary

_CONSIDERED = 300


def word_chances(probe: Probe, vocabulary: Vocabulary, meaning: Floats) -> Matrix:
    """The chance that the model writes each word after each other word.

    After RABBIT the token "car" begins CARROT, so each token's chance is shared among the words
    that it begins, by their frequency and their closeness in `meaning`.
    """
    forms = dict.fromkeys([*vocabulary.words, *top_n_list(vocabulary.language, 40_000)])
    spellings = [
        (spelling, row, max(word_frequency(form, vocabulary.language), 1e-7) ** 0.7)
        for form in forms
        if (row := vocabulary.row(form)) is not None and (" " not in form)
        for spelling in (form, form.title())
    ]
    texts, rows, weights = zip(*spellings, strict=True)
    tokens, places = np.unique(probe.first_tokens(texts), return_inverse=True)
    size = len(vocabulary.words)
    begins = Matrix((weights, (places, rows)), shape=(len(tokens), size), dtype=np.float32)
    states = probe.states(vocabulary.words)

    def block(sources: slice) -> Floats:
        closeness = np.exp(10 * meaning @ meaning[sources].T)
        by_token = probe.chances(states[sources])[:, tokens].T / (begins @ closeness)
        return np.ascontiguousarray(((begins.T @ by_token) * closeness).T)

    return strongest_per_row(size, _CONSIDERED, block)


def as_links(chances: Matrix, keep: int, surprise: float) -> Matrix:
    """Strengths from 0 to 1. `surprise` discounts the words that are likely after anything."""
    usual = chances.mean(axis=0) + 3e-5
    links = chances.copy()
    lift = np.log(links.data) - surprise * np.log(usual[links.indices] / 1e-4)
    links.data = np.clip((lift + 8.5) / 7, 0, 1).astype(np.float32)
    return pruned(links, keep)
