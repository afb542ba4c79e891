"""Codenames as a `Game`: who may do what and when, and who may know what."""

from collections.abc import Sequence
from typing import ClassVar

from games.codenames import corrections, moves, tallies
from games.codenames.actions import (
    GiveClue,
    GuessWord,
    HandOver,
    Pass,
    Point,
    Review,
    Say,
    StopPointing,
    TakeBackClue,
)
from games.codenames.grid_game import REVIEW_SECONDS, GridGame, countdown
from games.codenames.setup import (
    OPERATIVE,
    RED,
    SPYMASTER,
    TEAMS,
    CodenamesOptions,
    CodenamesSetup,
    Timer,
    other,
)
from games.codenames.state import CodenamesState
from games.codenames.view import GridStage, bots_decide
from games.core import Action, Refused, TimeLimit
from games.scoring import Leaderboard
from games.seats import Bot, Person, RoleSlot, Seat, Seating, people_in
from translations import Text

MAX_OPERATIVES = 12
_WRONG_MOVE = {
    GridStage.CLUE: Text("It's your turn to give a clue."),
    GridStage.REVIEW: Text("First allow or reject the other team's clue."),
    GridStage.GUESS: Text("You're an operative: tap a word to guess."),
}


class Codenames(GridGame[CodenamesState]):
    """The rules of Codenames, for two teams or for one team alone."""

    name = "codenames"
    title = "Codenames"
    rules_version = 1
    options_type = CodenamesOptions
    setup_type: ClassVar[type[CodenamesSetup]] = CodenamesSetup
    leaderboards: ClassVar[Sequence[Leaderboard]] = (tallies.TEAMS_BOARD, tallies.SOLO_BOARD)

    def slots(self, options: CodenamesOptions) -> list[RoleSlot]:
        return [
            slot
            for team in ((RED,) if options.mode == "solo" else TEAMS)
            for slot in (RoleSlot(team, SPYMASTER), RoleSlot(team, OPERATIVE, MAX_OPERATIVES))
        ]

    def begin(
        self, setup: CodenamesSetup, options: CodenamesOptions, seating: Seating
    ) -> CodenamesState:
        return CodenamesState(seating=seating, setup=setup, options=options, team=setup.first)

    def due(self, state: CodenamesState) -> frozenset[Seat]:
        if state.stage is GridStage.GUESS:
            return frozenset(seat for seat in state.seating if seat.is_for(state.team, OPERATIVE))
        team = state.team if state.stage is GridStage.CLUE else other(state.team)
        return frozenset({Seat(team, SPYMASTER)})

    def apply(self, state: CodenamesState, seat: Seat, action: Action) -> moves.CodenamesStep:
        state = moves.note_presence(state, seat)
        match state.stage, action:
            case GridStage.CLUE, GiveClue() as clue:
                return moves.give_clue(state, clue)
            case _, TakeBackClue():
                return corrections.take_back(state, seat, self.due(state))
            case GridStage.REVIEW, Review(allow=allow):
                return moves.review(state, allow=allow)
            case GridStage.GUESS, Point() as point:
                return moves.point(state, seat, point)
            case GridStage.GUESS, StopPointing():
                return moves.stop_pointing(state, seat)
            case GridStage.GUESS, GuessWord(word=word):
                return moves.guess(state, seat, word)
            case GridStage.GUESS, Pass():
                return moves.pass_turn(state, seat)
            case GridStage.GUESS, HandOver():
                return moves.hand_over(state, seat)
            case GridStage.GUESS, Say() as words:
                return moves.say(state, seat, words)
        raise Refused(_WRONG_MOVE[state.stage])

    def time_limit(self, state: CodenamesState) -> TimeLimit | None:
        if state.stage is GridStage.REVIEW:
            return TimeLimit(state.phase, REVIEW_SECONDS)
        if state.options.timer is Timer.OFF or state.overdue:
            return None
        if state.stage is GridStage.GUESS:
            on_bots = bots_decide(state.seating, state.team, handed_over=state.handed_over)
        else:
            on_bots = self.due(state).isdisjoint(people_in(state.seating))
        return None if on_bots else countdown(state)

    def expire(self, state: CodenamesState) -> moves.CodenamesStep:
        return moves.run_out(state)

    def leaderboard_for(self, options: CodenamesOptions) -> Leaderboard:
        return tallies.SOLO_BOARD if options.mode == "solo" else tallies.TEAMS_BOARD

    def points(self, state: CodenamesState, seat: Seat, who: Person | Bot) -> float:
        """Fewer agents to find is better, and having the turn breaks a tie."""
        return (seat.team == state.team) / 2 - state.agents_left[seat.team]


CODENAMES = Codenames()
