"""A checked plan, and the games that it stands for."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, SerializeAsAny

from games.codenames.setup import CodenamesOptions
from games.core import Level, Options, Refused
from games.duet.setup import DuetOptions
from games.redblue.setup import RedBlueOptions
from games.seats import Record
from games.taboo.setup import TabooOptions
from players.llm.calls import Effort, Tuning
from players.playbook import SHOWDOWN, STANDARD, Playbook
from players.programs.command import Command

MAX_GAMES = 1_000_000
MAX_TEAMS = 100
MAX_NAME = 200
MAX_OPERATIVES = 5
PLAYER_COUNTS = {"taboo": range(3, 9), "redblue": range(2, 3), "duet": range(2, 3)}
GameName = Literal["codenames", "duet", "taboo", "redblue"]
OPTIONS: dict[GameName, type[Options]] = {
    "codenames": CodenamesOptions,
    "duet": DuetOptions,
    "taboo": TabooOptions,
    "redblue": RedBlueOptions,
}
_FOR_PEOPLE = ("model", "timer", "voice", "casual", "bot_picks", "clue_seconds", "guess_seconds")
NOT_FOR_BOTS: dict[GameName, tuple[str, ...]] = dict.fromkeys(OPTIONS, _FOR_PEOPLE) | {
    "duet": (*_FOR_PEOPLE, "mode", "agents", "red_starts", "may_pass", "extra_guess")
}
"""The options of each game that have no meaning in the arena."""
_GRID_PROMPTS = {"spymaster": "codenames/spymaster", "operative": "codenames/operative"}
PROMPTS: dict[GameName, dict[str, str]] = {
    "codenames": _GRID_PROMPTS,
    "duet": _GRID_PROMPTS,
    "taboo": {"cluer": "taboo/cluer", "guesser": "taboo/guesser"},
    "redblue": {"choice": "redblue/choice"},
}
"""The templates that a plan may replace, by the key that it names each with."""
SETTING_WORDS = {"reasoning_effort": "effort", "max_reply_tokens": "reply limit"}
_RELEASED_REPLY_LIMIT = 2000
Templates = tuple[tuple[str, str], ...]
"""The name of each template that is replaced, and the text that replaces it."""
_Temperature = Annotated[float, Field(ge=0, le=2)]
_ReplyLimit = Annotated[int, Field(ge=1, le=1_000_000)]


class Preset(NamedTuple):
    """A named set of Codenames rules, with the protocol that bots play by."""

    rules: dict[str, object]
    playbook: Playbook


PRESETS = {
    # The veto is the built-in AI's judgement, which would pass for the model's.
    "standard": Preset({}, STANDARD.model_copy(update={"veto": False})),
    "showdown": Preset(
        {"agents": 8, "red_starts": True, "may_pass": False, "extra_guess": False}, SHOWDOWN
    ),
}


class Overrides(NamedTuple):
    """The values from the command line that replace the plan's own."""

    preset: str | None = None
    games: int | None = None
    seed: int | None = None


class TeamChoices(Record):
    """What a team may choose for itself. With None, the plan's choice applies."""

    reasoning_effort: Effort | None = None
    temperature: _Temperature | None = None
    max_reply_tokens: _ReplyLimit | None = None
    level: Annotated[Level, Field(strict=False)] | None = None


class Team(TeamChoices):
    """A named group of models that play together."""

    name: str
    models: tuple[str, ...]
    """The model in each seat. In Codenames the spymaster's comes first."""
    playbook: Playbook = STANDARD
    prompts: Templates = ()
    """Its own templates."""


class ModelHandling(Record):
    """How models are called, in any game."""

    temperature: _Temperature | None = None
    reasoning_effort: Effort = "none"
    max_reply_tokens: _ReplyLimit | None = None
    fallback: bool = False
    """The built-in AI moves for a model that fails."""
    clock: Literal["simulated", "real"] = "simulated"
    """Only Taboo uses it."""


class Conditions(ModelHandling):
    """Everything that all of a plan's games have in common."""

    game: GameName
    options: SerializeAsAny[Options]

    @property
    def is_solo(self) -> bool:
        return isinstance(self.options, CodenamesOptions) and self.options.mode == "solo"

    @property
    def has_sides(self) -> bool:
        return self.game == "codenames" and not self.is_solo

    def tuning_of(self, team: Team) -> Tuning:
        own = team.model_dump(include=set(Tuning._fields), exclude_none=True)
        return Tuning(**(self.model_dump(include=set(Tuning._fields)) | own))

    def stamp(self) -> str:
        """These conditions as a part of a game's key, which stored folders must keep matching."""
        was_default = self.max_reply_tokens == _RELEASED_REPLY_LIMIT
        left_out = {"max_reply_tokens"} if was_default else None
        return self.model_dump_json(exclude_defaults=True, exclude=left_out)


Lineup = tuple[Team, ...]
"""One game's teams: red and blue, or a single one."""


class PlannedGame(NamedTuple):
    """One game of a plan, before it is played."""

    number: int
    key: str
    """Identifies the game in a folder. It changes only with what could change the result."""
    board: str
    """The seed of the deal."""
    teams: Lineup


@dataclass(frozen=True)
class Plan:
    """The lineups to play, how often each plays, and under which conditions."""

    conditions: Conditions
    lineups: Sequence[Lineup]
    repeats: int
    seed: int
    programs: Mapping[str, Command] = field(default_factory=dict)
    """The command for each of its models that is a program."""

    def __post_init__(self) -> None:
        games = len(self.lineups) * self.repeats
        if not 0 < games <= MAX_GAMES:
            raise Refused(f"A plan has 1 to {MAX_GAMES:,} games, and this one has {games:,}.")

    def __len__(self) -> int:
        return len(self.lineups) * self.repeats

    @property
    def teams(self) -> list[Team]:
        return list({team.name: team for lineup in self.lineups for team in lineup}.values())

    @property
    def models(self) -> list[str]:
        return list(dict.fromkeys(model for team in self.teams for model in team.models))

    def games(self) -> Iterator[PlannedGame]:
        """The plan's games.

        Two teams play each board from both sides, and all teams that play alone get the same
        boards.
        """
        conditions = self.conditions.stamp()
        stamps = {team.name: team.model_dump_json(exclude_defaults=True) for team in self.teams}
        met: Counter[tuple[str, ...]] = Counter()
        for index in range(len(self)):
            teams = self.lineups[index % len(self.lineups)]
            names = tuple(team.name for team in teams)
            met[names] += 1
            board = _digest(self.seed, met[names], *(sorted(names) if names[1:] else ()))[:12]
            key = _digest(conditions, board, *(stamps[name] for name in names))
            yield PlannedGame(index + 1, key, board, teams)


def describe(game: GameName, models: Sequence[str]) -> str:
    """A name for a team that has been given none."""
    if game != "codenames":
        return name_group(models)
    spymaster, *operatives = models
    if len(set(models)) > 1:
        return f"{spymaster} → {name_group(operatives, counted=True)}"
    return name_group(operatives, counted=True)


def name_group(models: Sequence[str], *, counted: bool = False) -> str:
    if len(set(models)) > 1:
        return " + ".join(models)
    return f"{models[0]} ×{len(models)}" if counted and models[1:] else models[0]


def with_settings(name: str, settings: Mapping[str, object]) -> str:
    """A name with the settings that tell it from its namesakes, as in "local (level easy)"."""
    words = (
        f"{SETTING_WORDS.get(key, key)} {'default' if value is None else value}"
        for key, value in settings.items()
    )
    return f"{name} ({', '.join(words)})" if settings else name


def fingerprint(templates: Templates) -> str:
    return _digest(*templates)[:8]


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]
