"""Which model plays a seat: the plan's, one from --model, or its replacement from --map."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from itertools import permutations

from arena.plan import Team
from games.core import Refused
from games.seats import LOCAL
from players.llm.settings import MAX_MODELS

VARIABLES = ("$a", "$b", "$c")
MAX_MODEL_NAME = 100


class ModelAssigner:
    """Decides which model plays each seat, and keeps the teams' names distinct."""

    def __init__(self, models: Sequence[str] = (), renames: Sequence[str] = ()) -> None:
        """`renames` are written OLD=NEW, and apply to the plan's models alone."""
        self._renames = [_split(rename) for rename in renames]
        self._models = _distinct(models, "--model")
        """These fill the open seats and the variables."""
        self.places = dict.fromkeys(self._models, "--model")
        """Where each model is first named."""
        self._teams: dict[str, Team] = {}
        self._compares = False

    def suggest(self, models: Sequence[str]) -> None:
        """A plan's own `models`, which give way to the command line's."""
        if not self._models:
            self._models = [self.model(model, "models") for model in _distinct(models, "models")]

    def model(self, written: str, place: str) -> str:
        """An empty name is an open seat, which the first model on offer takes."""
        if not written and not self._models:
            raise Refused(f"{place}: no model is named. Add --model local, or --model MODEL.")
        if not written:
            return self._models[0]
        name = _checked(written, place)
        name = next((new for old, new in self._renames if fnmatchcase(name, old)), name)
        self.places.setdefault(name, place)
        return name

    def bindings(self, seats: Sequence[str], place: str) -> Iterator[dict[str, str]]:
        """Each way of giving different models to the variables among `seats`."""
        variables = [variable for variable in VARIABLES if variable in seats]
        if len(variables) > len(self._models):
            raise Refused(
                f"{place}: it needs {len(variables)} different --model for "
                f"{', '.join(variables)}, and there are {len(self._models)}."
            )
        self._compares |= bool(variables)
        for models in permutations(self._models, len(variables)):
            yield dict(zip(variables, models, strict=True))

    def enter(self, team: Team, place: str) -> Team:
        """Register a team. Reports tell teams apart by name, so no two may share one."""
        if self._teams.setdefault(team.name, team) != team:
            raise Refused(f"{place}: a different team is called {team.name!r} too. Name it.")
        return self._teams[team.name]

    def require_all_used(self) -> None:
        if self._models[1:] and not self._compares:
            raise Refused("This plan takes one --model, for its open seats. It compares none.")


def _distinct(models: Sequence[str], place: str) -> list[str]:
    if len(models) > MAX_MODELS:
        raise Refused(f"{place}: a plan compares {MAX_MODELS} models at most.")
    return list(dict.fromkeys(_checked(model, place) for model in models))


def _split(rename: str) -> tuple[str, str]:
    old, _, new = map(str.strip, rename.partition("="))
    if not (old and new):
        raise Refused(f"--map {rename!r}: write it as OLD=NEW.")
    return old, _checked(new, "--map")


def _checked(model: str, place: str) -> str:
    if model.startswith("$"):
        known = ", ".join(VARIABLES)
        raise Refused(f"{place}: {model[:20]!r} is no model. A TOML plan's seats may be {known}.")
    if not (0 < len(model) <= MAX_MODEL_NAME and model.isprintable()) or " " in model:
        raise Refused(f"{place}: {model[:MAX_MODEL_NAME]!r} is not a model's name.")
    return LOCAL if model.lower() == LOCAL else model
