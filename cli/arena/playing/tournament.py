"""A plan's games, many at once, each saved as it ends."""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextlib import aclosing

from bot.settings import Settings
from cli.arena.folder import Folder
from cli.arena.plans.plan import Fixture, Plan
from cli.arena.playing.bout import Bout
from cli.arena.playing.purse import CapReached, Purse, Tab
from players.roster import Roster

MAX_FAILURES_IN_A_ROW = 10
PATIENCE = 600
"""Seconds for one answer with its queueing and retries. Nobody is kept waiting here."""


class Tournament:
    def __init__(
        self, plan: Plan, folder: Folder, purse: Purse, settings: Settings, concurrency: int
    ) -> None:
        self.finished = 0
        self.failures: Counter[str] = Counter()
        self.is_capped = False
        self._plan = plan
        self._folder = folder
        self._purse = purse
        self._settings = settings
        self._concurrency = concurrency
        self._fixtures = plan.fixtures()
        self._streaks: Counter[str] = Counter()
        self._running = 0
        self._cost_of_finished = Tab()

    @property
    def benched(self) -> set[str]:
        """Models that keep failing. Their games would only spend their opponents' money."""
        return {model for model, count in self._streaks.items() if count >= MAX_FAILURES_IN_A_ROW}

    async def play(self, on_game: Callable[[], None]) -> None:
        settings, fallback = self._model_settings(), self._plan.conditions.fallback
        roster = Roster(
            settings, self._purse, settings.models_dir, fallback=fallback, wait_for_downloads=True
        )
        async with aclosing(roster):
            try:
                async with asyncio.TaskGroup() as group:
                    for _ in range(self._concurrency):
                        group.create_task(self._work(roster, on_game))
            except ExceptionGroup as errors:
                raise errors.exceptions[0] from None

    async def _work(self, roster: Roster, on_game: Callable[[], None]) -> None:
        while self._has_room() and (fixture := next(self._fixtures, None)):
            models = {model for team in fixture.teams for model in team.models}
            if await self._folder.is_finished(fixture.key) or models & self.benched:
                continue
            self._running += 1
            try:
                await self._play(fixture, models, roster)
            except CapReached:
                self.is_capped = True
            finally:
                self._running -= 1
            on_game()

    async def _play(self, fixture: Fixture, models: set[str], roster: Roster) -> None:
        bout = Bout(self._plan.conditions, fixture, roster)
        result, transcript = await bout.play(self._purse)
        await self._folder.save(fixture.key, result, transcript)
        if result.failure:
            self.failures[result.failure] += 1
            self._streaks.update([bout.failed_model] if bout.failed_model else [])
            return
        self.finished += 1
        for model in models:
            del self._streaks[model]
        for side in result.sides:
            if side.dollars is None:
                self._cost_of_finished.unpriced_tokens += side.tokens or 0
            else:
                self._cost_of_finished.dollars += side.dollars

    def _has_room(self) -> bool:
        """Near the cap fewer games run at once, since a game that it cuts short is wasted."""
        if self.is_capped:
            return False
        games, cost = (self._running + 1) / max(self.finished, 1), self._cost_of_finished
        affordable = self._purse.affords(games * cost.dollars, games * cost.unpriced_tokens)
        return affordable or not self._running

    def _model_settings(self) -> Settings:
        """Whatever could change a result comes from the plan, and not from the environment."""
        conditions, settings = self._plan.conditions, self._settings
        most_seats = max(len(team.models) for team in self._plan.teams)
        unless_set = {
            "calls_per_provider": self._concurrency * most_seats,
            "answer_seconds": PATIENCE,
        }
        changes = {
            **{key: unless_set[key] for key in unless_set.keys() - settings.model_fields_set},
            "temperature": conditions.temperature,
            "reasoning_effort": conditions.reasoning_effort,
            "max_reply_tokens": conditions.max_reply_tokens,
            # While a model rested, every game that needs it would fail unasked.
            "rest_seconds": 0,
        }
        return settings.offering(*self._plan.models).model_copy(update=changes)
