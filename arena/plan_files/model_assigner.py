"""Which model plays a seat: the plan's, one from --model, or its replacement from --map."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from itertools import permutations
from pathlib import Path

from arena.plan import Team
from games.core import Refused
from games.seats import LOCAL
from players.llm.settings import MAX_MODELS
from players.programs.command import Command, find_program, is_program

VARIABLES = ("$a", "$b", "$c")
MAX_MODEL_NAME = 100


class ModelAssigner:
    """Decides which model plays each seat, and keeps the teams' names distinct."""

    def __init__(self, models: Sequence[str] = (), renames: Sequence[str] = ()) -> None:
        """`renames` are written OLD=NEW, and apply to the plan's models alone."""
        self._renames = [_split(rename) for rename in renames]
        self._models = _distinct(models, "--model")
        """These fill the open seats and the variables."""
        self.locations = dict.fromkeys(self._models, "--model")
        """Where each model is first named."""
        self._from_command_line = {*self._models, *(new for _, new in self._renames)}
        self._teams: dict[str, tuple[Team, str]] = {}
        self._compares = False

    def suggest(self, models: Sequence[str]) -> None:
        """Offer a plan's own `models`, unless the command line has named some."""
        if not self._models:
            self._models = [self.model(model, "models") for model in _distinct(models, "models")]

    def model(self, written: str, location: str) -> str:
        """The model for a seat. An empty name leaves the seat to the first model on offer."""
        if not written and not self._models:
            raise Refused(f"{location}: no model is named. Add --model local, or --model MODEL.")
        if not written:
            return self._models[0]
        name = _checked(written, location)
        name = next((new for old, new in self._renames if fnmatchcase(name, old)), name)
        self.locations.setdefault(name, location)
        return name

    def bindings(self, seats: Sequence[str], location: str) -> Iterator[dict[str, str]]:
        """Each way of giving different models to the variables among `seats`."""
        variables = [variable for variable in VARIABLES if variable in seats]
        if len(variables) > len(self._models):
            raise Refused(
                f"{location}: it needs {len(variables)} different --model for "
                f"{', '.join(variables)}, and there are {len(self._models)}."
            )
        self._compares |= bool(variables)
        for models in permutations(self._models, len(variables)):
            yield dict(zip(variables, models, strict=True))

    def enter(self, team: Team, location: str) -> Team:
        """Register a team. Reports tell teams apart by name, so no two may share one."""
        first, where = self._teams.setdefault(team.name, (team, location))
        if first != team:
            differs = "players" if first.models != team.models else "settings or reasoning"
            raise Refused(
                f"{location}: a different team is called {team.name!r} too, with other "
                f"{differs} ({where}). Make them alike, or give each its own name."
            )
        return first

    def programs(self, models: Sequence[str], plan_folder: Path | None) -> dict[str, Command]:
        """Find each program, from the plan's folder or, for the command line's, the current one.

        A sheet has no `plan_folder`. People take one for mere data, so it may name no program.
        """
        commands = {}
        for model in filter(is_program, models):
            folder = Path() if model in self._from_command_line else plan_folder
            location = self.locations[model]
            if folder is None:
                raise Refused(
                    f"{location}: a sheet cannot start a program. Write a name there, "
                    "and add --map NAME=program:COMMAND."
                )
            try:
                commands[model] = find_program(model, folder)
            except Refused as refusal:
                raise Refused(f"{location}: {refusal}") from None
        return commands

    def require_all_used(self) -> None:
        if self._models[1:] and not self._compares:
            raise Refused("This plan takes one --model, for its open seats. It compares none.")


def _distinct(models: Sequence[str], location: str) -> list[str]:
    if len(models) > MAX_MODELS:
        raise Refused(f"{location}: a plan compares {MAX_MODELS} models at most.")
    return list(dict.fromkeys(_checked(model, location) for model in models))


def _split(rename: str) -> tuple[str, str]:
    old, _, new = map(str.strip, rename.partition("="))
    if not (old and new):
        raise Refused(f"--map {rename!r}: write it as OLD=NEW.")
    return old, _checked(new, "--map")


def _checked(model: str, location: str) -> str:
    if model.startswith("$"):
        known = ", ".join(VARIABLES)
        raise Refused(
            f"{location}: {model[:20]!r} is no model. A TOML plan's seats may be {known}."
        )
    if is_program(model):
        return model  # Its command is checked when the program is looked for.
    if not (0 < len(model) <= MAX_MODEL_NAME and model.isprintable()) or " " in model:
        raise Refused(f"{location}: {model[:MAX_MODEL_NAME]!r} is not a model's name.")
    return LOCAL if model.lower() == LOCAL else model
