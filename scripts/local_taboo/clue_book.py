"""Packs scripts/clue_knowledge into players/local/data: python -m scripts.local_taboo.clue_book"""

from collections import Counter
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
    own = {stem(word): word for word in content_words(fold(entry), language) if len(word) > 1}
    relations = (
        relate(word, own[stem(word)], language) for word in plain_words(clue) if stem(word) in own
    )
    leaks = any(relation and relation.kinship <= Kinship.DERIVATION for relation in relations)
    return 0 < len(squash(clue)) <= _LONGEST_CLUE and not leaks and not is_offensive(clue, language)


def pack(entries: Entries, encoded: Floats) -> dict[str, Any]:
    """`encoded` has the encoder's vector for each of `lines_of(entries)`."""
    starts = np.cumsum([0, *(1 + len(clues) for clues in entries.values())])
    axes = _axes(encoded, starts)
    return {
        "entries": _joined(list(entries)),
        "starts": starts.astype(np.int32),
        "texts": _joined(["\t".join(clues) for clues in entries.values()]),
        **_terms(entries),
        "vectors": to_planes(encoded @ axes[:-1] + axes[-1], bits=2),
        "axes": axes.astype(np.float16),
    }


def lines_of(entries: Entries) -> list[str]:
    return [line for entry, clues in entries.items() for line in (entry, *clues)]


def _terms(entries: Entries) -> dict[str, Any]:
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


def main() -> None:
    entries = read_entries(ROOT / "scripts" / "clue_knowledge" / "en", "en")
    encoder = Encoder(CACHE / "models")
    lines = [spoken(line) for line in lines_of(entries)]
    encoded = remembered(MODEL, lines, lambda batch: np.array([*map(encoder.encode, batch)]))
    path = ROOT / "players" / "local" / "data" / "clues_en.npz"
    np.savez_compressed(path, **pack(entries, unit(encoded)))
    sizes = f"{len(entries)} entries, {len(lines) - len(entries)} clues"
    print(f"{path.name}: {sizes}, {path.stat().st_size / 1e6:.1f} MB")
    mentions.main()


if __name__ == "__main__":
    main()
