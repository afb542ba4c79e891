"""One game, from the deal to its record."""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any

from arena.adapters import ADAPTERS
from arena.adapters.base import FailedMove, FinishedGame, Forfeit
from arena.plan import Conditions, PlannedGame, Team
from arena.playing.run_budget import CapReached, RunBudget, Spend
from arena.results import FORFEIT, GameResult, GameTranscript, Side, TranscriptLine
from games.core import Action, Event, Outcome, Refused, View
from games.player import Player
from games.seats import Bot, Person, Seat
from matches.events import Stuck
from matches.match import Match
from matches.simulated_clock import SimulatedClock
from matches.state import MatchState
from players.llm.failures import ModelFailure
from players.llm.replies import tidy
from players.personas import new_bot
from players.roster import Roster

MAX_FAILURE = 400


class ArenaGame:
    """Plays one planned game through the ordinary runner, and records how it went."""

    def __init__(self, conditions: Conditions, planned: PlannedGame, roster: Roster) -> None:
        self.failed_model: str | None = None
        self._conditions = conditions
        self._fixture = planned
        self._roster = roster
        self._adapter = ADAPTERS[conditions.game]
        is_simulated = conditions.game == "taboo" and conditions.clock == "simulated"
        state = MatchState(self._adapter.game, conditions.options)
        self._match = Match(
            state,
            lambda _, bot: self._players[bot],
            clock=SimulatedClock() if is_simulated else None,
            on_bot_failure=self._on_failure,
        )
        self._bots: dict[Seat, Bot] = {}
        self._teams: dict[str, Team] = {}
        self._players: dict[Bot, Player[Any]] = {}
        self._ended = asyncio.Event()
        self._error: Exception | None = None
        self._forfeit: FailedMove | None = None
        self._failed_moves: list[FailedMove] = []
        self._events: list[tuple[int, Event]] = []
        self._stand_ins: Counter[str] = Counter()
        self._seconds: defaultdict[str, float] = defaultdict(float)
        self._last_change = 0, "", time.monotonic()
        """The phase, whose move it was, and since when."""

    async def play(self, budget: RunBudget) -> tuple[GameResult, GameTranscript]:
        """Raises `CapReached` if the money runs out first."""
        match, rng = self._match, Random(self._fixture.board)
        setup = await asyncio.to_thread(self._adapter.deal, self._conditions.options, rng)
        self._take_seats()
        match.watch(self._note)
        match.before_move = self._count_stand_in
        try:
            await match.start(setup, lambda _: self._bots)
            await self._ended.wait()
            with suppress(Refused):  # It is over already, unless a player ended it.
                await match.stop()
        finally:
            await match.suspend()
            by_team = budget.take_spend(self._fixture.number)
        if isinstance(self._error, CapReached):
            raise self._error
        return self._record(by_team)

    def _on_failure(self, bot: Bot, view: View, error: Exception) -> Action | None:
        """Count bad play against the model. Any other error voids the game."""
        if not (isinstance(error, ModelFailure) and error.fault.is_bad_play):
            self._fail(bot, error)
        elif not self._ended.is_set():
            assert view.seat is not None
            self._failed_moves.append(FailedMove(view.seat, view.phase, error))
            try:
                return self._adapter.move_after_failure(view)
            except Forfeit:
                self._forfeit = self._failed_moves[-1]
                self._ended.set()
        return None

    def _fail(self, bot: Bot, error: Exception) -> None:
        if not self._ended.is_set():
            self._error, self.failed_model = error, bot.model
            self._ended.set()

    async def _count_stand_in(self, who: Person | Bot, action: Action) -> None:
        if action.fallback:
            self._stand_ins.update(seat.team for seat, bot in self._bots.items() if bot == who)

    def _take_seats(self) -> None:
        """Seat the bots. Personalities depend on the board and seat, so they favour no team."""
        for position, team in enumerate(self._fixture.teams):
            seats = self._adapter.seats(team, position)
            self._teams[seats[0].team] = team
            for seat, model in zip(seats, team.models, strict=True):
                rng = Random(f"{self._fixture.board} {seat}")
                bot = self._bots[seat] = new_bot(self._bots, rng, model, seat.team)
                self._players[bot] = self._roster.make_player(
                    self._match.game, bot, match_id=self._fixture.number, playbook=team.playbook
                )

    def _note(self, events: Sequence[Event]) -> None:
        (phase, mover, since), now, match = self._last_change, time.monotonic(), self._match
        self._events += [(phase, event) for event in events]
        self._seconds[mover] += now - since
        self._last_change = match.phase, next((seat.team for seat in match.due), ""), now
        for stuck in (event for event in events if isinstance(event, Stuck)):
            self._fail(stuck.bot, RuntimeError("the rules keep refusing its move"))
        if match.outcome:
            self._ended.set()

    def _record(self, by_team: defaultdict[str, Spend]) -> tuple[GameResult, GameTranscript]:
        conditions, adapter, view = self._conditions, self._adapter, self._match.view()
        assert view.outcome is not None
        finished = FinishedGame(view, view.outcome, self._events, self._failed_moves, self._forfeit)
        failure = self._failure(view.outcome)
        sides = [self._side(colour, by_team[colour]) for colour in self._teams]
        result = GameResult(
            kind="solo" if conditions.is_solo else conditions.game,
            number=self._fixture.number,
            board=self._fixture.board,
            sides=tuple(side if failure else adapter.score(finished, side) for side in sides),
            ending="" if failure else FORFEIT if self._forfeit else adapter.ending(finished),
            failure=failure,
        )
        transcript = adapter.transcript(finished)
        lines = (*self._seating_lines(), *transcript.lines, *self._failure_lines(failure))
        return result, transcript.model_copy(update={"lines": lines})

    def _failure(self, outcome: Outcome) -> str:
        if error := self._error:
            why = str(error) if isinstance(error, ModelFailure) else repr(error)
            return tidy(f"{self.failed_model}: {why}", MAX_FAILURE)
        return "" if outcome.counts or self._forfeit else f"the game was {outcome.reason}"

    def _side(self, colour: str, spend: Spend) -> Side:
        return Side(
            team=self._teams[colour].name,
            colour=colour if self._conditions.game == "codenames" else "",
            models=self._teams[colour].models,
            dollars=None if spend.unpriced_tokens else round(spend.dollars, 9),
            tokens=spend.tokens,
            seconds=round(self._seconds[colour], 3),
            stand_ins=self._stand_ins[colour],
        )

    def _seating_lines(self) -> list[TranscriptLine]:
        def seated_for(colour: str) -> str:
            seated = ((seat, bot) for seat, bot in self._bots.items() if seat.team == colour)
            return ", ".join(f"{bot.name} ({seat.role}, {bot.model})" for seat, bot in seated)

        return [TranscriptLine("", seated_for(colour), "aside", colour) for colour in self._teams]

    def _failure_lines(self, failure: str) -> list[TranscriptLine]:
        if failed := self._forfeit:
            why = tidy(f"Forfeit: {failed.failure}", MAX_FAILURE)
            return [TranscriptLine(self._bots[failed.seat].name, why, "bad", failed.seat.team)]
        return [TranscriptLine("", f"Failed: {failure}", "bad")] if failure else []
