"""A plan's games, many at once, each saved as it ends."""

import asyncio
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import aclosing
from functools import partial
from pathlib import Path

from arena.folder import FolderWriter
from arena.plan import Plan, PlannedGame
from arena.playing.arena_game import ArenaGame
from arena.playing.run_budget import CapReached, RunBudget, Spend
from players.llm.calls import Tuning
from players.roster import Roster
from players.settings import PlayerSettings

MAX_FAILURES_IN_A_ROW = 10
ANSWER_SECONDS = 600
"""Seconds for one answer with its queueing and retries. Nobody is kept waiting here."""
CALL_SECONDS = 300
"""Seconds for one call, which a model that thinks hard may need."""
TunedModel = tuple[str, Tuning]


class Tournament:
    """Plays the games of a plan that its folder does not have yet."""

    def __init__(
        self,
        plan: Plan,
        folder: FolderWriter,
        budget: RunBudget,
        settings: PlayerSettings,
        models_dir: Path | None,
        concurrency: int,
        calls_a_game: float,
    ) -> None:
        self.finished = 0
        self.failures: Counter[str] = Counter()
        self.forfeits: Counter[str] = Counter()
        self.is_capped = False
        self._plan = plan
        self._folder = folder
        self._budget = budget
        self._settings = settings
        self._models_dir = models_dir
        self._concurrency = concurrency
        self._planned = plan.games()
        self._streaks: Counter[TunedModel] = Counter()
        self._running = 0
        self._cost_of_finished = Spend()
        self._calls_a_game = calls_a_game
        self._has_cost_to_go_by = asyncio.Event()
        budget.on_answer = self._has_cost_to_go_by.set

    @property
    def failing_models(self) -> set[TunedModel]:
        """Models that keep failing. Their games would only spend their opponents' money.

        One that fails at a team's settings may do well at another's.
        """
        return {model for model, count in self._streaks.items() if count >= MAX_FAILURES_IN_A_ROW}

    async def play(self, on_game: Callable[[], None]) -> None:
        settings, fallback = self._model_settings(), self._plan.conditions.fallback
        roster = Roster(
            settings, self._budget, self._models_dir, fallback=fallback, wait_for_downloads=True
        )
        async with aclosing(roster):
            try:
                async with asyncio.TaskGroup() as group:
                    first = group.create_task(self._work(roster, on_game))
                    first.add_done_callback(lambda _: self._has_cost_to_go_by.set())
                    if self._calls_a_game:
                        # A bill shows how many games the cap can see to their end.
                        await self._has_cost_to_go_by.wait()
                    for _ in range(self._concurrency - 1):
                        group.create_task(self._work(roster, on_game))
            except ExceptionGroup as errors:
                raise errors.exceptions[0] from None

    async def _work(self, roster: Roster, on_game: Callable[[], None]) -> None:
        while self._has_room() and (planned := next(self._planned, None)):
            models = {
                (team.name, model): (model, self._plan.conditions.tuning_of(team))
                for team in planned.teams
                for model in team.models
            }
            # It counts from now, or every worker would find room while the folder is read.
            self._running += 1
            try:
                is_finished = await self._folder.is_finished(planned.key)
                if is_finished or self.failing_models.intersection(models.values()):
                    continue
                await self._play(planned, models, roster)
            except CapReached:
                self.is_capped = True
            finally:
                self._running -= 1
            self._has_cost_to_go_by.set()
            on_game()

    async def _play(
        self,
        planned: PlannedGame,
        models: Mapping[tuple[str, str], TunedModel],
        roster: Roster,
    ) -> None:
        keep = partial(self._folder.keep_exchange, planned.key)
        game = ArenaGame(self._plan.conditions, planned, roster, self._plan.programs, keep)
        result, transcript = await game.play(self._budget)
        await self._folder.save(planned.key, result, transcript)
        if result.failure:
            self.failures[result.failure] += 1
            self._streaks.update([models[game.at_fault]] if game.at_fault else [])
            return
        self.finished += 1
        for model in models.values():
            del self._streaks[model]
        for side in result.sides:
            if side.forfeit:
                self.forfeits[f"{side.team}: {side.forfeit}"] += 1
            if side.dollars is None:
                self._cost_of_finished.unpriced_tokens += side.tokens or 0
            else:
                self._cost_of_finished.dollars += side.dollars

    def _has_room(self) -> bool:
        """Whether another game may start.

        Near the cap fewer run at once, since a game that the cap cuts short is wasted.
        """
        if self.is_capped:
            return False
        games, budget = self._running + 1, self._budget
        if self.finished:
            times, cost = games / self.finished, self._cost_of_finished
        else:
            times = games * self._calls_a_game / max(budget.answered_calls, 1)
            cost = budget.answered
        # Even the last game's last call must be booked at its worst.
        spare = budget.last_booking
        affordable = budget.affords(
            times * cost.dollars + spare.dollars,
            times * cost.unpriced_tokens + spare.unpriced_tokens,
        )
        return affordable or not self._running

    def _model_settings(self) -> PlayerSettings:
        """The settings for patience and queues. What could change a result comes from the plan."""
        settings = self._settings
        most_seats = max(len(team.models) for team in self._plan.teams)
        unless_set = {
            "calls_per_provider": self._concurrency * most_seats,
            "answer_seconds": ANSWER_SECONDS,
            "call_seconds": CALL_SECONDS,
        }
        changes = {
            **{key: unless_set[key] for key in unless_set.keys() - settings.model_fields_set},
            # A failing model gets no rest, since its games would fail meanwhile without calling it.
            "rest_seconds": 0,
        }
        return settings.offering(*self._plan.models).model_copy(update=changes)
