"""Plans as sheets: a game in each row."""

from collections.abc import Sequence
from typing import cast

from arena.plan import (
    MAX_NAME,
    MAX_OPERATIVES,
    MAX_TEAMS,
    OPTIONS,
    PLAYER_COUNTS,
    PRESETS,
    Conditions,
    GameName,
    Lineup,
    Overrides,
    Plan,
    Team,
    describe,
    name_group,
)
from arena.plan_files.model_assigner import ModelAssigner
from arena.plan_files.sheet import WITH_REASONING, SheetRow
from games.codenames.setup import TEAMS
from importer.documents import FileRefused
from players.llm.replies import tidy
from players.playbook import STANDARD, Playbook


def plan_from_rows(rows: Sequence[SheetRow], assigner: ModelAssigner, overrides: Overrides) -> Plan:
    game = _game(rows)
    if game != "codenames" and overrides.preset == "showdown":
        raise FileRefused("A preset is for Codenames only.")
    preset = PRESETS[overrides.preset or "standard"]
    lineups: list[Lineup] = []
    for row in rows:
        if game == "codenames":
            teams = [_codenames_team(row, side, preset.playbook, assigner) for side in TEAMS]
        else:
            teams = [_players(row, game, assigner)]
        lineups.append(tuple(assigner.enter(team, f"row {row.number}") for team in teams))
    conditions = Conditions(game=game, options=OPTIONS[game](**preset.rules))
    repeats = 1 if overrides.games is None else overrides.games
    plan = Plan(conditions, lineups, repeats, overrides.seed or 0)
    if len(plan.teams) > MAX_TEAMS:
        raise FileRefused(f"A plan has {MAX_TEAMS} teams at most.")
    return plan


def written_seats(row: SheetRow, side: str) -> list[tuple[str, str]]:
    """Each Codenames seat's model, empty if it is open, and its column. Spymaster first."""
    named = [f"{side} operative {n}" for n in range(1, MAX_OPERATIVES + 1)]
    listed = max((n for n, column in enumerate(named, start=1) if row[column]), default=1)
    count = row.operatives(side)[0] or listed
    if count < listed:
        raise row.wrong(f"{side} operatives", f"{listed} or more, as that many are named")
    columns = [f"{side} spymaster", *named[:count]]
    columns = [column if row[column] else f"{side} model" for column in columns]
    return [(row[column], column) for column in columns]


def side_name(row: SheetRow, side: str, models: Sequence[str]) -> str:
    """A team's name. By default it is made as the Showdown's are, such as "1 with cot"."""
    if row[f"{side} team"]:
        return tidy(row[f"{side} team"], MAX_NAME)
    count, reasons = row.operatives(side)
    spymaster, *operatives = (bool(model) for model, _ in written_seats(row, side))
    if spymaster:
        name = describe("codenames", models)
    elif any(operatives):
        name = name_group(models[1:], counted=True)
    elif count or reasons is None:
        name = str(count or models[0])
    else:
        return "with cot" if reasons else "without cot"
    return tidy(name, MAX_NAME * 4) + (WITH_REASONING if reasons else "")


def _game(rows: Sequence[SheetRow]) -> GameName:
    game = ""
    for row in rows:
        written = row["game"].lower().replace("/", "") or game or "codenames"
        if written not in OPTIONS or game not in ("", written):
            raise row.wrong("game", game or " or ".join(OPTIONS))
        game = written
        for column in filter(row.cells.get, row.cells):
            if column.startswith(("player", "team") if game == "codenames" else TEAMS):
                raise FileRefused(
                    f"{row.location(column)}: this column is not for the game {game}."
                )
    return cast(GameName, game)


def _codenames_team(row: SheetRow, side: str, playbook: Playbook, assigner: ModelAssigner) -> Team:
    seats = written_seats(row, side)
    models = tuple(assigner.model(model, row.location(column)) for model, column in seats)
    if (reasons := row.operatives(side)[1]) is not None:
        playbook = playbook.model_copy(update={"written_reasoning": reasons})
    return Team(name=side_name(row, side, models), models=models, playbook=playbook)


def _players(row: SheetRow, game: GameName, assigner: ModelAssigner) -> Team:
    counts = PLAYER_COUNTS[game]
    columns = [f"player {n}" for n in range(1, PLAYER_COUNTS["taboo"].stop)]
    count = max([counts[0], *(n for n, column in enumerate(columns, start=1) if row[column])])
    if count not in counts:
        raise row.wrong(columns[count - 1], f"{counts[-1]} players at most")
    models = tuple(assigner.model(row[column], row.location(column)) for column in columns[:count])
    name = tidy(row["team"], MAX_NAME) or describe(game, models)
    playbook = PRESETS["standard"].playbook if game == "duet" else STANDARD
    return Team(name=name, models=models, playbook=playbook)
