"""The questions for Taboo's players: `taboo-clue` and `taboo-guess`."""

from typing import Annotated, Any

from pydantic import Field

from cli.ask.question import MAX_ITEMS, Asked, Question, Said, Word, Words
from games.taboo.cards import Card, built_in_card
from games.taboo.masked_guess import MaskedGuess
from games.taboo.positions import position
from players.taboo.player import TabooPlayer
from players.taboo.strategy import RANKED

Sayings = Annotated[tuple[Said, ...], Field(max_length=MAX_ITEMS)]


class CluerQuestion(Question):
    """Asks for the next clue for a card."""

    target: Word
    taboo: Words
    clues: Sayings = ()
    guesses: Sayings = ()

    async def answer(self, asked: Asked) -> dict[str, Any]:
        known = built_in_card(self.target, asked.language)
        card = Card(
            target=self.target.strip().lower(),
            taboo=tuple(word.strip().lower() for word in self.taboo),
            hints=known.hints if known else (),
        )
        view = position(card, self.clues, self.guesses, asked.language, asked.bot)
        clue = await TabooPlayer(asked.config()).strategy.clue(view)
        if clue is None:
            return {"clue": None, "error": f"{asked.model} has no more clues for {self.target}."}
        return {"clue": clue.text}


class GuesserQuestion(Question):
    """Asks for the likeliest targets, given the clues so far."""

    clues: Sayings = Field(min_length=1)
    guesses: Sayings = ()

    async def answer(self, asked: Asked) -> dict[str, Any]:
        view = position(None, self.clues, self.guesses, asked.language, asked.bot)
        # Ask for more than are needed, since those already tried are dropped.
        count = RANKED + min(len(self.guesses), RANKED)
        guesses = await TabooPlayer(asked.config()).strategy.guesses(view, count)
        fit = (guess.text for guess in guesses if not isinstance(guess, MaskedGuess))
        ranking = dict.fromkeys(filter(view.is_new, fit))
        return {"ranking": list(ranking)[:RANKED]}


QUESTIONS: dict[str, type[Question]] = {
    "taboo-clue": CluerQuestion,
    "taboo-guess": GuesserQuestion,
}
