"""One game, from the deal to its record."""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from arena.adapters import ADAPTERS
from arena.adapters.base import FailedMove, FinishedGame, Forfeit
from arena.plan import Conditions, PlannedGame, Team
from arena.playing.call_log import CallLog
from arena.playing.run_budget import CapReached, RunBudget, Spend
from arena.playing.seated_player import SeatedPlayer
from arena.results import FORFEIT, Exchange, GameResult, GameTranscript, Side, TranscriptLine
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
from players.programs.command import Command
from players.programs.process import ProgramProcess
from players.roster import Roster

MAX_FAILURE = 400


class ArenaGame:
    """Plays one planned game through the ordinary runner, and records how it went."""

    def __init__(
        self,
        conditions: Conditions,
        planned: PlannedGame,
        roster: Roster,
        programs: Mapping[str, Command],
        keep: Callable[[Exchange], None],
    ) -> None:
        self.error: Exception | None = None
        self.at_fault: tuple[str, str] | None = None
        """The team and the model that the error came from."""
        self._commands = programs
        self._programs: list[ProgramProcess] = []
        self._calls = CallLog(keep)
        self._conditions = conditions
        self._fixture = planned
        self._roster = roster
        self._adapter = ADAPTERS[conditions.game]
        is_simulated = conditions.game == "taboo" and conditions.clock == "simulated"
        options = conditions.options
        if not conditions.has_sides and (level := planned.teams[0].level):
            options = options.model_copy(update={"level": level})
        state = MatchState(self._adapter.game, options)
        self._match = Match(
            state,
            lambda _, bot: self._players[bot],
            clock=SimulatedClock() if is_simulated else None,
            on_bot_failure=self._on_failure,
        )
        self._bots: dict[Seat, Bot] = {}
        self._teams: dict[str, Team] = {}
        self._colours: dict[str, str] = {}
        """The key in `_teams` for each of the game's sides. Duet's two sides are one team."""
        self._players: dict[Bot, Player[Any]] = {}
        self._ended = asyncio.Event()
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
            await self._wind_up()
            by_team = budget.take_spend(self._fixture.number)
        if isinstance(self.error, CapReached):
            raise self.error
        return self._record(by_team)

    async def _wind_up(self) -> None:
        try:
            await self._match.suspend()
            await asyncio.gather(*(program.aclose() for program in self._programs))
        finally:
            for program in self._programs:  # A second Ctrl-C must not leave any running.
                program.kill()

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
            self.error, self.at_fault = error, (self._teams[self._colour_of(bot)].name, bot.model)
            self._ended.set()

    async def _count_stand_in(self, who: Person | Bot, action: Action) -> None:
        if action.fallback:
            self._stand_ins[self._colour_of(who)] += 1

    def _colour_of(self, who: Person | Bot) -> str:
        return next(self._colours[seat.team] for seat, bot in self._bots.items() if bot == who)

    def _take_seats(self) -> None:
        """Seat the bots. Personalities depend on the board and seat, so they favour no team."""
        for position, team in enumerate(self._fixture.teams):
            seats = self._adapter.seats(team, position)
            self._teams[seats[0].team] = team
            for seat, model in zip(seats, team.models, strict=True):
                rng = Random(f"{self._fixture.board} {seat}")
                bot = self._bots[seat] = new_bot(self._bots, rng, model, seat.team)
                self._colours[seat.team] = seats[0].team
                self._players[bot] = SeatedPlayer(self._make_player(team, seat, bot), team)

    def _make_player(self, team: Team, seat: Seat, bot: Bot) -> Player[Any]:
        label, program = f"{bot.name} ({self._adapter.role(seat)})", None
        if command := self._commands.get(bot.model):
            note = partial(self._calls.note_program, team.name, label, bot.model)
            self._programs.append(program := ProgramProcess(command, note))
        return self._roster.make_player(
            self._match.game,
            bot,
            match_id=self._fixture.number,
            playbook=team.playbook,
            tuning=self._conditions.tuning_of(team),
            on_call=partial(self._calls.note_model, team.name, self._colours[seat.team], label),
            program=program,
        )

    def _note(self, events: Sequence[Event]) -> None:
        (phase, mover, since), now, match = self._last_change, time.monotonic(), self._match
        self._events += [(phase, event) for event in events]
        self._seconds[mover] += now - since
        mover = next((self._colours[seat.team] for seat in match.due), "")
        self._last_change = match.phase, mover, now
        for stuck in (event for event in events if isinstance(event, Stuck)):
            self._fail(stuck.bot, RuntimeError("the rules keep refusing its move"))
        if match.outcome:
            self._ended.set()

    def _record(self, by_team: defaultdict[str, Spend]) -> tuple[GameResult, GameTranscript]:
        conditions, adapter, view = self._conditions, self._adapter, self._match.view()
        assert view.outcome is not None
        finished = FinishedGame(view, view.outcome, self._events, self._failed_moves, self._forfeit)
        failure = self._failure(view.outcome)
        sides = [self._side(colour, by_team) for colour in self._teams]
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
        if (error := self.error) and self.at_fault:
            team, model = self.at_fault
            why = str(error) if isinstance(error, ModelFailure | Refused) else repr(error)
            # Two teams may differ only in how they call one model.
            is_shared = len({it.name for it in self._fixture.teams if model in it.models}) > 1
            return f"{team if is_shared else model}: {tidy(why, MAX_FAILURE)}"
        return "" if outcome.counts or self._forfeit else f"the game was {outcome.reason}"

    def _side(self, colour: str, by_team: defaultdict[str, Spend]) -> Side:
        own = [side for side in self._colours if self._colours[side] == colour]
        spends = [by_team[colour]] if self._conditions.has_sides else list(by_team.values())
        is_priced = not any(spend.unpriced_tokens for spend in spends)
        failed = [move for move in self._failed_moves if move.seat.team in own]
        forfeit = failed.pop() if self._forfeit in failed else None
        return Side(
            team=self._teams[colour].name,
            colour=colour if self._conditions.game == "codenames" else "",
            models=self._teams[colour].models,
            dollars=round(sum(spend.dollars for spend in spends), 9) if is_priced else None,
            tokens=sum(spend.tokens for spend in spends),
            seconds=round(self._seconds[colour], 3),
            stand_ins=self._stand_ins[colour],
            failed_moves=len(failed),
            forfeit=tidy(str(forfeit.failure), MAX_FAILURE) if forfeit else "",
            sent=self._calls.sent_by(colour),
        )

    def _seating_lines(self) -> list[TranscriptLine]:
        def seated_for(colour: str) -> str:
            return ", ".join(
                f"{bot.name} ({self._adapter.role(seat)}, {bot.model})"
                for seat, bot in self._bots.items()
                if self._colour_of(bot) == colour
            )

        return [TranscriptLine("", seated_for(colour), "aside", colour) for colour in self._teams]

    def _failure_lines(self, failure: str) -> list[TranscriptLine]:
        if failed := self._forfeit:
            why = tidy(f"Forfeit: {failed.failure}", MAX_FAILURE)
            return [TranscriptLine(self._bots[failed.seat].name, why, "bad", failed.seat.team)]
        return [TranscriptLine("", f"Failed: {failure}", "bad")] if failure else []
