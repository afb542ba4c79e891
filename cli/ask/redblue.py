"""The Red/Blue question: `redblue`."""

from typing import Any, Literal

from pydantic import Field

from cli.ask.question import Asked, Question
from games.core import Refused
from games.redblue.patterns import Answer, Colour
from games.redblue.positions import position
from games.redblue.setup import FULL_GAME, MOST_ROUNDS, SEATS
from games.redblue.view import Round
from players.redblue.player import RedBluePlayer


class ChoiceQuestion(Question):
    """Asks for a colour, given each earlier round's two colours and its answer."""

    player: Literal[1, 2]
    rounds: tuple[tuple[Colour, Colour, Answer], ...] = Field(max_length=MOST_ROUNDS)
    length: int = Field(default=FULL_GAME, ge=2, le=MOST_ROUNDS)
    seed: int = 0

    async def answer(self, asked: Asked) -> dict[str, Any]:
        if len(self.rounds) >= self.length:
            raise Refused(f"A game of {self.length} rounds is over. Give a greater length.")
        if any((played[2] is Answer.WAITING) != (at == 0) for at, played in enumerate(self.rounds)):
            raise Refused(f"The answer is {Answer.WAITING} in the first round, and in no other.")
        rounds = [Round((first, second), answer) for first, second, answer in self.rounds]
        view = position(rounds, self.length, SEATS[self.player - 1], self.seed, asked.bot)
        choice = await RedBluePlayer(asked.roster.config(asked.model)).act(view)
        return {"colour": choice.colour, "reason": str(choice.why)}


QUESTIONS: dict[str, type[Question]] = {"redblue": ChoiceQuestion}
