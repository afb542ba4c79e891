"""What the built-in Taboo players ask of the word knowledge."""

from collections.abc import Iterator, Sequence
from itertools import count as count_from
from pathlib import Path

import numpy as np

from games.taboo.buzzer import buzz
from games.taboo.grammar import grammar
from games.wordforms import fold, words
from players.local.listener import load_listener
from players.local.table import Floats


class TabooSense:
    """Cheap to make. Its methods block, so callers run them in a thread."""

    def __init__(self, models_dir: Path | None, language: str) -> None:
        self._models = models_dir
        self._language = language

    def guesses(
        self, clues: Sequence[str], wrong: Sequence[str] = (), count: int = 10
    ) -> list[tuple[str, float]]:
        """The likeliest targets and their chances, best first."""
        free = grammar(self._language).function_words
        said = [word for clue in clues for word in words(clue) if fold(word) not in free]
        found = []
        for word, chance in self._near(said):
            if not buzz(word, "", [*said, *wrong], self._language):
                found.append((word, chance))
            if len(found) >= count:
                break
        return found[:count]

    def clues(
        self,
        target: str,
        taboo: Sequence[str],
        given: Sequence[str] = (),
        wrong: Sequence[str] = (),
    ) -> Iterator[str]:
        """Clues for any card, best first, without end."""
        for size in count_from(3):
            batch = []
            for word, _ in self._near([target, target, *taboo]):
                if word not in wrong and not buzz(word, target, taboo, self._language):
                    batch.append(word)
                if len(batch) == size:
                    if (clue := ", ".join(batch)) not in given:
                        yield clue
                    batch = []

    def taboo_words(self, target: str) -> list[str]:
        """The five most obvious clues for a word."""
        found: list[str] = []
        for word, _ in self._near([target]):
            if not buzz(word, target, found, self._language):
                found.append(word)
            if len(found) == 5:
                break
        return found

    def _near(self, said: Sequence[str]) -> Iterator[tuple[str, float]]:
        listener = load_listener(self._language, self._models)
        table = listener.table
        scores: Floats = np.zeros(table.clue_count, dtype=np.float32)
        if said:
            blends = [listener.lookup.blend(word) for word in said]
            scores = listener.pulls(np.arange(table.clue_count), blends).mean(axis=1)
        chances = np.exp(scores) / np.exp(scores).sum()
        return ((table.words[row], float(chances[row])) for row in np.argsort(-scores))
