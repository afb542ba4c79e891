"""The Taboo questions: `taboo-clue`, `taboo-guess`, `taboo-buzz` and `taboo-judge`."""

from typing import Annotated, Any

from pydantic import Field, StringConstraints

from cli.ask.question import MAX_ITEMS, Asked, Question, Word, Words
from games.core import Refused
from games.taboo.buzzer import buzz
from games.taboo.cards import Card, built_in_card
from games.taboo.hushed import HushedGuess
from games.taboo.judge import judge
from games.taboo.positions import position
from players.taboo.player import TabooPlayer
from players.taboo.strategy import RANKED

MAX_SAID = 2000
Said = Annotated[str, StringConstraints(max_length=MAX_SAID)]
Sayings = Annotated[tuple[Said, ...], Field(max_length=MAX_ITEMS)]


class ClueQuestion(Question):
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


class GuessQuestion(Question):
    clues: Sayings = Field(min_length=1)
    guesses: Sayings = ()

    async def answer(self, asked: Asked) -> dict[str, Any]:
        view = position(None, self.clues, self.guesses, asked.language, asked.bot)
        # Some spare ones, in case of repeats.
        count = RANKED + min(len(self.guesses), RANKED)
        guesses = await TabooPlayer(asked.config()).strategy.guesses(view, count)
        fit = (guess.text for guess in guesses if not isinstance(guess, HushedGuess))
        ranking = dict.fromkeys(filter(view.is_new, fit))
        return {"ranking": list(ranking)[:RANKED]}


class BuzzQuestion(Question):
    target: Word
    taboo: Words
    said: Said

    async def answer(self, asked: Asked) -> dict[str, Any]:
        reason = buzz(self.said, self.target, self.taboo, asked.language)
        return {"buzz": reason is not None, "reason": reason or "It uses no word of the card."}


class JudgeQuestion(Question):
    target: Word
    said: Said

    async def answer(self, asked: Asked) -> dict[str, Any]:
        return judge(self.said, self.target, asked.language)._asdict()


QUESTIONS: dict[str, type[Question]] = {
    "taboo-clue": ClueQuestion,
    "taboo-guess": GuessQuestion,
    "taboo-buzz": BuzzQuestion,
    "taboo-judge": JudgeQuestion,
}
