"""Builds players/local/data/en.npz and it.npz: python -m scripts.local_ai.build"""

from pathlib import Path

import numpy as np

from scripts.local_ai import english, italian
from scripts.local_ai.packing import Knowledge, pack

DATA = Path(__file__).parents[2] / "players" / "local" / "data"


def save(knowledge: Knowledge) -> None:
    path = DATA / f"{knowledge.vocabulary.language}.npz"
    partial = path.with_suffix(".partial.npz")
    np.savez_compressed(partial, **pack(knowledge))
    partial.replace(path)
    size = path.stat().st_size / 1e6
    print(f"{path.name}: {len(knowledge.vocabulary.words)} words, {size:.1f} MB")


def main() -> None:
    knowledge = english.blend(english.gather())
    save(knowledge)
    save(italian.blend(knowledge))


if __name__ == "__main__":
    main()
