"""Any other language: its own lists and vectors, and the English table through translation."""

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from wordfreq import zipf_frequency

from games.wordforms import fold
from players.local.evidence import STRONGEST_LINK
from players.local.table import LINKS, Floats, WordTable, unit
from scripts.local_ai.embeddings import MULTILINGUAL, encoded
from scripts.local_ai.links import (
    Matrix,
    book_links,
    matrix,
    pruned,
    strongest_per_row,
    written_links,
)
from scripts.local_ai.packing import Knowledge
from scripts.local_ai.spaces import principal, smoothed, taught
from scripts.local_ai.translated_words import translations
from scripts.local_ai.vocabulary import Vocabulary, choose

_WIDTH = 128
_PER_FAMILIARITY = 2.0
_LATER_TRANSLATION = 0.5
_GUESSED_SHARE = 0.1
"""What the guessed translations count for beside written ones."""


def blend(language: str, english: WordTable) -> Knowledge:
    vocabulary = choose(language)
    own = encoded(MULTILINGUAL, vocabulary.words)
    into_english = _into_english(vocabulary, own, english)
    written = matrix(vocabulary, written_links(language))
    borrowed = [unit(into_english @ unit(space.vectors)) for space in english.spaces]
    everything = principal(np.hstack([principal(own, 256), *borrowed]), 384)
    links = {"written": written}
    for name in LINKS[1:]:
        carried = _links(english, name)
        if name == "expected":  # English lists are hearsay here, as a language model's are.
            carried = carried.maximum(_links(english, "written"))
        elif name == "phrase":  # Set phrases do not survive translation.
            carried = 0 * carried
        links[name] = pruned(_carry(carried, into_english), 20)
    clued = matrix(vocabulary, book_links(language))
    links["lexical"] = links["lexical"].maximum(clued)
    native = written.maximum(0.8 * clued)
    return Knowledge(
        vocabulary,
        spaces={
            "meaning": smoothed(principal(everything, _WIDTH, whiten=0), native, pull=0.7),
            "company": smoothed(taught(everything, written, _WIDTH), native, pull=1.2),
        },
        links=links,
    )


def _links(table: WordTable, name: str) -> Matrix:
    size, block = len(table.words), LINKS.index(name)
    return Matrix(table.links[:, block * size : (block + 1) * size] / STRONGEST_LINK)


def _carry(links: Matrix, into_english: Matrix) -> Matrix:
    """English links between our words. Synonyms share a link, and none grows past the original."""
    shares = into_english / np.maximum(into_english.sum(axis=0), 1) ** 0.5
    return Matrix((into_english @ links.power(2) @ shares.T).sqrt().minimum(1))


def _into_english(vocabulary: Vocabulary, vectors: Floats, english: WordTable) -> Matrix:
    """Each word's shares of English words: the written translations, or else guessed ones."""
    guessed = _guessed_translations(vocabulary, vectors, english.words)
    written = sparse.dok_array(guessed.shape, dtype=np.float32)
    for source, words in translations(vocabulary.language).items():
        column = english.rows[fold(source)]
        # A word that translates several stands mostly for the most familiar of them.
        weight = _PER_FAMILIARITY ** float(english.familiarity[column])
        for place, row in enumerate(map(vocabulary.row, words)):
            written[row, column] = weight * _LATER_TRANSLATION ** min(place, 1)
    shares = _shares(Matrix(written))
    return _shares(Matrix(shares + _GUESSED_SHARE * guessed))


def _shares(weights: Matrix) -> Matrix:
    return Matrix(weights / (weights.sum(axis=1)[:, None] + 1e-9), dtype=np.float32)


def _guessed_translations(vocabulary: Vocabulary, vectors: Floats, english: list[str]) -> Matrix:
    """Each word's likeliest English words, by meaning, spelling and frequency, as shares."""
    theirs = encoded(MULTILINGUAL, english)
    ours, theirs = (unit(side - side.mean(axis=0)) for side in (vectors, theirs))
    hubs = np.concatenate(
        [
            np.partition(part @ ours.T, -5)[:, -5:].mean(axis=1)
            for part in np.array_split(theirs, 32)
        ]
    )
    letters = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 3), preprocessor=fold)
    their_letters = letters.fit_transform(english)
    our_letters = letters.transform(vocabulary.words)
    their_zipf = np.array([zipf_frequency(word, "en") for word in english], np.float32)
    our_zipf = np.array(
        [zipf_frequency(word, vocabulary.language) for word in vocabulary.words], np.float32
    )

    def block(rows: slice) -> Floats:
        fit = ours[rows] @ theirs.T - 0.3 * hubs
        fit += 0.08 * (our_letters[rows] @ their_letters.T).toarray()
        fit -= 0.05 * (our_zipf[rows, None] - their_zipf).clip(min=0)
        return np.asarray(np.exp(30 * (fit - fit.max(axis=1, keepdims=True))), np.float32)

    return _shares(strongest_per_row(len(ours), 4, block))
