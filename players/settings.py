"""The operator's choices about the AI players."""

from typing import Annotated

from pydantic import field_validator
from pydantic_settings import NoDecode

from players.llm.settings import ModelSettings
from players.playbook import PLAYBOOKS, STANDARD, Playbook


class PlayerSettings(ModelSettings):
    """The language model settings, and the choices that belong to one game's players."""

    protocol: Annotated[Playbook, NoDecode] = STANDARD
    taboo_language_model: bool = True
    """Off, the built-in Taboo guesser never fetches or loads its language model."""

    @field_validator("protocol", mode="before")
    @classmethod
    def _playbook(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        if value.lstrip().startswith("{"):
            return Playbook.model_validate_json(value)
        if value.lower() not in PLAYBOOKS:
            raise ValueError(f"choose {' or '.join(PLAYBOOKS)}, or give a JSON object")
        return PLAYBOOKS[value.lower()]
