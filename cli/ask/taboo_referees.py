"""The questions for Taboo's referees, typed or spoken: `taboo-buzz` and `taboo-judge`."""

from pathlib import Path
from typing import Any, Self

from pydantic import model_validator

from cli.ask.question import Asked, Question, Said, Word, Words
from cogs.taboo.voice_hearing import as_clue, as_guess
from games.taboo.actions import Clue
from games.taboo.buzzer import buzz
from games.taboo.cards import Card
from games.taboo.judge import is_close, judge


class RefereeQuestion(Question):
    """A card's target, and what a player said: as text, or as a recording."""

    target: Word
    said: Said | None = None
    audio: Path | None = None

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.said is None) == (self.audio is None):
            raise ValueError("Give either said or audio.")
        return self


class BuzzQuestion(RefereeQuestion):
    """Asks whether a clue breaks the rules of a card."""

    taboo: Words

    async def answer(self, asked: Asked) -> dict[str, Any]:
        if self.audio is None:
            reason = buzz(self.said or "", self.target, self.taboo, asked.language)
        else:
            card = Card(target=self.target, taboo=self.taboo)
            heard = await asked.recordings.recognise(self.audio)
            moves = (as_clue(each, card, asked.language) for each in heard)
            reason = next((it.buzzed for it in moves if isinstance(it, Clue) and it.buzzed), None)
        return {"buzz": reason is not None, "reason": str(reason or "It uses no word of the card.")}


class JudgeQuestion(RefereeQuestion):
    """Asks whether a guess names the target, or comes close."""

    async def answer(self, asked: Asked) -> dict[str, Any]:
        if self.audio is not None:
            card = Card(target=self.target, taboo=())
            heard = await asked.recordings.recognise(self.audio)
            guesses = [guess for each in heard if (guess := as_guess(each, card, asked.language))]
            if right := next((guess for guess in guesses if guess.accepted), None):
                return {"correct": True, "close": False, "reason": str(right.accepted)}
            close = any(is_close(guess.text, self.target, asked.language) for guess in guesses)
            return {"correct": False, "close": close, "reason": "The target was not heard."}
        said = self.said or ""
        correct, reason = judge(said, self.target, asked.language)
        close = not correct and is_close(said, self.target, asked.language)
        return {"correct": correct, "close": close, "reason": str(reason)}


QUESTIONS: dict[str, type[Question]] = {"taboo-buzz": BuzzQuestion, "taboo-judge": JudgeQuestion}
