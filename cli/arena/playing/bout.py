"""One game, from the deal to its record."""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any

from cli.arena.plans.plan import Conditions, Fixture, Team
from cli.arena.playing.discipline import Forfeit, Played, Slip
from cli.arena.playing.disciplines import DISCIPLINES
from cli.arena.playing.purse import CapReached, Purse, Tab
from cli.arena.results import FORFEIT, Line, Result, Side, Transcript
from games.core import Action, AnyGame, Event, Refused, View
from games.player import Player, Wait
from games.seats import Bot, Seat
from matches.match import Match
from matches.simulated_clock import SimulatedClock
from matches.state import MatchState
from players.base import new_bot
from players.llm.failures import ModelFailure
from players.llm.replies import tidy
from players.roster import Roster

MAX_REFUSALS = 2
MAX_FAILURE = 400


class Bout:
    """It stands between the runner and every player, since the runner retries a fault for ever."""

    def __init__(self, conditions: Conditions, fixture: Fixture, roster: Roster) -> None:
        self.failed_model: str | None = None
        self._conditions = conditions
        self._fixture = fixture
        self._roster = roster
        self._discipline = DISCIPLINES[conditions.game]
        is_simulated = conditions.game == "taboo" and conditions.clock == "simulated"
        table = MatchState(self._discipline.game, conditions.options)
        self._match = Match(
            table, self._make_player, clock=SimulatedClock() if is_simulated else None
        )
        self._bots: dict[Seat, Bot] = {}
        self._teams: dict[str, Team] = {}
        self._players: dict[Seat, Player[Any]] = {}
        self._ended = asyncio.Event()
        self._trouble: Exception | None = None
        self._forfeit: Slip | None = None
        self._slips: list[Slip] = []
        self._events: list[tuple[int, Event]] = []
        self._offers: Counter[Seat] = Counter()
        """Moves made since the last that the rules accepted."""
        self._stand_ins: Counter[str] = Counter()
        self._seconds: defaultdict[str, float] = defaultdict(float)
        self._last_change = 0, "", time.monotonic()
        """The phase, whose move it was, and since when."""

    async def play(self, purse: Purse) -> tuple[Result, Transcript]:
        """Raises `CapReached` if the money runs out first."""
        match, rng = self._match, Random(self._fixture.board)
        setup = await asyncio.to_thread(self._discipline.deal, self._conditions.options, rng)
        self._take_seats()
        match.watch(self._note)
        try:
            await match.start(setup, lambda _: self._bots)
            await self._ended.wait()
            with suppress(Refused):  # It is over already, unless a player ended it.
                await match.stop()
        finally:
            await match.suspend()
            tabs = purse.close_tabs(self._fixture.number)
        if isinstance(self._trouble, CapReached):
            raise self._trouble
        return self._record(tabs)

    async def act(self, view: View) -> Action | Wait | None:
        seat = view.seat
        assert seat is not None
        if self._ended.is_set():
            return None
        try:
            return await self._move(seat, view)
        except Forfeit:
            if not self._ended.is_set():
                self._forfeit = self._slips[-1]
        except Exception as error:
            if not self._ended.is_set():
                self._trouble, self.failed_model = error, self._bots[seat].model
        self._ended.set()
        return None

    async def _move(self, seat: Seat, view: View) -> Action | Wait | None:
        if self._offers[seat] > MAX_REFUSALS:
            raise RuntimeError("the rules keep refusing its move")
        try:
            action = await self._players[seat].act(view)
        except ModelFailure as failure:
            if not failure.fault.is_bad_play:
                raise
            self._slips.append(Slip(seat, view.phase, failure))
            action = self._discipline.after_slip(view)
        if isinstance(action, Action):
            self._offers[seat] += 1
            self._stand_ins[seat.team] += bool(action.fallback)
        return None if self._ended.is_set() else action

    def _take_seats(self) -> None:
        """A seat's temperament goes with the board, so that it favours neither team."""
        for position, team in enumerate(self._fixture.teams):
            seats = self._discipline.seats(team, position)
            self._teams[seats[0].team] = team
            for seat, model in zip(seats, team.models, strict=True):
                rng = Random(f"{self._fixture.board} {seat}")
                bot = self._bots[seat] = new_bot(self._bots, rng, model, seat.team)
                self._players[seat] = self._roster.make_player(
                    self._match.game, bot, match_id=self._fixture.number, playbook=team.playbook
                )

    def _make_player(self, game: AnyGame, bot: Bot) -> Player[Any]:
        return self

    def _note(self, events: Sequence[Event]) -> None:
        (phase, mover, since), now, match = self._last_change, time.monotonic(), self._match
        self._events += [(phase, event) for event in events]
        self._seconds[mover] += now - since
        self._last_change = match.phase, next((seat.team for seat in match.due), ""), now
        self._offers.clear()
        if match.outcome:
            self._ended.set()

    def _record(self, tabs: defaultdict[str, Tab]) -> tuple[Result, Transcript]:
        conditions, discipline, view = self._conditions, self._discipline, self._match.view()
        played = Played(view, self._events, self._slips, self._forfeit)
        failure = self._failure(view)
        sides = [self._side(colour, tabs[colour]) for colour in self._teams]
        result = Result(
            kind="solo" if conditions.is_solo else conditions.game,
            number=self._fixture.number,
            board=self._fixture.board,
            sides=tuple(side if failure else discipline.score(played, side) for side in sides),
            ending="" if failure else FORFEIT if self._forfeit else discipline.ending(played),
            failure=failure,
        )
        transcript = discipline.transcript(played)
        lines = (*self._cast_list(), *transcript.lines, *self._last_words(failure))
        return result, transcript.model_copy(update={"lines": lines})

    def _failure(self, view: View) -> str:
        assert view.outcome is not None
        if trouble := self._trouble:
            why = str(trouble) if isinstance(trouble, ModelFailure) else repr(trouble)
            return tidy(f"{self.failed_model}: {why}", MAX_FAILURE)
        return "" if view.outcome.counts or self._forfeit else f"the game was {view.outcome.reason}"

    def _side(self, colour: str, tab: Tab) -> Side:
        return Side(
            team=self._teams[colour].name,
            colour=colour if self._conditions.game == "codenames" else "",
            models=self._teams[colour].models,
            dollars=None if tab.unpriced_tokens else round(tab.dollars, 9),
            tokens=tab.tokens,
            seconds=round(self._seconds[colour], 3),
            stand_ins=self._stand_ins[colour],
        )

    def _cast_list(self) -> list[Line]:
        def cast(colour: str) -> str:
            seated = ((seat, bot) for seat, bot in self._bots.items() if seat.team == colour)
            return ", ".join(f"{bot.name} ({seat.role}, {bot.model})" for seat, bot in seated)

        return [Line("", cast(colour), "aside", colour) for colour in self._teams]

    def _last_words(self, failure: str) -> list[Line]:
        if slip := self._forfeit:
            why = tidy(f"Forfeit: {slip.failure}", MAX_FAILURE)
            return [Line(self._bots[slip.seat].name, why, "bad", slip.seat.team)]
        return [Line("", f"Failed: {failure}", "bad")] if failure else []
