"""The operator's settings, from the environment and `.env`."""

from pathlib import Path
from typing import Literal, Self

from dotenv import load_dotenv
from platformdirs import user_data_path
from pydantic import Field, SecretStr, field_validator
from pydantic_settings import SettingsConfigDict

from players.llm.settings import ModelName, ModelSettings


class Settings(ModelSettings):
    model_config = SettingsConfigDict(
        env_ignore_empty=True, env_file_encoding="utf-8-sig", validate_by_name=True
    )

    discord_token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    data_dir: Path = Field(default_factory=lambda: user_data_path("gamenight", appauthor=False))
    bot_pace: float = Field(default=1.5, ge=0, le=30)
    """The least seconds that a bot takes over a move, so that people can follow."""
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    listen_model: ModelName | None = None
    """A litellm model that transcribes voice chat, in place of the local one."""
    speak_model: ModelName | None = None
    speak_voices: str = Field(
        default="alloy,echo,fable,onyx,nova,shimmer", pattern=r"^[^,]+(,[^,]+)*$"
    )
    """The voices of `speak_model` that the bots share out, comma-separated."""

    @classmethod
    def load(cls) -> Self:
        # litellm reads provider keys from the environment, so `.env` has to reach it too.
        load_dotenv(".env", encoding="utf-8-sig")
        return cls()

    @field_validator("data_dir")
    @classmethod
    def _expand_home(cls, path: Path) -> Path:
        return path.expanduser()

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: str) -> str:
        return level.upper()

    @property
    def database_path(self) -> Path:
        return self.data_dir / "gamenight.db"

    @property
    def models_dir(self) -> Path:
        return self.data_dir / "models"
