"""Duet as a `Game`."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from games.codenames import corrections, moves
from games.codenames.actions import (
    GiveClue,
    GuessWord,
    Pass,
    Point,
    Say,
    StopPointing,
    TakeBackClue,
)
from games.codenames.events import Guessed, Passed, TimeRanOut
from games.codenames.grid_game import GridGame, countdown
from games.codenames.setup import SPYMASTER, CardKind, CodenamesOptions, Timer, other
from games.codenames.state import CodenamesState
from games.codenames.tallies import MEASURES
from games.codenames.view import GridStage
from games.core import Action, Outcome, Refused, Step, TimeLimit
from games.duet.setup import AGENTS, SIDES, USUAL_TURNS, DuetOptions, DuetSetup
from games.duet.view import DuetView, guessers
from games.scoring import Leaderboard, RankingMethod
from games.seats import Bot, Person, RoleSlot, Seat, Seating, people_in
from translations import Text

BOARD = Leaderboard("duet", Text("Codenames Duet"), RankingMethod.HIGH_SCORE, measures=MEASURES)


@dataclass(frozen=True, kw_only=True)
class DuetState(CodenamesState):
    """Everything about a Duet match, including both keys."""

    setup: DuetSetup
    options: DuetOptions
    misses: Mapping[str, frozenset[str]] = field(
        default_factory=lambda: dict.fromkeys(SIDES, frozenset())
    )
    turns_used: int = 0
    last_guesses: tuple[str, ...] = ()

    @property
    def agents_left(self) -> dict[str, int]:
        return {CardKind.AGENT: AGENTS - list(self.covered.values()).count(CardKind.AGENT)}

    @property
    def finished(self) -> frozenset[str]:
        return frozenset(
            side
            for side in SIDES
            if not any(
                card is CardKind.AGENT and word not in self.covered
                for word, card in self.setup.key_of(side).items()
            )
        )

    @property
    def turn_guesses(self) -> int:
        return 0 if self.stage is GridStage.SUDDEN_DEATH else super().turn_guesses


class Duet(GridGame[DuetState]):
    """The rules of Duet, which shares its clues, pointing and refereeing with Codenames."""

    name = "duet"
    title = "Codenames Duet"
    rules_version = 1
    options_type = DuetOptions
    setup_type = DuetSetup
    leaderboards = (BOARD,)

    def slots(self, options: CodenamesOptions) -> list[RoleSlot]:
        return [RoleSlot(side, SPYMASTER) for side in SIDES]

    def begin(self, setup: DuetSetup, options: CodenamesOptions, seating: Seating) -> DuetState:
        assert isinstance(options, DuetOptions)
        return DuetState(seating=seating, setup=setup, options=options, team=setup.first)

    def due(self, state: DuetState) -> frozenset[Seat]:
        if state.stage is GridStage.CLUE:
            return frozenset({Seat(state.team, SPYMASTER)})
        return frozenset(guessers(state.stage, state.team, state.finished))

    def apply(self, state: DuetState, seat: Seat, action: Action) -> Step[DuetState]:
        state = moves.note_presence(state, seat)
        guessing = state.stage is not GridStage.CLUE
        match action:
            case GiveClue() if not guessing:
                return moves.announce(state, action)
            case TakeBackClue():
                return corrections.take_back(state, seat, self.due(state))
            case StopPointing():
                return moves.stop_pointing(state, seat)
            case Point(word=word) if guessing:
                _require_open(state, seat, word)
                return moves.point(state, seat, action)
            case GuessWord(word=word) if guessing:
                return _guess(state, seat, word)
            case Pass() if state.stage is GridStage.GUESS:
                moves.require_a_guess(state)
                return _end_turn(state), [Passed(seat.team, state.seating[seat])]
            case Say() if guessing and isinstance(state.seating[seat], Bot):
                return moves.say(state, seat, action)
        raise Refused(
            Text("It's your turn to guess.") if guessing else Text("It's your turn to give a clue.")
        )

    def time_limit(self, state: DuetState) -> TimeLimit | None:
        on_bots = self.due(state).isdisjoint(people_in(state.seating))
        if on_bots or state.overdue or state.options.timer is Timer.OFF:
            return None
        return countdown(state)

    def expire(self, state: DuetState) -> Step[DuetState]:
        if state.options.timer is Timer.ADVISORY:
            return moves.nudge(state)
        if state.stage is GridStage.SUDDEN_DEATH:
            return _finish(state, "time"), ()
        (late,) = self.due(state)
        return moves.note_lapse(_end_turn(state)), [TimeRanOut(late.team, turn_lost=True)]

    def points(self, state: DuetState, seat: Seat, who: Person | Bot) -> float:
        return AGENTS - state.agents_left[CardKind.AGENT]

    def view(self, state: DuetState, seat: Seat | None) -> DuetView:
        key = dict(state.setup.key_of(seat.team)) if seat else None
        shared = replace(super().view(state, seat), key=key, discussion=state.discussion)
        return DuetView(
            **vars(shared),
            misses=state.misses,
            finished=state.finished,
            turns_left=state.options.turns - state.turns_used,
            last_guesses=state.last_guesses,
            keys={side: state.setup.key_of(side) for side in SIDES if state.outcome},
        )


def _guess(state: DuetState, seat: Seat, word: str) -> Step[DuetState]:
    _require_open(state, seat, word)
    side, sudden_death = other(seat.team), state.stage is GridStage.SUDDEN_DEATH
    card = state.setup.key_of(side)[word]
    event = Guessed(seat.team, state.seating[seat], word, card)
    if sudden_death:
        state = moves.next_phase(state, pointing={}, last_guesses=(*state.last_guesses, word))
    else:
        state = moves.note_guess(state, word)
    if card is CardKind.BYSTANDER:
        state = replace(state, misses={**state.misses, side: state.misses[side] | {word}})
    if card is not CardKind.BYSTANDER or word in state.misses[seat.team]:
        state = replace(state, covered={**state.covered, word: card})

    if card is CardKind.ASSASSIN or (card is CardKind.BYSTANDER and sudden_death):
        state = _finish(state, card.value)
    elif not sudden_death and (card is CardKind.BYSTANDER or side in state.finished):
        state = _end_turn(state)
    if card is CardKind.AGENT and state.finished == set(SIDES):
        state = _finish(state, "agents")
    return state, [event]


def _end_turn(state: DuetState) -> DuetState:
    """End the turn, which costs exactly one token however it ends."""
    used, partner = state.turns_used + 1, other(state.team)
    return moves.next_phase(
        state,
        team=state.team if partner in state.finished else partner,
        stage=GridStage.SUDDEN_DEATH if used == state.options.turns else GridStage.CLUE,
        turns_used=used,
        taken_back=None,
        pointing={},
        discussion=(),
    )


def _finish(state: DuetState, reason: str) -> DuetState:
    """End the match. Each agent scores a point, and a win adds one for each spare turn."""
    won = reason == "agents"
    spare = max(USUAL_TURNS - state.turns_used, 0) if won else 0
    scores = dict.fromkeys(SIDES, AGENTS - state.agents_left[CardKind.AGENT] + spare)
    return replace(state, outcome=Outcome(reason, frozenset(SIDES if won else ()), scores))


def _require_open(state: DuetState, seat: Seat, word: str) -> None:
    moves.require_uncovered(state, word)
    if word in state.misses[other(seat.team)]:
        raise Refused(Text("{word} is a bystander on your partner's key.", word=word.upper()))


DUET = Duet()
