"""Trying a plan's own templates on a whole game, before any money is spent."""

from contextlib import aclosing

from arena.folder import open_database
from arena.plan import Plan, PlannedGame
from arena.playing.arena_game import ArenaGame
from arena.playing.run_budget import RunBudget, SpendLimit
from players.roster import Roster
from players.settings import PlayerSettings
from prompts.custom import BadTemplate

_NO_MODEL = "rehearsal"
"""It is not on offer, so each prompt is written and never sent, and the built-in AI moves."""


async def rehearse(plan: Plan, settings: PlayerSettings) -> None:
    """Raises `BadTemplate` for the first template that cannot make one of the game's prompts."""
    stand_ins = {}
    for team in plan.teams:
        if team.prompts:
            stand_in = team.model_copy(update={"models": (_NO_MODEL,) * len(team.models)})
            stand_ins[stand_in.model_dump_json(include={"models", "prompts", "playbook"})] = (
                stand_in
            )
    if not stand_ins:
        return
    async with open_database(":memory:") as database:
        budget = await RunBudget.open(database, SpendLimit(0, 0))
        roster = Roster(settings.model_copy(update={"models": ()}), budget, None)
        conditions = plan.conditions.model_copy(update={"clock": "simulated"})
        async with aclosing(roster):
            for team in stand_ins.values():
                planned = PlannedGame(0, "", _NO_MODEL, (team,) * len(plan.lineups[0]))
                game = ArenaGame(conditions, planned, roster, {}, lambda _: None)
                await game.play(budget)
                if isinstance(game.error, BadTemplate):
                    raise BadTemplate(f"The prompts of “{team.name}”: {game.error}")
