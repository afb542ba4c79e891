"""The Taboo questions: `taboo-clue`, `taboo-guess`, `taboo-buzz` and `taboo-judge`."""

from typing import Annotated, Any

from pydantic import Field, StringConstraints

from cli.ask.question import MAX_ITEMS, Asked, Question, Word, Words
from games.core import Refused
from games.taboo.buzzer import buzz
from games.taboo.cards import Card, built_in_card
from games.taboo.judge import is_close, judge
from games.taboo.masked_guess import MaskedGuess
from games.taboo.positions import position
from players.taboo.player import TabooPlayer
from players.taboo.strategy import RANKED

MAX_SAID = 2000
Said = Annotated[str, StringConstraints(max_length=MAX_SAID)]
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
            raise Refused(f"{asked.model} has no more clues for {self.target}.")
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


class BuzzQuestion(Question):
    """Asks whether a clue breaks the rules of a card."""

    target: Word
    taboo: Words
    said: Said

    async def answer(self, asked: Asked) -> dict[str, Any]:
        reason = buzz(self.said, self.target, self.taboo, asked.language)
        return {"buzz": reason is not None, "reason": reason or "It uses no word of the card."}


class JudgeQuestion(Question):
    """Asks whether a guess names the target, or comes close."""

    target: Word
    said: Said

    async def answer(self, asked: Asked) -> dict[str, Any]:
        correct, reason = judge(self.said, self.target, asked.language)
        close = not correct and is_close(self.said, self.target, asked.language)
        return {"correct": correct, "close": close, "reason": reason}


QUESTIONS: dict[str, type[Question]] = {
    "taboo-clue": CluerQuestion,
    "taboo-guess": GuesserQuestion,
    "taboo-buzz": BuzzQuestion,
    "taboo-judge": JudgeQuestion,
}
