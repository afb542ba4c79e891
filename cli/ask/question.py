"""What every question to `gamenight ask` has in common."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, Field, StringConstraints

from games.core import Refused
from games.seats import LOCAL, Bot
from players.config import PlayerConfig
from players.local import LANGUAGES
from players.roster import Roster

MAX_ITEMS = 100
Word = Annotated[str, StringConstraints(min_length=1, max_length=100, pattern=r"\S")]
Words = Annotated[tuple[Word, ...], Field(max_length=MAX_ITEMS)]


@dataclass(frozen=True)
class Asked:
    """Who is asked, and in which language."""

    roster: Roster
    model: str
    language: str

    @property
    def bot(self) -> Bot:
        return Bot(name="Inky", model=self.model)

    def config(self) -> PlayerConfig:
        """For a question that needs a player. The referees answer in any language."""
        if self.model == LOCAL and self.language not in LANGUAGES:
            raise Refused(f"local plays {' and '.join(LANGUAGES)}. Name a model with --player.")
        return self.roster.config(self.model)


class Question(BaseModel):
    """Fields that a question does not declare are dropped, so they never reach a player."""

    @abstractmethod
    async def answer(self, asked: Asked) -> dict[str, Any]: ...
