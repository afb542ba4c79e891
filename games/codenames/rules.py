"""Codenames as a `Game`: who may do what and when, and who may know what."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from pydantic import TypeAdapter

from games.codenames import moves, tallies
from games.codenames.actions import (
    CodenamesAction,
    GiveClue,
    Guess,
    HandOver,
    Pass,
    Point,
    Review,
    Say,
)
from games.codenames.referee import Verdict, judge_clue
from games.codenames.setup import (
    OPERATIVE,
    RED,
    SPYMASTER,
    TEAMS,
    CodenamesOptions,
    Setup,
    Timer,
    keep_dots,
    other,
)
from games.codenames.state import CodenamesState
from games.codenames.view import CodenamesView, Stage, bots_decide
from games.core import Action, Event, Game, Refused, TimeLimit
from games.scoring import Leaderboard, Stat
from games.seats import Bot, Person, RoleSlot, Seat, Seating, people_in
from games.wordforms import fold

MAX_OPERATIVES = 12
SECONDS = {Stage.CLUE: 180, Stage.REVIEW: 45, Stage.GUESS: 120, Stage.SUDDEN_DEATH: 120}
_WRONG_MOVE = {
    Stage.CLUE: "It's your turn to give a clue.",
    Stage.REVIEW: "First allow or reject the other team's clue.",
    Stage.GUESS: "You're an operative: tap a word to guess.",
}


class Codenames(Game[CodenamesState, CodenamesView, CodenamesOptions]):
    """The rules of Codenames, for two teams or for one team alone."""

    name = "codenames"
    title = "Codenames"
    rules_version = 1
    options_type = CodenamesOptions
    setup_type: ClassVar[type[Setup]] = Setup
    action_type = TypeAdapter(CodenamesAction)
    leaderboards: ClassVar[Sequence[Leaderboard]] = (tallies.TEAMS_BOARD, tallies.SOLO_BOARD)

    def slots(self, options: CodenamesOptions) -> list[RoleSlot]:
        return [
            slot
            for team in ((RED,) if options.mode == "solo" else TEAMS)
            for slot in (RoleSlot(team, SPYMASTER), RoleSlot(team, OPERATIVE, MAX_OPERATIVES))
        ]

    def begin(self, setup: Setup, options: CodenamesOptions, seating: Seating) -> CodenamesState:
        return CodenamesState(seating=seating, setup=setup, options=options, team=setup.first)

    def due(self, state: CodenamesState) -> frozenset[Seat]:
        if state.stage is Stage.GUESS:
            return frozenset(seat for seat in state.seating if seat.is_for(state.team, OPERATIVE))
        team = state.team if state.stage is Stage.CLUE else other(state.team)
        return frozenset({Seat(team, SPYMASTER)})

    def referee(self, state: CodenamesState, seat: Seat, action: Action) -> Action:
        if not isinstance(action, GiveClue) or state.stage is not Stage.CLUE:
            return action
        word = keep_dots(action.word.strip(), state.setup.language)
        visible = [word for word in state.setup.key if word not in state.covered]
        ruling = judge_clue(word, visible, state.setup.language)
        if ruling.verdict is Verdict.ILLEGAL:
            raise Refused(ruling.reason)
        if fold(word) in map(fold, state.rejected):
            raise Refused("The other spymaster has already rejected that clue.")
        doubt = ruling.reason if ruling.verdict is Verdict.DOUBTFUL else ""
        return action.model_copy(update={"word": word, "doubt": doubt})

    def apply(self, state: CodenamesState, seat: Seat, action: Action) -> moves.CodenamesStep:
        state = moves.note_presence(state, seat)
        match state.stage, action:
            case Stage.CLUE, GiveClue() as clue:
                return moves.give_clue(state, clue)
            case Stage.REVIEW, Review(allow=allow):
                return moves.review(state, allow=allow)
            case Stage.GUESS, Point(word=word):
                return moves.point(state, seat, word)
            case Stage.GUESS, Guess(word=word):
                return moves.guess(state, seat, word)
            case Stage.GUESS, Pass():
                return moves.pass_turn(state, seat)
            case Stage.GUESS, HandOver():
                return moves.hand_over(state, seat)
            case Stage.GUESS, Say() as words:
                return moves.say(state, seat, words)
        raise Refused(_WRONG_MOVE[state.stage])

    def time_limit(self, state: CodenamesState) -> TimeLimit | None:
        if state.stage is Stage.REVIEW:
            return TimeLimit(state.phase, SECONDS[Stage.REVIEW])
        if state.options.timer is Timer.OFF or state.overdue:
            return None
        if state.stage is Stage.GUESS:
            on_bots = bots_decide(state.seating, state.team, handed_over=state.handed_over)
        else:
            on_bots = self.due(state).isdisjoint(people_in(state.seating))
        return None if on_bots else TimeLimit(state.phase, SECONDS[state.stage])

    def expire(self, state: CodenamesState) -> moves.CodenamesStep:
        return moves.run_out(state)

    def check_move(self, earlier: frozenset[Seat], seat: Seat) -> None:
        if seat.role == OPERATIVE and any(before.role == SPYMASTER for before in earlier):
            raise Refused("You have seen the key, so you can't guess in this match.")
        super().check_move(earlier, seat)

    def reseated(self, state: CodenamesState) -> moves.CodenamesStep:
        return moves.after_reseating(state)

    def leaderboard_for(self, options: CodenamesOptions) -> Leaderboard:
        return tallies.SOLO_BOARD if options.mode == "solo" else tallies.TEAMS_BOARD

    def sees_key(self, seat: Seat) -> bool:
        return seat.role == SPYMASTER

    def points(self, state: CodenamesState, seat: Seat, who: Person | Bot) -> float:
        """Fewer agents to find is better, and having the turn breaks a tie."""
        return (seat.team == state.team) / 2 - state.agents_left[seat.team]

    def throwers(self, view: CodenamesView, events: Sequence[Event]) -> Iterable[Person | Bot]:
        return tallies.throwers(events)

    def stats(self, view: CodenamesView, events: Sequence[Event]) -> Iterable[Stat]:
        return tallies.stats(events)

    def view(self, state: CodenamesState, seat: Seat | None) -> CodenamesView:
        over = state.outcome is not None
        keyholder = seat.team if seat and seat.role == SPYMASTER else None
        clue = state.proposed if keyholder else None
        return CodenamesView(
            seat=seat,
            seating=state.seating,
            phase=state.phase,
            outcome=state.outcome,
            options=state.options,
            language=state.setup.language,
            words=tuple(state.setup.key),
            covered=state.covered,
            agents_left=state.agents_left,
            team=state.team,
            stage=state.stage,
            turns=state.turns,
            pointing=state.pointing,
            handed_over=state.handed_over,
            overdue=state.overdue,
            discussion=() if keyholder else state.discussion,
            key=dict(state.setup.key) if keyholder or over else None,
            proposed=clue and GiveClue(word=clue.word, number=clue.number, doubt=clue.doubt),
            rejected=state.rejected if keyholder else (),
            rejections=len(state.rejected),
            intents={
                index: intent
                for index, intent in enumerate(state.intents)
                if over or state.turns[index].team == keyholder
            },
        )


CODENAMES = Codenames()
