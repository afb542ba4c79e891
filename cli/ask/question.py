"""What every question to `gamenight ask` has in common."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, Field, StringConstraints

from cli.ask.audio import Recordings
from games.core import Refused
from games.seats import LOCAL, Bot
from players.config import PlayerConfig
from players.local import LANGUAGES
from players.roster import Roster

MAX_ITEMS = 100
MAX_SAID = 2000
Said = Annotated[str, StringConstraints(max_length=MAX_SAID)]
Word = Annotated[str, StringConstraints(min_length=1, max_length=100, pattern=r"\S")]
Words = Annotated[tuple[Word, ...], Field(max_length=MAX_ITEMS)]


@dataclass(frozen=True)
class Asked:
    """The player that answers the questions, and the language that they are in."""

    roster: Roster
    model: str
    language: str
    recordings: Recordings

    @property
    def bot(self) -> Bot:
        return Bot(name="Inky", model=self.model)

    def config(self) -> PlayerConfig:
        """The config for a player. The built-in AI is refused a language that it cannot play."""
        if self.model == LOCAL and self.language not in LANGUAGES:
            raise Refused(f"local plays {', '.join(LANGUAGES)}. Name a model with --player.")
        return self.roster.config(self.model)


class Question(BaseModel):
    """One line of input. Fields that it does not declare are dropped, and never reach a player."""

    @abstractmethod
    async def answer(self, asked: Asked) -> dict[str, Any]: ...
