"""Finding a plan, and checking all that can be checked without a call."""

from pathlib import Path

from arena.files import naming_file, read_file
from arena.plan import Overrides, Plan
from arena.plan_files.model_assigner import ModelAssigner
from arena.plan_files.ready_made import ready_made
from arena.plan_files.sheet import read_sheet
from arena.plan_files.sheet_plan import plan_from_rows
from arena.plan_files.toml import read_toml
from games.core import Refused
from games.seats import LOCAL
from importer.documents import decode
from players.llm.failures import ModelFailure
from players.llm.provider import Listing, look_up


def load_plan(source: str, assigner: ModelAssigner, overrides: Overrides) -> Plan:
    """Load the plan that `source` names: a file's path, or a ready-made plan's name."""
    path, plans = Path(source), ready_made()
    with naming_file(source):
        if source in plans and not path.is_file():
            plan = read_toml(plans[source], assigner, overrides)
        elif not path.is_file():
            raise Refused(f"There is no such file. The ready-made plans are: {', '.join(plans)}.")
        elif ".toml" in (suffix.lower() for suffix in path.suffixes):
            plan = read_toml(decode(read_file(path)), assigner, overrides)
        else:
            plan = plan_from_rows(read_sheet(read_file(path)), assigner, overrides)
        assigner.require_all_used()
    return plan


def look_up_models(plan: Plan, assigner: ModelAssigner) -> dict[str, Listing]:
    """The plan's language models. Slow, as it imports litellm if there are any."""
    listings, unknown = {}, []
    for model in plan.models:
        try:
            if model != LOCAL:
                listings[model] = look_up(model)
        except ModelFailure:
            unknown.append(f"  {assigner.locations[model]}: {model}")
    if unknown:
        advice = "Write PROVIDER/MODEL or local. --map OLD=NEW replaces a name in the plan."
        raise Refused("\n".join(["No provider is known for these models:", *unknown, advice]))
    return listings
