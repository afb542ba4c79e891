"""The rules that Codenames and Duet have in common."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from pydantic import TypeAdapter

from games.codenames import corrections, moves, tallies
from games.codenames.actions import (
    CodenamesAction,
    GiveClue,
)
from games.codenames.referee import Verdict, judge_clue
from games.codenames.setup import (
    OPERATIVE,
    SPYMASTER,
    CodenamesOptions,
    keep_dots,
)
from games.codenames.state import CodenamesState
from games.codenames.view import CodenamesView, GridStage, Turn
from games.core import Action, Event, Game, Refused, Step, TimeLimit
from games.scoring import Stat
from games.seats import Bot, Person, Seat
from games.wordforms import fold
from translations import Text

REVIEW_SECONDS = 45
PAUSES_AFTER_TYPED_CLUE = 4
"""Bots wait this many times as long as usual over a person's clue, so that it can be corrected."""

GridStateT = TypeVar("GridStateT", bound=CodenamesState)


def countdown(state: CodenamesState) -> TimeLimit:
    """The time for a clue or a guess. The guessers' clock runs on while a clue is corrected."""
    options = state.options
    if state.taken_back:
        return TimeLimit(state.taken_back.phase, options.guess_seconds, may_extend=True)
    seconds = options.clue_seconds if state.stage is GridStage.CLUE else options.guess_seconds
    return TimeLimit(state.phase, seconds, may_extend=True)


class GridGame(Game[GridStateT, CodenamesView, CodenamesOptions]):
    """A game of one-word clues for a grid of words, where a spymaster sees a key."""

    action_type = TypeAdapter(CodenamesAction)

    def referee(self, state: GridStateT, seat: Seat, action: Action) -> Action:
        if not isinstance(action, GiveClue) or state.stage is not GridStage.CLUE:
            return action
        word = keep_dots(action.word.strip(), state.setup.language)
        visible = [word for word in state.setup.key if word not in state.covered]
        ruling = judge_clue(word, visible, state.setup.language)
        if ruling.verdict is Verdict.ILLEGAL:
            raise Refused(ruling.finding)
        if fold(word) in map(fold, state.rejected):
            raise Refused(Text("The other spymaster has already rejected that clue."))
        doubt = ruling.finding if ruling.verdict is Verdict.DOUBTFUL else None
        clue = action.model_copy(update={"word": word, "doubt": doubt, "is_second_word": False})
        return corrections.rule_on(state, clue)

    def bot_pause(self, view: CodenamesView, action: Action, usual: float) -> float:
        is_first_reaction = view.may_take_back and view.bots_decide and not view.discussion
        return (
            usual * PAUSES_AFTER_TYPED_CLUE if is_first_reaction and not view.handed_over else usual
        )

    def check_move(self, earlier: frozenset[Seat], seat: Seat) -> None:
        if seat.role == OPERATIVE and any(before.role == SPYMASTER for before in earlier):
            raise Refused(Text("You have seen the key, so you can't guess in this match."))
        super().check_move(earlier, seat)

    def reseated(self, state: GridStateT) -> Step[GridStateT]:
        return moves.after_reseating(state)

    def sees_key(self, seat: Seat) -> bool:
        return seat.role == SPYMASTER

    def throwers(self, view: CodenamesView, events: Sequence[Event]) -> Iterable[Person | Bot]:
        return tallies.throwers(events)

    def stats(self, view: CodenamesView, events: Sequence[Event]) -> Iterable[Stat]:
        return tallies.stats(events)

    def view(self, state: GridStateT, seat: Seat | None) -> CodenamesView:
        over = state.outcome is not None
        keyholder = seat.team if seat and seat.role == SPYMASTER else None
        clue = state.proposed if keyholder else None
        withdrawn = state.taken_back.clue if state.taken_back else None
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
            pointed_at=state.pointed_at.get(seat, 0) if seat else 0,
            handed_over=state.handed_over,
            overdue=state.overdue,
            discussion=() if keyholder else state.discussion,
            key=dict(state.setup.key) if keyholder or over else None,
            proposed=clue
            and GiveClue(
                word=clue.word,
                number=clue.number,
                doubt=clue.doubt,
                is_second_word=clue.is_second_word,
            ),
            rejected=state.rejected if keyholder else (),
            rejections=len(state.rejected),
            taken_back=Turn(state.team, withdrawn.word, withdrawn.number) if withdrawn else None,
            intents={
                index: intent
                for index, intent in enumerate(state.intents)
                if over or state.turns[index].team == keyholder
            },
        )
