"""Pretrained vectors for words and sentences."""

import os
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from players.local.table import Floats, unit
from scripts.local_ai.store import remembered

MPNET = "sentence-transformers/all-mpnet-base-v2"
T5 = "sentence-transformers/sentence-t5-base"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"


def encoded(model: str, texts: Sequence[str]) -> Floats:
    """A sentence-transformers model's unit vector for each text."""

    def compute(batch: list[str]) -> Floats:
        return np.asarray(_transformer(model).encode(batch, batch_size=128), dtype=np.float32)

    return unit(remembered(model, texts, compute))


def static(words: Sequence[str]) -> Floats:
    """spaCy's vector for each word, in both letter cases; a phrase is the mean of its words."""

    def vector(word: str) -> Floats:
        vocab = _spacy_vocab()
        parts = [word] if vocab.has_vector(word) else word.replace("-", " ").split()
        spellings = [spelling for part in parts for spelling in (part, part.title())]
        return unit(np.array([vocab.get_vector(spelling) for spelling in spellings]).sum(axis=0))

    return remembered("static", words, lambda batch: np.array([vector(word) for word in batch]))


@cache
def _transformer(model: str) -> Any:
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(model, device="cpu")


@cache
def _spacy_vocab() -> Any:
    import spacy

    return spacy.load(os.environ.get("LOCAL_AI_SPACY", "en_core_web_lg")).vocab
