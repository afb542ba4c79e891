"""What the roster tells a game's player about its seat."""

from dataclasses import dataclass
from pathlib import Path

from players.llm.gateway import Model
from players.playbook import Playbook
from players.programs.protocol import Program


@dataclass(frozen=True)
class PlayerConfig:
    """What a game's player is built from: its model, its playbook and how it handles failure."""

    model: Model | None
    """None for the built-in AI, and for a program."""
    playbook: Playbook
    models_dir: Path | None
    """Where the built-in AI keeps what it downloads. With None it downloads nothing."""
    fallback: bool
    """Whether the built-in AI moves when the model fails. Otherwise `ModelFailure` is raised."""
    taboo_language_model: bool = True
    """Whether the built-in Taboo guesser uses its small language model."""
    program: Program | None = None
    """Plays in place of a model. No name, and so no setting, can put one here."""
