"""What the built-in Taboo players ask of the word knowledge."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from games.taboo.cards import TABOO_WORDS
from games.taboo.reactions import CardTalk, talk_of
from players.local.taboo import card_words, cluer
from players.local.taboo.knowledge import Knowledge, load_knowledge
from players.local.taboo.shared_guesser import shared_guesser


class TabooSense:
    """Guesses, clues and cards in one language. It is cheap to make.

    Its methods block, so callers run them in a thread. With no `models_dir` it never downloads
    anything, and without `language_model` only the small encoder.
    """

    def __init__(self, models_dir: Path | None, language: str, language_model: bool = True) -> None:
        self._models_dir = models_dir
        self._language = language
        self._uses_model = language_model and language == "en"

    def preload(self) -> None:
        """Load the tables now, and not during the first clue or guess."""
        self._knowledge()

    def guesses(
        self, clues: Sequence[str], wrong: Sequence[str] = (), count: int = 10
    ) -> list[tuple[str, float]]:
        """The likeliest targets and their chances, best first. `clues` may hold reactions."""
        return self.guesses_for(talk_of(clues, wrong, self._language), count)

    def guesses_for(self, talk: CardTalk, count: int) -> list[tuple[str, float]]:
        """Like `guesses`, for when the order of the remarks and guesses is known."""
        models = self._models_dir if self._uses_model else None
        return shared_guesser(self._knowledge(), models).guesses(talk, count)

    def clues(
        self,
        target: str,
        taboo: Sequence[str],
        given: Sequence[str] = (),
        wrong: Sequence[str] = (),
        hints: Sequence[str] = (),
        heard: Sequence[str] = (),
    ) -> Iterator[str]:
        """Clues for any card, best first and without end. They draw on its `hints`.

        Those `heard` in earlier matches come after the other written ones.
        """
        return cluer.Cluer(self._knowledge(), target, taboo, given, wrong, hints, heard).clues()

    def taboo_words(self, target: str) -> list[str]:
        """The five most obvious clues for a word; none if it means nothing to us."""
        return card_words.taboo_words(self._knowledge(), target, TABOO_WORDS)

    def _knowledge(self) -> Knowledge:
        return load_knowledge(self._language, self._models_dir)
