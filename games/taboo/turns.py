"""How a turn goes: from one card to the next, and from one cluer to the next."""

from dataclasses import replace

from games.core import Outcome, Refused, Step
from games.seats import Bot, Person, Seat, Seating, bots_in, is_same, people_in
from games.taboo.actions import Clue, Guess, Result
from games.taboo.events import CardEnded, ClueGiven, GuessMissed, TurnBegan, TurnMissed, TurnScored
from games.taboo.reasons import Reason, Why
from games.taboo.setup import PARTY, TEAMS
from games.taboo.state import TabooState
from games.taboo.view import Play, Remark, Stage, scores
from translations import Text

Move = Step[TabooState]
LAST_CLUE_ON_REQUEST = 5
OUT_OF_CARDS = "out of cards"


def line_up(seating: Seating) -> dict[int, Seat]:
    """A round's cluers by slot. Teams alternate and get the same number of turns."""
    seats = sorted(seating)
    if seats[0].team == PARTY:
        return {seat.number: seat for seat in seats}
    teams = [[seat for seat in seats if seat.team == team] for team in TEAMS]
    turns = range(max(map(len, teams)))
    return dict(enumerate(team[turn % len(team)] for turn in turns for team in teams))


def begin(state: TabooState) -> Move:
    playing = {seat.team for seat in people_in(state.seating)}
    is_quick = bool(playing) and state.cluer.team not in playing
    begun = replace(state, stage=Stage.CLUING, phase=state.phase + 1, is_quick=is_quick)
    return begun, [TurnBegan(state.cluer.team, state.cluer_was)]


def give_clue(state: TabooState, clue: Clue) -> Move:
    remark = Remark(state.cluer_was, clue.text, True, clue.spoken)
    state = replace(state, remarks=(*state.remarks, remark))
    if clue.buzzed:
        return end_card(state, Result.BUZZED, reason=clue.buzzed, move=clue)
    return state, [ClueGiven(state.cluer_was, clue.public)]


def make_guess(state: TabooState, who: Person | Bot, guess: Guess) -> Move:
    if not state.may_have_clues:
        # This is also what keeps a late guess off the next card.
        raise Refused(Text("Wait for the first clue."))
    near = state.near | {len(state.remarks)} if guess.near else state.near
    remark = Remark(who, guess.text, False, guess.spoken, guess.close)
    state = replace(state, remarks=(*state.remarks, remark), near=near)
    if guess.accepted:
        return end_card(state, Result.GUESSED, who, guess.accepted, guess)
    return state, [GuessMissed(who, guess.public)]


def ask_for_clue(state: TabooState) -> Move:
    clues = sum(remark.is_clue for remark in state.remarks)
    if isinstance(state.cluer_was, Person):
        raise Refused(Text("{name} is giving the clues, so ask them.", name=state.cluer_was.name))
    if not clues or clues in state.asked_after:
        raise Refused(Text("A clue is on its way."))
    if clues >= LAST_CLUE_ON_REQUEST:
        raise Refused(Text("That's all the clues that you can ask for on this card."))
    return replace(state, asked_after=state.asked_after | {clues}), ()


def end_card(
    state: TabooState,
    result: Result,
    by: Person | Bot | None = None,
    reason: Reason | None = None,
    move: Clue | Guess | None = None,
) -> Move:
    said = tuple(remark.public for remark in state.remarks)
    team, cluer = state.cluer.team, state.cluer_was
    play = Play(state.turn, team, cluer, state.card, said, result, by, reason, state.near)
    plays = (*state.plays, play)
    state = replace(state, remarks=(), near=frozenset(), asked_after=frozenset())
    state = replace(state, plays=plays, phase=state.phase + 1)
    if result is Result.TIMED_OUT or state.is_out_of_cards:
        state = replace(state, stage=Stage.REVIEW)
    return state, [CardEnded(play, move and move.public)]


def run_out(state: TabooState) -> Move:
    if state.stage is Stage.CLUING:
        return end_card(state, Result.TIMED_OUT)
    if state.stage is Stage.REVIEW:
        return score_turn(state)
    if state.cluer in bots_in(state.seating):
        return begin(state)
    return _next_turn(state), [TurnMissed(state.cluer_was)]


def accept(state: TabooState, seat: Seat) -> Move:
    if state.hearing:
        raise Refused(Text("An appeal is being heard."))
    state = replace(state, accepted=state.accepted | {seat})
    return score_turn(state) if people_in(state.seating).keys() <= state.accepted else (state, ())


def score_turn(state: TabooState) -> Move:
    plays = tuple(play for play in state.plays if play.turn == state.turn)
    return _next_turn(state), [TurnScored(plays)]


def after_reseating(state: TabooState) -> Move:
    """A card whose cluer leaves is withdrawn, since they could come back to guess it."""
    sitting = state.seating.get(state.cluer)
    if state.hearing and not is_same(state.seating.get(state.hearing.seat), state.hearing.by):
        return replace(state, hearing=None, phase=state.phase + 1), ()
    if state.stage is Stage.REVIEW or is_same(sitting, state.cluer_was):
        return state, ()
    if state.stage is Stage.READY:
        if sitting is None:
            return _next_turn(state), ()
        return replace(state, cluer_was=sitting, phase=state.phase + 1), ()
    state, events = end_card(state, Result.VOID, reason=Reason(kind=Why.CLUER_LEFT))
    if sitting is None or state.stage is Stage.REVIEW:
        return replace(state, stage=Stage.REVIEW), events
    return replace(state, cluer_was=sitting), events


def _next_turn(state: TabooState) -> TabooState:
    state = replace(state, phase=state.phase + 1, hearing=None, accepted=frozenset())
    cluers = line_up(state.seating)
    have_clued = state.have_clued
    if state.cluer.team == PARTY and isinstance(state.cluer_was, Person):
        have_clued |= {state.cluer_was.id}
    done = {seat for seat, who in people_in(state.seating).items() if who.id in have_clued}
    later = [slot for slot, seat in cluers.items() if slot > state.slot and seat not in done]
    if state.is_out_of_cards or (not later and state.round == state.options.rounds):
        return replace(state, outcome=_outcome(state, all_have_clued=state.round > 1 or not later))
    slot = min(later or cluers)
    return replace(
        state,
        stage=Stage.READY,
        is_quick=False,
        round=state.round + (not later),
        slot=slot,
        have_clued=have_clued if later else frozenset(),
        turn=state.turn + 1,
        cluer=cluers[slot],
        cluer_was=state.seating[cluers[slot]],
    )


def _outcome(state: TabooState, *, all_have_clued: bool) -> Outcome:
    points = scores(state.plays, state.seating, state.options)
    leaders = frozenset(side for side in points if points[side] == max(points.values()))
    return Outcome(
        OUT_OF_CARDS if state.is_out_of_cards else "all turns played",
        winners=leaders if len(leaders) < len(points) else frozenset(),
        scores=points,
        counts=bool(state.plays) and all_have_clued and not state.setup.practice,
    )
