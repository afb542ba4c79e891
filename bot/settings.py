"""The operator's settings, from the environment and `.env`."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self

from dotenv import load_dotenv
from platformdirs import user_data_path
from pydantic import Field, PositiveFloat, SecretStr, ValidationError, field_validator
from pydantic_settings import NoDecode, SettingsConfigDict

from bot.shards import Shards
from players.llm.settings import ModelName
from players.settings import PlayerSettings


class BadSetting(Exception):
    """A setting that cannot be used. Each line of the message names one and says why."""


class Settings(PlayerSettings):
    """Everything that an operator can set."""

    model_config = SettingsConfigDict(
        env_ignore_empty=True, env_file_encoding="utf-8-sig", validate_by_name=True
    )

    discord_token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    data_dir: Path = Field(default_factory=lambda: user_data_path("gamenight", appauthor=False))
    bot_pace: float = Field(default=1.5, ge=0, le=30)
    """The least seconds that a bot takes over a move, so that people can follow."""
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    requests_per_second: PositiveFloat = 42
    """For all processes together. Discord allows 50, unless it has granted more."""
    shards: Annotated[Shards | None, NoDecode] = None
    """This process's shards, as in 0-3/8. Without it, it runs as many as Discord asks for."""
    listen_model: ModelName | None = None
    """A litellm model that transcribes voice chat, in place of the local one."""
    speak_model: ModelName | None = None
    speak_voices: str = Field(
        default="alloy,echo,fable,onyx,nova,shimmer", pattern=r"^[^,]+(,[^,]+)*$"
    )
    """The voices of `speak_model` that the bots share out, comma-separated."""

    @classmethod
    def load(cls) -> Self:
        """Read the settings, or raise `BadSetting`."""
        try:
            # litellm reads provider keys from the environment, so `.env` has to reach it too.
            load_dotenv(".env", encoding="utf-8-sig")
            return cls()
        except ValidationError as error:
            problems = (
                f"GAMENIGHT_{str(problem['loc'][0]).upper()}: "
                + problem["msg"].removeprefix("Value error, ")
                for problem in error.errors()
            )
            raise BadSetting("\n".join(problems)) from None
        except (ValueError, OSError) as error:
            raise BadSetting(f"cannot read .env. Save it as UTF-8. ({error})") from None

    def require_token(self) -> str:
        """The bot's token, or `BadSetting` if there is none that could be sent to Discord."""
        if self.discord_token is None:
            raise BadSetting(
                "DISCORD_TOKEN is not set. Put your bot's token in .env: see .env.example."
            )
        if not re.fullmatch("[!-~]+", token := self.discord_token.get_secret_value()):
            raise BadSetting(
                "DISCORD_TOKEN has a space, a line break or another character that no token has. "
                "Copy it again from your application's Bot page."
            )
        return token

    @field_validator("discord_token", mode="before")
    @classmethod
    def _trim(cls, token: object) -> object:
        return (token.strip() or None) if isinstance(token, str) else token

    @field_validator("data_dir")
    @classmethod
    def _expand_home(cls, path: Path) -> Path:
        try:
            return path.expanduser()
        except RuntimeError:
            raise ValueError(f"no home folder is known for {path.parts[0]}") from None

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: str) -> str:
        return level.upper()

    @field_validator("shards", mode="plain")
    @classmethod
    def _shard_range(cls, value: str | None) -> Shards | None:
        if value is None:
            return None
        found = re.fullmatch(r"(\d{1,4})(?:-(\d{1,4}))?/(\d{1,4})", value.strip())
        if not found or not int(found[1]) <= int(found[2] or found[1]) < int(found[3]):
            raise ValueError("write first-last/count, such as 0-3/8")
        return Shards(range(int(found[1]), int(found[2] or found[1]) + 1), int(found[3]))

    @property
    def own_shards(self) -> Shards:
        return self.shards or Shards()

    @property
    def pulse_path(self) -> Path:
        return self.data_dir / "locks" / f"{self.own_shards.name}.pulse"

    @property
    def database_path(self) -> Path:
        return self.data_dir / "gamenight.db"

    @property
    def models_dir(self) -> Path:
        return self.data_dir / "models"
