"""What every question to `gamenight ask` has in common."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, StringConstraints

from games.seats import Bot
from players.roster import Roster

Word = Annotated[str, StringConstraints(min_length=1, max_length=100, pattern=r"\S")]


@dataclass(frozen=True)
class Asked:
    """Who is asked, and in which language."""

    roster: Roster
    model: str
    language: str

    @property
    def bot(self) -> Bot:
        return Bot(name="Inky", model=self.model)


class Question(BaseModel):
    """Fields that a question does not declare are dropped, so they never reach a player."""

    @abstractmethod
    async def answer(self, asked: Asked) -> dict[str, Any]: ...
