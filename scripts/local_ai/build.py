"""Builds players/local/data/LANGUAGE.npz: python -m scripts.local_ai.build [LANGUAGE...]"""

import sys
from pathlib import Path

import numpy as np

from players.local import LANGUAGES
from players.local.table import WordTable
from scripts.local_ai import english, translated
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
    for language in sys.argv[1:] or LANGUAGES:
        if language == "en":
            save(english.blend(english.gather()))
        else:
            save(translated.blend(language, WordTable.load("en")))


if __name__ == "__main__":
    main()
