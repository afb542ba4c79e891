"""The operator's choices about language models. Provider keys are read by litellm itself."""

from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import (
    Field,
    NonNegativeFloat,
    PositiveFloat,
    field_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from games.seats import LOCAL
from players.llm.calls import Cap, Effort, Tuning

MAX_MODELS = 24
"""With `local`, as many as one Discord menu holds."""
PROGRAM_PREFIX = "program:"
"""Begins the name of a player that is a program, and so no model."""
ModelName = Annotated[str, Field(max_length=100, pattern=r"^\S+$")]
_LARGEST = 10**15
"""Far past any real setting, and within what SQLite can store."""
_Allowance = Annotated[int, Field(ge=0, le=_LARGEST)]
_Count = Annotated[int, Field(gt=0, le=_LARGEST)]


class ModelSettings(BaseSettings):
    """The settings for language models: which are on offer, their timeouts and their caps."""

    model_config = SettingsConfigDict(
        env_prefix="GAMENIGHT_",
        env_file=".env",
        env_ignore_empty=True,
        extra="ignore",
        hide_input_in_errors=True,
    )

    models: Annotated[tuple[ModelName, ...], NoDecode] = Field(default=(), max_length=MAX_MODELS)
    """The litellm models on offer."""
    temperature: Annotated[float, Field(ge=0, le=2)] | None = None
    reasoning_effort: Effort = "none"
    max_reply_tokens: _Count | None = None

    call_seconds: PositiveFloat = 30
    answer_seconds: PositiveFloat = 60
    """For one answer, with all its queueing and retries."""
    attempts: _Count = 3
    rest_seconds: NonNegativeFloat = 30
    """How long a model that is down or too slow is left alone."""
    calls_per_provider: _Count = 8

    daily_dollars: NonNegativeFloat = 5
    daily_tokens: _Allowance = 5_000_000
    daily_calls: _Allowance = 5000
    server_daily_dollars: NonNegativeFloat = 1
    server_daily_tokens: _Allowance = 1_000_000
    server_daily_calls: _Allowance = 1000

    @property
    def tuning(self) -> Tuning:
        return Tuning(self.reasoning_effort, self.temperature, self.max_reply_tokens)

    @property
    def caps(self) -> tuple[Cap, Cap]:
        """A day's caps for one server, and for all of them."""
        return (
            Cap(self.server_daily_calls, self.server_daily_tokens, self.server_daily_dollars),
            Cap(self.daily_calls, self.daily_tokens, self.daily_dollars),
        )

    def offering(self, *models: str) -> Self:
        """These settings with more models on offer, such as those named on a command line."""
        return self.model_copy(update={"models": self._names([*self.models, *models])})

    @field_validator("models", mode="before")
    @classmethod
    def _names(cls, value: str | Iterable[str]) -> tuple[str, ...]:
        names = map(str.strip, value.split(",") if isinstance(value, str) else value)
        return tuple(dict.fromkeys(name for name in names if name and name != LOCAL))
