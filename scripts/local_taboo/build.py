"""Builds players/local/taboo/data/LANGUAGE.npz: python -m scripts.local_taboo.build [LANGUAGE]"""

import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from wordfreq import zipf_frequency

from games.wordforms import fold, words
from players.local import LANGUAGES
from players.local.glossary import PARTS, Gloss
from players.local.listener import load_listener
from players.local.table import Floats, Rows, unit
from players.local.taboo.reading import content_rows
from scripts.local_ai.associations import mentions
from scripts.local_ai.embeddings import encoded
from scripts.local_taboo import reverser
from scripts.local_taboo.senses import Sense, descriptions, dictionary_senses, written_senses
from scripts.local_taboo.vocabulary import also_defined, guessable

DATA = Path(__file__).parents[2] / "players" / "local" / "taboo" / "data"
# The run-time encoder before quantisation, which is quicker in batches.
_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
_WIDTH = 192
_STEPS_PER_DEVIATION = 1.6

Entries = dict[str, list[Sense]]


def pack(language: str) -> dict[str, Any]:
    main = {word: _senses(word, language) for word in guessable(language)}
    rare = {word: dictionary_senses(word, 1) for word in also_defined(language)}
    keys = set(map(fold, main))
    entries = main | {
        word: found for word, found in rare.items() if found and fold(word) not in keys
    }
    senses = [sense for found in entries.values() for sense in found]
    return {
        "words": _lines(entries),
        "counts": np.array([len(found) for found in entries.values()], dtype=np.uint8),
        "texts": _lines("\t".join(_spoken(sense)) for sense in senses),
        "shares": np.array([max(round(sense.share, 2), 0.01) for sense in senses], np.float16),
        "is_written": np.array([sense.is_written for sense in senses]),
        "traits": np.array([_traits(*entry, language) for entry in main.items()], np.float16),
        "parts": np.array([_parts(found) for found in main.values()], np.float16),
        **_openers(senses),
        **_usage(main, language),
        **(_encodings(main) if language == "en" else {}),
    }


def _senses(word: str, language: str) -> list[Sense]:
    zipf = zipf_frequency(word, language)
    most = 0 if language != "en" else 8 if zipf >= 4 else 4 if zipf >= 3.3 else 2
    found = written_senses(word, language) + dictionary_senses(word, most)
    return found or [Sense("", 1, Gloss(""))]


def _spoken(sense: Sense) -> Gloss:
    """WordNet leaves the "to" off a verb's definition, and people do not."""
    definition = sense.gloss.definition
    if sense.part == "v" and not definition.startswith(("to ", "(")):
        definition = f"to {definition}"
    return sense.gloss._replace(definition=definition)


def _lines(texts: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(texts).encode(), dtype=np.uint8)


def _zipf(word: str, language: str) -> float:
    """A phrase's frequency would be estimated from its words', and far too high."""
    if " " in word:
        return 3.8 if word in descriptions(language) else 2.5
    return zipf_frequency(word, language)


def _traits(word: str, senses: list[Sense], language: str) -> list[float]:
    zipf, is_phrase = _zipf(word, language), " " in word
    concreteness = sum(sense.share for sense in senses if sense.is_concrete)
    # The lists hold single words only, so being described stands in for being mentioned.
    mentioned = mentions(language)[word] or 3 * (word in descriptions(language))
    return [round(zipf, 1), np.log1p(mentioned), round(concreteness, 1), is_phrase]


def _parts(senses: list[Sense]) -> Floats:
    shares = np.array([sum(s.share for s in senses if s.part == part) for part in PARTS]) + 0.01
    return np.asarray((shares / shares.sum()).round(2), dtype=np.float32)


def _openers(senses: list[Sense]) -> dict[str, Any]:
    counts: dict[str, Floats] = defaultdict(lambda: np.full(len(PARTS), 0.5, dtype=np.float32))
    counts[""] += 1
    for sense in senses:
        if sense.part and (said := words(_spoken(sense).definition.lower())):
            counts[said[0]][PARTS.index(sense.part)] += sense.share
    common = {word: row / row.sum() for word, row in counts.items() if row.sum() >= 5}
    return {"openers": _lines(common), "opener_parts": np.array([*common.values()], np.float16)}


def _usage(entries: Entries, language: str) -> dict[str, Any]:
    """Terms are stored by spelling, so that the association table can be rebuilt on its own."""
    listener = load_listener(language)
    glosses = (" ".join(sense.gloss) for senses in entries.values() for sense in senses)
    used = [sorted(content_rows(text, listener.lookup, language)) for text in glosses]
    rows, columns = np.unique([row for found in used for row in found], return_inverse=True)
    return {
        "terms": _lines(listener.table.words[row] for row in rows),
        "usage": columns.astype(np.uint16),
        "usage_counts": np.array([*map(len, used)], dtype=np.uint8),
    }


def _encodings(entries: Entries) -> dict[str, Any]:
    """Each sense lies between its bare definition and the same with its word in front."""
    pairs = [(word, sense.gloss.definition) for word, found in entries.items() for sense in found]
    named = encoded(_ENCODER, [f"{word}: {text}" if text else word for word, text in pairs])
    bare = encoded(_ENCODER, [text or word for word, text in pairs])
    mixed, centre = unit(named + bare), bare.mean(axis=0)
    mixed -= mixed.mean(axis=0)
    variances, axes = np.linalg.eigh(mixed.T @ mixed)
    axes = axes[:, -_WIDTH:] / (variances[-_WIDTH:] / variances[-1]) ** 0.2
    vectors = unit(mixed @ axes)
    probes = unit((bare[:: len(bare) // 4000] - centre) @ axes)
    blocks = (block @ probes.T for block in np.array_split(vectors, 64))
    crowding = [np.partition(near, -12)[:, -12:-1].mean(axis=1) for near in blocks]
    network = reverser.train(list(entries), bare, *_lessons(entries))
    return network | {
        "answers": _quantised(network["answers"]),
        "senses": _quantised(vectors),
        "crowding": np.concatenate(crowding).round(2).astype(np.float16),
        "axes": np.vstack((axes, -centre @ axes)).astype(np.float16),
    }


def _lessons(entries: Entries) -> tuple[Rows, Floats]:
    """Each sense's word and weight. The written ones are kept back for fitting the blend."""
    owners = np.repeat(np.arange(len(entries)), [*map(len, entries.values())])
    chances = [
        0 if sense.is_written else sense.share**0.5 * 2 ** min(_zipf(word, "en"), 4.5)
        for word, found in entries.items()
        for sense in found
    ]
    return owners, np.array(chances, dtype=np.float32)


def _quantised(vectors: Floats) -> NDArray[np.int8]:
    return np.asarray(np.rint(vectors / vectors.std() * _STEPS_PER_DEVIATION), dtype=np.int8)


def main() -> None:
    DATA.mkdir(exist_ok=True)
    for language in sys.argv[1:] or LANGUAGES:
        arrays, path = pack(language), DATA / f"{language}.npz"
        partial = path.with_suffix(".partial.npz")
        np.savez_compressed(partial, **arrays)
        partial.replace(path)
        sizes = f"{len(arrays['traits'])} of {len(arrays['counts'])} words guessable"
        print(f"{path.name}: {sizes}, {path.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
