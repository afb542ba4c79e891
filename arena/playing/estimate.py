"""What a plan is likely to cost."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from arena.adapters import ADAPTERS
from arena.plan import Plan
from players.llm.calls import Cost
from players.llm.listing import Listing


class Estimate(NamedTuple):
    """How many calls a model is likely to get in a plan, and their cost."""

    calls: int
    cost: Cost


def estimate(plan: Plan, listings: Mapping[str, Listing]) -> dict[str, Estimate]:
    """Estimate each model's calls from typical games, without hidden thinking or retries."""
    conditions = plan.conditions
    appearances = Counter(team.name for lineup in plan.lineups for team in lineup)
    totals = {model: [0.0, 0.0, 0.0] for model in listings}
    for team in plan.teams:
        for calls in ADAPTERS[conditions.game].calls(team, conditions.options):
            times = calls.times * appearances[team.name] * plan.repeats
            if total := totals.get(calls.model):
                total[0] += times
                total[1] += times * calls.tokens_in
                total[2] += times * calls.tokens_out
    return {
        model: Estimate(round(times), listings[model].cost(round(read), round(written)))
        for model, (times, read, written) in totals.items()
    }
