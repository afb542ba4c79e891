"""Plans in TOML: teams, and how many games each pairing plays."""

import tomllib
from collections.abc import Collection, Iterator, Mapping
from itertools import combinations
from pathlib import Path
from random import Random
from typing import Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from arena.adapters import ADAPTERS
from arena.plan import (
    MAX_GAMES,
    MAX_NAME,
    MAX_OPERATIVES,
    MAX_TEAMS,
    NOT_FOR_BOTS,
    OPTIONS,
    PLAYER_COUNTS,
    PRESETS,
    Conditions,
    GameName,
    Lineup,
    ModelHandling,
    Overrides,
    Plan,
    Team,
    TeamChoices,
    describe,
    with_settings,
)
from arena.plan_files.model_assigner import ModelAssigner
from arena.plan_files.templates import TemplateFiles
from games.core import Options, Refused
from importer.documents import FileRefused
from players.llm.replies import tidy
from players.playbook import Playbook
from players.programs.command import USUAL_SECONDS

ModelT = TypeVar("ModelT", bound=BaseModel)
MAX_LENGTH = 100_000
MAX_DOTS = 200
"""The most dots in one line. tomllib takes quadratic time and memory over a dotted key."""
_WITH_PROTOCOL = ("codenames", "duet")
_MODES = {"codenames": ("teams", "solo"), "taboo": ("party",)}


class _Entry(TeamChoices):
    model_config = ConfigDict(strict=True)

    name: str = Field(default="", max_length=MAX_NAME)
    model: str = ""
    """It plays the seats that name no model."""
    protocol: dict[str, object] = Field(default_factory=dict)
    prompts: dict[str, str] = Field(default_factory=dict)


class _CodenamesEntry(_Entry):
    spymaster: str = ""
    operatives: int | list[str] = 1


class _PlayersEntry(_Entry):
    players: int | list[str] | None = None


class _File(ModelHandling):
    model_config = ConfigDict(strict=True)

    about: str = ""
    game: GameName
    games: int = Field(default=10, ge=1, le=MAX_GAMES)
    seed: int = Field(default=0, gt=-(2**256), lt=2**256)
    preset: Literal["standard", "showdown"] = "standard"
    models: list[str] = Field(default_factory=list)
    rules: dict[str, object] = Field(default_factory=dict)
    protocol: dict[str, object] = Field(default_factory=dict)
    prompts: dict[str, str] = Field(default_factory=dict)
    program_seconds: float = Field(default=USUAL_SECONDS, gt=0, le=86_400)
    program_variables: list[str] = Field(default_factory=list)
    teams: list[dict[str, object]] = Field(min_length=1, max_length=MAX_TEAMS)


def read_toml(
    text: str, folder: Path, assigner: ModelAssigner, overrides: Overrides, templates: TemplateFiles
) -> Plan:
    """Read a plan. The templates and programs that it names are found from `folder`."""
    changes = {key: value for key, value in overrides._asdict().items() if value is not None}
    file = _validated(_File, _parse(text) | changes)
    if file.game != "codenames" and file.preset != "standard":
        raise FileRefused("A preset is for Codenames only.")
    if file.game not in _WITH_PROTOCOL and file.protocol:
        raise FileRefused("A protocol is for Codenames and Duet only.")
    assigner.suggest(file.models)
    handling = {key: getattr(file, key) for key in ModelHandling.model_fields}
    options = _options(file.game, PRESETS[file.preset].rules | file.rules)
    conditions = Conditions(game=file.game, options=options, **handling)
    prompts = templates.read(file.game, file.prompts, folder, "prompts")
    teams: dict[str, Team] = {}
    for number, written in enumerate(file.teams, start=1):
        place = f"team {number}"
        kind = _CodenamesEntry if file.game == "codenames" else _PlayersEntry
        entry: _Entry = _validated(kind, written, place)
        own = templates.read(file.game, entry.prompts, folder, f"{place}, prompts")
        shared = Team(
            name="",
            models=(),
            playbook=_playbook(file, entry, options, place),
            prompts=tuple(sorted((prompts | own).items())),
            **entry.model_dump(include=set(TeamChoices.model_fields)),
        )
        for team in _teams(file, entry, shared, assigner, place):
            teams[team.name] = assigner.enter(team, place)
            if len(teams) > MAX_TEAMS:
                raise FileRefused(f"{place}: a plan has {MAX_TEAMS} teams at most.")
    models = [model for team in teams.values() for model in team.models]
    programs = {
        model: command._replace(seconds=file.program_seconds, variables=file.program_variables)
        for model, command in assigner.programs(models, folder).items()
    }
    lineups: list[Lineup] = [(team,) for team in teams.values()]
    if not conditions.has_sides:
        return Plan(conditions, lineups, file.games, file.seed, programs)
    if file.games % 2:
        raise FileRefused(f"games: {file.games} is odd, and each board is played from both sides.")
    lineups = _round_robin(list(teams.values()))
    return Plan(conditions, lineups, file.games // 2, file.seed, programs)


def _parse(text: str) -> dict[str, object]:
    if len(text) > MAX_LENGTH:
        raise FileRefused(f"A plan in TOML has {MAX_LENGTH:,} characters at most.")
    for number, line in enumerate(text.split("\n"), start=1):
        if line.count(".") > MAX_DOTS:
            raise FileRefused(f"line {number}: a line has {MAX_DOTS} dots at most.")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise FileRefused(f"It is not valid TOML: {error}.") from None


def _options(game: GameName, rules: Mapping[str, object]) -> Options:
    options = _validated(OPTIONS[game], rules, "rules", unlisted=NOT_FOR_BOTS[game])
    if needless := next((rule for rule in NOT_FOR_BOTS[game] if rule in rules), None):
        raise FileRefused(f"rules, {needless}: it has no meaning in the arena.")
    if "mode" in rules and rules["mode"] not in _MODES[game]:
        raise FileRefused(f"rules, mode: the arena plays {' or '.join(_MODES[game])}.")
    try:
        ADAPTERS[game].deal(options, Random(0))
    except Refused as refusal:
        raise FileRefused(f"rules: {refusal}") from None
    return options


def _teams(
    file: _File, entry: _Entry, shared: Team, assigner: ModelAssigner, place: str
) -> Iterator[Team]:
    """One team for each way to fill the entry's variables, apart from the order of equal seats.

    `shared` has all that these teams have in common.
    """
    if isinstance(entry, _CodenamesEntry):
        counts = range(1, MAX_OPERATIVES + 1)
        seats = [entry.spymaster, *_seats(entry.operatives, counts, f"{place}, operatives")]
    else:
        assert isinstance(entry, _PlayersEntry)
        counts = PLAYER_COUNTS[file.game]
        players = counts.start if entry.players is None else entry.players
        seats = _seats(players, counts, f"{place}, players")
    seats = [seat or entry.model for seat in seats]
    own = entry.model_dump(include=set(TeamChoices.model_fields), exclude_none=True)
    own |= {role: Path(template).stem for role, template in entry.prompts.items()}
    leaders, seen = int(file.game == "codenames"), set()
    for binding in assigner.bindings(seats, place):
        models = tuple(binding.get(seat) or assigner.model(seat, place) for seat in seats)
        if (likeness := (*models[:leaders], *sorted(models[leaders:]))) not in seen:
            seen.add(likeness)
            name = tidy(entry.name, MAX_NAME)
            for variable, model in binding.items():
                name = name.replace(variable, model)
            name = name or with_settings(describe(file.game, models), own)
            yield shared.model_copy(update={"name": name, "models": models})


def _playbook(file: _File, entry: _Entry, options: Options, place: str) -> Playbook:
    if file.game not in _WITH_PROTOCOL and entry.protocol:
        raise FileRefused(f"{place}: a protocol is for Codenames and Duet only.")
    plans = _validated(Playbook, dict(PRESETS[file.preset].playbook) | file.protocol, "protocol")
    # Bots that passed against the rules would only be refused.
    ruled = {} if getattr(options, "may_pass", True) else {"may_pass": False}
    return _validated(Playbook, dict(plans) | entry.protocol | ruled, f"{place}, protocol")


def _seats(written: int | list[str], counts: range, place: str) -> list[str]:
    count = written if isinstance(written, int) else len(written)
    if count not in counts:
        allowed = f"{counts[0]} to {counts[-1]}" if counts[1:] else counts[0]
        raise FileRefused(f"{place}: a team has {allowed}.")
    return [""] * count if isinstance(written, int) else written


def _round_robin(teams: list[Team]) -> list[Lineup]:
    """Pair every team with every other. A team with no rival plays itself."""
    pairings = list(combinations(teams, 2)) or [(teams[0], teams[0])]
    return [lineup for pairing in pairings for lineup in (pairing, pairing[::-1])]


def _validated(
    kind: type[ModelT],
    written: Mapping[str, object],
    place: str = "",
    unlisted: Collection[str] = (),
) -> ModelT:
    try:
        return kind.model_validate(written)
    except ValidationError as error:
        # A misspelt key explains a missing one.
        problem = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        where = ", ".join(filter(None, (place, *map(str, problem["loc"][:1]))))
        if problem["type"] == "extra_forbidden":
            known = ", ".join(sorted(kind.model_fields.keys() - {*unlisted}))
            raise FileRefused(f"{where}: there is no such key. Choose from: {known}.") from None
        raise FileRefused(f"{where}: {problem['msg'].removeprefix('Value error, ')}") from None
