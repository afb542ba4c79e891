"""What the built-in Taboo players ask of the word knowledge."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from games.taboo.cards import TABOO_WORDS
from players.local.taboo import cluer, guesser
from players.local.taboo.knowledge import Knowledge, load_knowledge


class TabooSense:
    """Cheap to make. Its methods block, so callers run them in a thread.

    With no `models_dir` it never downloads anything.
    """

    def __init__(self, models_dir: Path | None, language: str) -> None:
        self._models_dir = models_dir
        self._language = language

    def preload(self) -> None:
        """Load the tables now, and not during the first clue or guess."""
        self._knowledge()

    def guesses(
        self, clues: Sequence[str], wrong: Sequence[str] = (), count: int = 10
    ) -> list[tuple[str, float]]:
        """The likeliest targets and their chances, best first."""
        return guesser.guesses(self._knowledge(), clues, wrong, count)

    def clues(
        self,
        target: str,
        taboo: Sequence[str],
        given: Sequence[str] = (),
        wrong: Sequence[str] = (),
    ) -> Iterator[str]:
        """Clues for any card, best first and without end."""
        return cluer.Cluer(self._knowledge(), target, taboo, given, wrong).clues()

    def taboo_words(self, target: str) -> list[str]:
        """The five most obvious clues for a word; none if it means nothing to us."""
        return cluer.taboo_words(self._knowledge(), target, TABOO_WORDS)

    def _knowledge(self) -> Knowledge:
        return load_knowledge(self._language, self._models_dir)
