"""Packs scripts/clue_knowledge: python -m scripts.local_taboo.clue_book [LANGUAGE...]"""

import sys
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy.stats import ortho_group

from games.wordforms import Kinship, fold, relate, squash
from players.local.bit_vectors import to_planes
from players.local.clue_book import BLANK, entry_key, plain_words, spoken, stem
from players.local.encoder import MODEL, Encoder
from players.local.table import Floats, unit
from players.local.taboo.reading import content_words
from players.profanity import is_offensive
from scripts.local_ai import mentions
from scripts.local_ai.store import CACHE, remembered

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "scripts" / "clue_knowledge"
_LONGEST_ENTRY = 40
_LONGEST_CLUE = 150
_WIDTH = 256
_SHRINKAGE = 0.5

Entries = dict[str, list[str]]


def read_entries(folder: Path, language: str) -> Entries:
    """Each entry's usable clues, merged from all the `entry | clue | clue` lines in a folder."""
    names: dict[str, str] = {}
    merged: dict[str, dict[str, str]] = {}
    for path in sorted(folder.glob("*.txt")):
        for line in path.read_text(encoding="utf-8").lower().splitlines():
            entry, *clues = (" ".join(part.split()) for part in line.split("|"))
            if not 0 < len(entry_key(entry)) <= _LONGEST_ENTRY or is_offensive(entry, language):
                continue
            entry = names.setdefault(entry_key(entry), entry)
            for clue in clues:
                if _is_usable(clue, entry, language):
                    merged.setdefault(entry, {}).setdefault(squash(clue), clue)
    return {entry: list(merged[entry].values()) for entry in sorted(merged)}


def _is_usable(clue: str, entry: str, language: str) -> bool:
    """Whether a clue is short and polite, and says neither its entry nor a word of it."""
    named = (word for word in content_words(fold(entry), language) if len(word) > 1)
    own = {stem(word, language): word for word in named}
    said = ((word, stem(word, language)) for word in plain_words(clue))
    relations = (relate(word, own[root], language) for word, root in said if root in own)
    leaks = any(relation and relation.kinship <= Kinship.DERIVATION for relation in relations)
    return 0 < len(squash(clue)) <= _LONGEST_CLUE and not leaks and not is_offensive(clue, language)


def pack(entries: Entries, language: str, encoded: Floats | None) -> dict[str, Any]:
    """`encoded` has the encoder's vector for each of `lines_of(entries)`, if it reads them."""
    starts = np.cumsum([0, *(1 + len(clues) for clues in entries.values())])
    axes = vectors = np.zeros(0)
    if encoded is not None:
        axes = _axes(encoded, starts)
        vectors = to_planes(encoded @ axes[:-1] + axes[-1], bits=2)
    return {
        "entries": _joined(list(entries)),
        "starts": starts.astype(np.int32),
        "texts": _joined(["\t".join(clues) for clues in entries.values()]),
        **_terms(entries, partial(stem, language=language)),
        "vectors": vectors,
        "axes": axes.astype(np.float16),
    }


def lines_of(entries: Entries) -> list[str]:
    return [line for entry, clues in entries.items() for line in (entry, *clues)]


def _terms(entries: Entries, stem: Callable[[str], str]) -> dict[str, Any]:
    lines = [plain_words(line) for line in lines_of(entries)]
    commonest = {"": ""}
    for word, _ in Counter(
        word for line in [plain_words(BLANK), *lines] for word in line
    ).most_common():
        commonest.setdefault(stem(word), word)
    numbers = {root: number for number, root in enumerate(commonest)}
    users = Counter(
        root for clues in entries.values() for root in set(map(stem, plain_words(" ".join(clues))))
    )
    rarity = np.log(len(entries) / np.array([users[root] + 1 for root in commonest])).clip(min=0)
    rarity[0] = 0
    tokens = [numbers[stem(word)] for line in lines for word in (*line, "")]
    return {
        "terms": _joined(list(commonest.values())),
        "rarity": rarity.astype(np.float16),
        "tokens": np.array(tokens, dtype=np.uint16),
    }


def _axes(encoded: Floats, starts: Any) -> Floats:
    """The directions that tell entries apart, scaled down where one entry's clues differ."""
    centre, counts = encoded.mean(axis=0), np.diff(starts)
    centred = encoded - centre
    spread = centred - np.repeat(np.add.reduceat(centred, starts[:-1]) / counts[:, None], counts, 0)
    variances, directions = np.linalg.eigh(spread.T @ spread)
    whitening = directions / np.sqrt(variances / variances.mean() + _SHRINKAGE)
    _, principal = np.linalg.eigh(whitening.T @ (centred.T @ centred) @ whitening)
    # A random rotation gives every number the same spread, which rounding to bits needs.
    axes = whitening @ principal[:, -_WIDTH:] @ ortho_group.rvs(_WIDTH, random_state=0)
    return np.vstack((axes, -centre @ axes)).astype(np.float32)


def _joined(texts: list[str]) -> Any:
    return np.frombuffer("\n".join(texts).encode(), dtype=np.uint8)


def _encoded(entries: Entries) -> Floats:
    encoder = Encoder(CACHE / "models")
    lines = [spoken(line) for line in lines_of(entries)]
    return unit(remembered(MODEL, lines, lambda batch: np.array([*map(encoder.encode, batch)])))


def save(language: str) -> None:
    entries = read_entries(FOLDER / language, language)
    is_english = language == "en"
    path = ROOT / "players" / "local" / "data" / f"clues_{language}.npz"
    np.savez_compressed(path, **pack(entries, language, _encoded(entries) if is_english else None))
    sizes = f"{len(entries)} entries, {sum(map(len, entries.values()))} clues"
    print(f"{path.name}: {sizes}, {path.stat().st_size / 1e6:.1f} MB")
    if is_english:
        mentions.main()


def main() -> None:
    for language in sys.argv[1:] or sorted(folder.name for folder in FOLDER.iterdir()):
        save(language)


if __name__ == "__main__":
    main()
