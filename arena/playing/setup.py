"""The record of what a run was played with."""

from collections.abc import Mapping
from importlib.metadata import version

from arena.plan import NOT_FOR_BOTS, Conditions, Plan, Team, fingerprint
from arena.results import Settings, Setup, TeamSetup
from games.seats import LOCAL


def setup_of(plan: Plan) -> Setup:
    conditions = plan.conditions
    unused = {"level", *NOT_FOR_BOTS[conditions.game]}
    rules = conditions.options.model_dump(mode="json", exclude=unused)
    programs = {model: command.fingerprint() for model, command in plan.programs.items()}
    return Setup(
        version=version("gamenight"),
        seed=plan.seed,
        planned=len(plan),
        rules=rules | ({"clock": conditions.clock} if conditions.game == "taboo" else {}),
        teams={team.name: _team(conditions, team, programs) for team in plan.teams},
    )


def _team(conditions: Conditions, team: Team, programs: Mapping[str, str | None]) -> TeamSetup:
    has_protocol = conditions.game in ("codenames", "duet")
    return TeamSetup(
        models=team.models,
        settings={model: _settings(conditions, team, model, programs) for model in team.models},
        protocol=team.playbook.model_dump(mode="json") if has_protocol else {},
    )


def _settings(
    conditions: Conditions, team: Team, model: str, programs: Mapping[str, str | None]
) -> Settings:
    """Only what bears on this kind of player, so that `local` is the same at any temperature."""
    level = (team.level or conditions.options.level).value
    if model == LOCAL:
        return {"level": level}
    settings: Settings = {"fallback": level if conditions.fallback else None}
    if conditions.game == "taboo":  # There the level sets every bot's pace.
        settings["level"] = level
    if model in programs:
        settings["files"] = programs[model]
    else:
        settings |= conditions.tuning_of(team)._asdict()
        settings["prompts"] = fingerprint(team.prompts) if team.prompts else None
    return settings
