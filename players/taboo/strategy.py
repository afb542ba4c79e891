"""What a Taboo strategy must do. The built-in AI and language models each supply one."""

from collections.abc import Iterable
from typing import Protocol

from games.taboo.actions import MAX_CLUE, Clue, Decide, Guess
from games.taboo.buzzer import buzz
from games.taboo.view import TabooView
from games.wordforms import squash

RANKED = 10


class TabooStrategy(Protocol):
    """Comes up with a Taboo bot's clues, guesses, rulings and cards."""

    async def warm_up(self, language: str) -> None:
        """Load whatever is slow to load, before the clock starts."""

    async def clue(self, view: TabooView) -> Clue | None:
        """A new clue that passes the buzzer, or None when it has run out of ideas."""

    async def guesses(self, view: TabooView, count: int) -> list[Guess]:
        """Up to `count` guesses, likeliest first."""

    async def decide(self, view: TabooView) -> Decide:
        """Rule on the appeal that is being heard, with a reason."""

    async def taboo_words(self, target: str, language: str) -> Iterable[str]:
        """The most obvious clues for a word, to make its card."""


def objection(view: TabooView, clue: str) -> str | None:
    """Why a bot may not give this clue, in English for its prompt, or None if it may."""
    assert view.card is not None
    if not squash(clue) or len(clue) > MAX_CLUE:
        return "A clue is a word or a short sentence."
    if squash(clue) in map(squash, view.clues):
        return "You have said that already."
    reason = buzz(clue, view.card.target, view.card.taboo, view.language)
    return reason.english if reason else None
