"""`gamenight arena run`."""

import asyncio
import math
import os
import shlex
from argparse import Namespace
from collections.abc import Iterator, Mapping
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from arena.folder import open_folder
from arena.plan import Overrides, Plan
from arena.plan_files.loading import load_plan, look_up_models
from arena.plan_files.model_assigner import ModelAssigner
from arena.plan_files.templates import TemplateFiles
from arena.playing.estimate import Estimate, estimate
from arena.playing.rehearsal import rehearse
from arena.playing.run_budget import RunBudget, SpendLimit
from arena.playing.setup import setup_of
from arena.playing.tournament import MAX_FAILURES_IN_A_ROW, Tournament
from arena.wording import counted, money, spending
from bot.settings import Settings
from cli.arena.signals import stopping_as_for_ctrl_c
from cli.running import show_downloads
from games.core import Refused
from players.llm.replies import tidy
from players.programs.command import MAX_COMMAND

USUAL_CONCURRENCY, MAX_CONCURRENCY = 16, 500
MOST_FAILURES_SHOWN = 5


async def run(arguments: Namespace, settings: Settings) -> int:
    """Play a plan. The exit code is 1 if games are left to play."""
    _check(arguments)
    assigner = ModelAssigner(arguments.model, arguments.map)
    overrides = Overrides(arguments.preset, arguments.games, arguments.seed)
    templates = TemplateFiles(Path(arguments.out) if arguments.out else None)
    plan = await asyncio.to_thread(load_plan, arguments.plan, assigner, overrides, templates)
    teams = counted(len(plan.teams), "team")
    print(f"{counted(len(plan), 'game')} of {plan.conditions.game}, {teams}.", flush=True)
    for note in (*templates.notes, *_program_notes(plan)):
        print(note, flush=True)
    await rehearse(plan, settings)
    listings = await asyncio.to_thread(look_up_models, plan, assigner)
    limit = SpendLimit(arguments.max_dollars, arguments.max_tokens)
    if arguments.dry_run:
        print(*(f"  {team.name}" for team in plan.teams), sep="\n")
    estimates = estimate(plan, listings)
    print(*_forecast(estimates, limit), sep="\n", flush=True)
    if arguments.dry_run:
        return 0
    async with open_folder(Path(arguments.out)) as folder:
        if earlier := await folder.resume(plan):
            print(f"Resuming after {counted(earlier, 'finished game')}.", flush=True)
        templates.keep_copies()
        await folder.begin_run(setup_of(plan))
        budget = await RunBudget.open(folder.database, limit)
        concurrency = arguments.concurrency or _usual_concurrency(plan)
        calls_a_game = sum(calls for calls, _ in estimates.values()) / len(plan)
        tournament = Tournament(
            plan, folder, budget, settings, settings.models_dir, concurrency, calls_a_game
        )
        try:
            with stopping_as_for_ctrl_c():
                await _with_progress(tournament, budget, earlier, len(plan))
        finally:
            print(*_summary(tournament, budget, plan, earlier, arguments.out), sep="\n")
    return int(earlier + tournament.finished < len(plan))


def _check(arguments: Namespace) -> None:
    if not (arguments.out or arguments.dry_run):
        raise Refused("Name a folder for the games with --out DIR.")
    if arguments.concurrency is not None and not 1 <= arguments.concurrency <= MAX_CONCURRENCY:
        raise Refused(f"--concurrency is 1 to {MAX_CONCURRENCY}.")
    if not (0 <= arguments.max_dollars < math.inf and arguments.max_tokens >= 0):
        raise Refused("--max-dollars and --max-tokens are numbers from 0 up.")


def _program_notes(plan: Plan) -> Iterator[str]:
    """A plan may come from someone else, so what it would start is shown even in a dry run."""
    for command in plan.programs.values():
        given = f", with {', '.join(command.variables)}" if command.variables else ""
        yield tidy(f"Program: {shlex.join(command.words)}{given}", 2 * MAX_COMMAND)


def _usual_concurrency(plan: Plan) -> int:
    """Programs share this machine, and would be timed while they wait for its cores."""
    return min(USUAL_CONCURRENCY, os.cpu_count() or 1) if plan.programs else USUAL_CONCURRENCY


def _forecast(estimates: Mapping[str, Estimate], limit: SpendLimit) -> Iterator[str]:
    dollars, unpriced = 0.0, 0
    for model, (calls, cost) in estimates.items():
        tokens = cost.tokens_in + cost.tokens_out
        price = money(cost.dollars) if cost.dollars else "no known price"
        yield f"{model}: about {calls:,} calls, {tokens:,} tokens, {price}."
        dollars, unpriced = dollars + cost.dollars, unpriced + (0 if cost.dollars else tokens)
    yield f"Estimated cost: {spending(dollars, unpriced)}."
    if dollars > limit.dollars:
        yield f"The run will stop at {money(limit.dollars)}, unless you raise --max-dollars."
    if unpriced > limit.unpriced_tokens:
        yield f"The run will stop at {limit.unpriced_tokens:,}, unless you raise --max-tokens."


async def _with_progress(
    tournament: Tournament, budget: RunBudget, earlier: int, total: int
) -> None:
    console = Console(stderr=True)
    columns = (BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), "{task.description}")
    with Progress(*columns, console=console, refresh_per_second=2, transient=True) as progress:
        task = progress.add_task("", total=total, completed=earlier)

        def show() -> None:
            failed = tournament.failures.total()
            spent = spending(budget.spent.dollars, budget.spent.unpriced_tokens)
            done = earlier + tournament.finished + failed
            progress.update(task, completed=done, description=f"{spent}, {failed} failed")

        show_downloads()
        await tournament.play(show)


def _summary(
    tournament: Tournament, budget: RunBudget, plan: Plan, earlier: int, out: str
) -> Iterator[str]:
    finished = earlier + tournament.finished
    spent = spending(budget.spent.dollars, budget.spent.unpriced_tokens)
    yield f"{finished:,} of {counted(len(plan), 'game')} finished. Spent in all: {spent}."
    if failed := tournament.failures.total():
        yield f"Failed, and counting for nobody: {counted(failed, 'game')}."
    for failure, count in tournament.failures.most_common(MOST_FAILURES_SHOWN):
        yield f"  {count} × {failure}"
    if forfeits := tournament.forfeits.total():
        yield f"Forfeited: {counted(forfeits, 'game')}."
    for forfeit, count in tournament.forfeits.most_common(MOST_FAILURES_SHOWN):
        yield f"  {count} × {forfeit}"
    for model in sorted({model for model, _ in tournament.failing_models}):
        yield f"{model} failed {MAX_FAILURES_IN_A_ROW} games in a row, so its others were left."
    if tournament.is_capped:
        tokens_in, tokens_out, dollars = budget.refused
        worst = money(dollars) if dollars else f"{tokens_in + tokens_out:,} tokens"
        yield f"The spending cap stopped the run, as the next call could cost up to {worst}."
        yield f"Raise --max-{'dollars' if dollars else 'tokens'} to go on."
    elif finished < len(plan):
        yield "The same command plays the rest."
    if finished or failed:
        yield f"Next: gamenight arena report {shlex.quote(out)}"
