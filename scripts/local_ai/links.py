"""Sparse, directed links between words, with strengths from 0 to 1."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

import numpy as np
from scipy import sparse
from wordfreq import zipf_frequency

from players.local.clue_book import load_clue_book
from players.local.table import Floats
from players.local.taboo.reading import content_words
from scripts.local_ai import wordnet
from scripts.local_ai.associations import written
from scripts.local_ai.vocabulary import Vocabulary, word_pairs

Link = tuple[str, str, float]
Matrix = sparse.csr_array


def matrix(vocabulary: Vocabulary, links: Iterable[Link]) -> Matrix:
    """The strongest of the links between each two words of the vocabulary."""
    strongest: dict[tuple[int, int], float] = {}
    for source, target, strength in links:
        start, end = vocabulary.row(source), vocabulary.row(target)
        if start is not None and end is not None and start != end and strength > 0:
            strongest[start, end] = max(strength, strongest.get((start, end), 0))
    size = len(vocabulary.words)
    places = np.array(list(strongest), dtype=np.int32).reshape(-1, 2).T
    return Matrix((list(strongest.values()), tuple(places)), shape=(size, size), dtype=np.float32)


def strongest_per_row(size: int, keep: int, block: Callable[[slice], Floats]) -> Matrix:
    """A matrix too big to hold, given block by block, cut to each row's best positive entries."""
    blocks = []
    for start in range(0, size, 1024):
        values = block(slice(start, start + 1024))
        columns = np.argpartition(-values, keep, axis=1)[:, :keep]
        best = np.take_along_axis(values, columns, axis=1).clip(min=0)
        starts = np.arange(len(values) + 1) * keep
        blocks.append(Matrix((best.ravel(), columns.ravel(), starts), shape=values.shape))
    stacked = Matrix(sparse.vstack(blocks, format="csr"))
    stacked.eliminate_zeros()
    return stacked


def pruned(links: Matrix, keep: int) -> Matrix:
    """Each row's strongest links, without a word's link to itself."""
    kept = Matrix(links - sparse.diags_array(links.diagonal()))
    for start, end in zip(kept.indptr, kept.indptr[1:], strict=False):
        row = kept.data[start:end]
        row[np.argsort(-row, kind="stable")[keep:]] = 0
    kept.eliminate_zeros()
    return kept


def written_links(language: str) -> Iterator[Link]:
    for cue, words in written(language).items():
        for rank, word in enumerate(words):
            yield cue, word, 1 - np.log1p(rank / 2) / 5


def book_links(language: str) -> Iterator[Link]:
    """From each entry of the clue book to the telling words of its clues."""
    book = load_clue_book(language)
    for entry in book.entries:
        for word, uses in Counter(content_words(" ".join(book.clues(entry)), language)).items():
            rarity = np.clip((6 - zipf_frequency(word, language)) / 1.5, 0, 1)
            yield entry, word, (0.55 if uses == 1 else 0.8) * rarity


def lexical_links(vocabulary: Vocabulary) -> Iterator[Link]:
    """Synonyms, neighbouring senses and the words of definitions. Main senses count for more."""
    for word in vocabulary.words:
        for rank, key in enumerate(wordnet.senses().get(word, [])[:12]):
            sense, weight = wordnet.synsets()[key], 1 / (1 + rank / 6)
            yield from ((word, synonym, weight) for synonym in sense.words)
            for symbol, other in sense.pointers:
                if not symbol.startswith("~"):  # Hyponyms are the other direction's hypernyms.
                    near = wordnet.synsets()[other].words[:2]
                    yield from ((word, neighbour, 0.7 * weight) for neighbour in near)
            for token in re.findall("[a-z]{3,}", sense.definition.lower()):
                rarity = np.clip((5.9 - zipf_frequency(token, "en")) / 1.2, 0, 1)
                yield word, token, 0.55 * weight * rarity


def phrase_links(vocabulary: Vocabulary) -> Iterator[Link]:
    """From the first half of a compound or set phrase to the second."""
    familiar = {word for word in vocabulary.words if zipf_frequency(word, "en") >= 3.3}
    for word in vocabulary.words:
        for cut in range(3, len(word) - 2):
            if word[:cut] in familiar and word[cut:] in familiar:
                yield word[:cut], word[cut:], float(np.clip(zipf_frequency(word, "en") / 4, 0, 1))
    for phrase in wordnet.senses():
        if len(parts := re.split("[ -]", phrase)) == 2:
            yield parts[0], parts[1], 0.9 if " ".join(parts) in word_pairs() else 0.5
    total = sum(word_pairs().values())
    for pair, count in word_pairs().items():
        first, second = pair.split()
        chance = zipf_frequency(first, "en") + zipf_frequency(second, "en") - 18
        yield first, second, float(np.clip((np.log10(count / total) - chance - 1) / 2.5, 0, 0.9))
