"""Finding a plan, and checking all that can be checked without a call."""

from dataclasses import replace
from pathlib import Path

from arena.files import naming_file, read_file, to_text
from arena.plan import Overrides, Plan
from arena.plan_files.model_assigner import ModelAssigner
from arena.plan_files.ready_made import ready_made
from arena.plan_files.sheet import read_sheet
from arena.plan_files.sheet_plan import plan_from_rows
from arena.plan_files.templates import TemplateFiles
from arena.plan_files.toml import read_toml
from games.core import Refused
from games.seats import LOCAL
from players.llm.failures import ModelFailure
from players.llm.listing import Listing
from players.llm.provider import look_up


def load_plan(
    source: str,
    assigner: ModelAssigner,
    overrides: Overrides,
    templates: TemplateFiles | None = None,
) -> Plan:
    """Load the plan that `source` names: a file's path, or a ready-made plan's name."""
    path, plans = Path(source), ready_made()
    templates = templates or TemplateFiles()
    with naming_file(source):
        if source in plans and not path.is_file():
            plan = read_toml(plans[source], Path(), assigner, overrides, templates)
        elif not path.is_file():
            raise Refused(f"There is no such file. The ready-made plans are: {', '.join(plans)}.")
        elif ".toml" in (suffix.lower() for suffix in path.suffixes):
            plan = read_toml(to_text(read_file(path)), path.parent, assigner, overrides, templates)
        else:
            plan = plan_from_rows(read_sheet(read_file(path)), assigner, overrides)
            plan = replace(plan, programs=assigner.programs(plan.models, plan_folder=None))
        assigner.require_all_used()
    return plan


def look_up_models(plan: Plan, assigner: ModelAssigner) -> dict[str, Listing]:
    """The plan's language models. Slow, as it imports litellm if there are any."""
    listings, unknown = {}, []
    for model in plan.models:
        try:
            if model != LOCAL and model not in plan.programs:
                listings[model] = look_up(model)
        except ModelFailure:
            unknown.append(f"  {assigner.locations[model]}: {model}")
    if unknown:
        advice = "Write PROVIDER/MODEL, local or program:COMMAND. --map OLD=NEW replaces a name."
        raise Refused("\n".join(["No provider is known for these models:", *unknown, advice]))
    return listings
