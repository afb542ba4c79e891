"""How each move changes a Codenames match."""

from dataclasses import replace
from typing import Any, TypeVar

from games.codenames.actions import GiveClue, Point, Say
from games.codenames.events import ClueAnnounced, ClueRejected, Guessed, Passed, Said, TimeRanOut
from games.codenames.setup import OPERATIVE, RED, SPYMASTER, CardKind, Timer, other
from games.codenames.state import CodenamesState
from games.codenames.view import GridStage, TeamRemark, Turn, bots_decide
from games.core import ABANDONED, Outcome, Refused, Step
from games.seats import Bot, Person, Seat, bots_in, people_in
from translations import Text

MAX_LAPSES = 4
MAX_REMARKS_PER_PERSON = 12
SOLO_LOSS_SCORE = 25

CodenamesStep = Step[CodenamesState]
S = TypeVar("S", bound=CodenamesState)


def reviewer(state: CodenamesState) -> Seat | None:
    """The opposing spymaster, if that is a person."""
    seat = Seat(other(state.team), SPYMASTER)
    return seat if isinstance(state.seating.get(seat), Person) else None


def give_clue(state: CodenamesState, clue: GiveClue) -> CodenamesStep:
    if (clue.doubt or clue.is_second_word) and reviewer(state):
        return next_phase(state, stage=GridStage.REVIEW, proposed=clue), ()
    return announce(state, clue)


def review(state: S, *, allow: bool) -> Step[S]:
    assert state.proposed is not None
    if allow:
        return announce(state, state.proposed)
    rejected = (*state.rejected, state.proposed.word)
    state = next_phase(state, stage=GridStage.CLUE, proposed=None, rejected=rejected)
    return state, [ClueRejected(state.team)]


def without_review(state: S) -> Step[S]:
    """A doubtful clue stands when nobody rules on it, but a second clue needs consent."""
    assert state.proposed is not None
    return review(state, allow=not state.proposed.is_second_word)


def point(state: S, seat: Seat, move: Point) -> Step[S]:
    require_uncovered(state, move.word)
    pointing, pointed_at = {**state.pointing, seat: move.word}, {**state.pointed_at, seat: move.at}
    return replace(state, pointing=pointing, pointed_at=pointed_at), ()


def stop_pointing(state: S, seat: Seat) -> Step[S]:
    if seat not in state.pointing:
        raise Refused(Text("You're not pointing at a word."))
    pointing = {pointer: word for pointer, word in state.pointing.items() if pointer != seat}
    return replace(state, pointing=pointing), ()


def guess(state: CodenamesState, seat: Seat, word: str) -> CodenamesStep:
    _require_vote(state, seat)
    require_uncovered(state, word)
    card = state.setup.key[word]
    event = Guessed(seat.team, state.seating[seat], word, card)
    state = replace(note_guess(state, word), covered={**state.covered, word: card})
    if card is CardKind.ASSASSIN:
        state = _finish(state, other(state.team), "assassin")
    elif state.agents_left.get(card) == 0:
        state = _finish(state, card.value, "agents")
    elif card != state.team or state.turns[-1].guesses_left == 0:
        state = _end_turn(state)
    return state, [event]


def pass_turn(state: CodenamesState, seat: Seat) -> CodenamesStep:
    _require_vote(state, seat)
    require_a_guess(state)
    if not state.options.may_pass and state.turn_guesses < (state.turns[-1].number or 0):
        raise Refused(Text("These rules allow no pass before the clue's number is reached."))
    return _end_turn(state), [Passed(seat.team, state.seating[seat])]


def hand_over(state: CodenamesState, seat: Seat) -> CodenamesStep:
    if not any(bot.is_for(seat.team, OPERATIVE) for bot in bots_in(state.seating)):
        raise Refused(Text("Your team has no bot operatives."))
    if bots_decide(state.seating, seat.team, handed_over=state.handed_over):
        raise Refused(Text("The bots already have this turn."))
    return replace(state, handed_over=True), ()


def say(state: S, seat: Seat, words: Say) -> Step[S]:
    by = state.seating[seat]
    spoken = sum(remark.seat == seat for remark in state.discussion)
    if isinstance(by, Person) and spoken >= MAX_REMARKS_PER_PERSON:
        raise Refused(
            Text("The bots answer you {most} times a turn at most.", most=MAX_REMARKS_PER_PERSON)
        )
    remark = TeamRemark(seat, by, words, state.turn_guesses)
    conversing = any(isinstance(earlier.by, Person) for earlier in state.discussion)
    said = Said(seat.team, by, words.message, conversing)
    events = [said] if words.message and words.echo else []
    if isinstance(by, Person) and state.handed_over:
        # A guess that a bot chose before it heard this must not be played.
        state = next_phase(state)
    return replace(state, discussion=(*state.discussion, remark)), events


def run_out(state: CodenamesState) -> CodenamesStep:
    if state.stage is GridStage.REVIEW:
        return without_review(state)
    if state.options.timer is Timer.ADVISORY:
        return nudge(state)
    return note_lapse(_end_turn(state)), [TimeRanOut(state.team, turn_lost=True)]


def nudge(state: S) -> Step[S]:
    """An advisory timer has run out, which costs nothing."""
    return replace(state, overdue=True), [TimeRanOut(state.team, turn_lost=False)]


def note_lapse(state: S) -> S:
    lapses = state.lapses + 1
    return replace(state, lapses=lapses, outcome=ABANDONED if lapses >= MAX_LAPSES else None)


def note_presence(state: S, seat: Seat) -> S:
    is_back = state.lapses and isinstance(state.seating[seat], Person)
    return replace(state, lapses=0) if is_back else state


def after_reseating(state: S) -> Step[S]:
    if state.stage is GridStage.REVIEW and not reviewer(state):
        return without_review(state)
    is_bots_clue = isinstance(state.seating[Seat(state.team, SPYMASTER)], Bot)
    if state.stage is GridStage.CLUE and state.taken_back and is_bots_clue:
        # A bot would think of a new clue, and the team would have two.
        return announce(state, state.taken_back.clue)
    people = people_in(state.seating)
    pointing = {seat: word for seat, word in state.pointing.items() if seat in people}
    has_bots = any(seat.is_for(state.team, OPERATIVE) for seat in bots_in(state.seating))
    return replace(state, pointing=pointing, handed_over=state.handed_over and has_bots), ()


def announce(state: S, clue: GiveClue) -> Step[S]:
    by = state.seating[Seat(state.team, SPYMASTER)]
    turn = Turn(state.team, clue.word, clue.number, extra_guess=state.options.extra_guess)
    after = next_phase(
        state,
        stage=GridStage.GUESS,
        proposed=None,
        turns=(*state.turns, turn),
        intents=(*state.intents, clue),
    )
    return after, [ClueAnnounced(state.team, by, clue.word, clue.number)]


def note_guess(state: S, word: str) -> S:
    turn = replace(state.turns[-1], guesses=(*state.turns[-1].guesses, word))
    return next_phase(state, turns=(*state.turns[:-1], turn), pointing={}, taken_back=None)


def next_phase(state: S, **changes: Any) -> S:
    return replace(state, phase=state.phase + 1, overdue=False, **changes)


def _end_turn(state: CodenamesState) -> CodenamesState:
    return next_phase(
        state,
        team=state.team if state.options.mode == "solo" else other(state.team),
        stage=GridStage.CLUE,
        rejected=(),
        taken_back=None,
        pointing={},
        discussion=(),
        handed_over=False,
    )


def _finish(state: CodenamesState, winner: str, reason: str) -> CodenamesState:
    if state.options.mode == "solo":
        scores = {RED: len(state.turns) if winner == RED else SOLO_LOSS_SCORE}
    else:
        found = list(state.covered.values())
        scores = {team: found.count(CardKind(team)) for team in state.agents_left}
    return replace(state, outcome=Outcome(reason, frozenset({winner}), scores))


def require_a_guess(state: CodenamesState) -> None:
    if not state.turn_guesses:
        raise Refused(Text("Guess at least once before passing."))


def require_uncovered(state: CodenamesState, word: str) -> None:
    if word not in state.setup.key:
        raise Refused(Text("That word is not on the board."))
    if word in state.covered:
        raise Refused(Text("{word} is already covered.", word=word.upper()))


def _require_vote(state: CodenamesState, seat: Seat) -> None:
    is_bot = isinstance(state.seating[seat], Bot)
    if is_bot and not bots_decide(state.seating, seat.team, handed_over=state.handed_over):
        raise Refused(Text("On a team with people, bots advise and people decide."))
