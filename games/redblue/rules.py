"""Red/Blue as a `Game`: sealed choices, one answer a round, and a pattern kept to the end."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from pydantic import Field, TypeAdapter, field_validator

from games.core import Action, Event, Game, Outcome, Refused, State, Step, TimeLimit
from games.redblue.leaderboards import BOARDS, stats
from games.redblue.patterns import PATTERNS, Colour
from games.redblue.setup import PLAYER, SEATS, TEAM, EarlyEnd, RedBlueOptions, RedBlueSetup
from games.redblue.thoughts import Thought
from games.redblue.view import CRACKED, CRACKED_AFTER, SETTLED, Reason, RedBlueView, Revealed, Round
from games.scoring import Leaderboard, Stat
from games.seats import Bot, Person, RoleSlot, Seat, Seating, people_in
from translations import Text

MAX_REASON_WORDS, MAX_REASON_LENGTH = 15, 150
PATIENCE = 45
"""Seconds that one person waits for the other before a nudge."""


class Choose(Action):
    """A player picks a colour for this round. A bot adds its reason."""

    colour: Colour
    reason: str = Field(default="", max_length=MAX_REASON_LENGTH)
    """A model's or a program's own words."""
    thought: Thought | None = None
    """The built-in AI's reason."""

    @property
    def why(self) -> Thought | str:
        return self.thought or self.reason

    @field_validator("reason")
    @classmethod
    def _is_brief(cls, reason: str) -> str:
        if len(reason.split()) > MAX_REASON_WORDS:
            raise ValueError(f"A reason has {MAX_REASON_WORDS} words at most.")
        return reason


class Finish(Action):
    """A person asks to end a settled game at its score so far."""

    kind: Literal["finish"]


FINISH = Finish(kind="finish")


class Sealed(NamedTuple):
    """A choice that stays hidden until the other player has chosen."""

    by: Person | Bot
    choice: Choose


@dataclass(frozen=True, kw_only=True)
class RedBlueState(State):
    """Everything about a Red/Blue match, including its pattern and hidden choices."""

    setup: RedBlueSetup
    options: RedBlueOptions
    exhibition: bool
    rounds: tuple[Round, ...] = ()
    reasons: tuple[Reason, ...] = ()
    sealed: Mapping[Seat, Sealed] = field(default_factory=dict)
    overdue: bool = False
    finishing: frozenset[int] = frozenset()
    """The ids of the people who have asked to finish."""


class RedBlue(Game[RedBlueState, RedBlueView, RedBlueOptions]):
    """The rules of Red/Blue, in which two players look for a secret pattern without talking."""

    name = "redblue"
    title = "Red/Blue"
    rules_version = 1
    options_type = RedBlueOptions
    setup_type = RedBlueSetup
    action_type = TypeAdapter(Choose | Finish)
    leaderboards = tuple(BOARDS.values())

    def slots(self, options: RedBlueOptions) -> list[RoleSlot]:
        return [RoleSlot(TEAM, PLAYER, capacity=2, least=2)]

    def begin(self, setup: RedBlueSetup, options: RedBlueOptions, seating: Seating) -> RedBlueState:
        exhibition = not people_in(seating)
        return RedBlueState(seating=seating, setup=setup, options=options, exhibition=exhibition)

    def due(self, state: RedBlueState) -> frozenset[Seat]:
        return frozenset(SEATS).difference(state.sealed)

    def apply(self, state: RedBlueState, seat: Seat, action: Action) -> Step[RedBlueState]:
        if isinstance(action, Finish):
            return self._finish(state, seat), ()
        assert isinstance(action, Choose)
        state = replace(state, sealed={**state.sealed, seat: Sealed(state.seating[seat], action)})
        return (state, ()) if self.due(state) else self._reveal(state)

    def time_limit(self, state: RedBlueState) -> TimeLimit | None:
        kept_waiting = state.sealed and len(people_in(state.seating)) == len(SEATS)
        return TimeLimit(state.phase, PATIENCE) if kept_waiting and not state.overdue else None

    def expire(self, state: RedBlueState) -> Step[RedBlueState]:
        return replace(state, overdue=True), ()

    def bot_pause(self, view: RedBlueView, action: Action, usual: float) -> float:
        """A person sets the pace, and never waits for a bot that is only pretending to think."""
        return 0 if people_in(view.seating) else usual

    def reseated(self, state: RedBlueState) -> Step[RedBlueState]:
        """Drop the choice of anyone who has changed seat, so that nobody knows both choices."""
        if state.exhibition and people_in(state.seating):
            raise Refused(
                Text("These bots think aloud, so nobody can join them. Start your own game.")
            )
        sealed = {seat: held for seat, held in state.sealed.items() if _stays(state, seat, held.by)}
        return replace(state, sealed=sealed, overdue=False), ()

    def view(self, state: RedBlueState, seat: Seat | None) -> RedBlueView:
        over = state.outcome is not None
        in_the_open = over or (state.exhibition and seat is None)
        return RedBlueView(
            seat=seat,
            seating=state.seating,
            phase=state.phase,
            outcome=state.outcome,
            level=state.options.level,
            length=state.options.rounds,
            rounds=state.rounds,
            ready=frozenset(state.sealed),
            overdue=state.overdue,
            exhibition=state.exhibition,
            reasons=tuple(
                reason
                for reason in state.reasons
                if in_the_open or (reason.seat == seat and _stays(state, reason.seat, reason.by))
            ),
            seed=state.setup.seeds[seat.number] if seat else None,
            pattern=PATTERNS[state.setup.pattern] if over else None,
            early_end=state.setup.early_end,
            record=state.setup.record,
            finishing=frozenset(
                held for held, who in people_in(state.seating).items() if who.id in state.finishing
            ),
        )

    def leaderboard_for(self, options: RedBlueOptions) -> Leaderboard | None:
        return BOARDS.get((options.pattern, options.rounds))

    def points(self, state: RedBlueState, seat: Seat, who: Person | Bot) -> float:
        return self.view(state, None).score

    def stats(self, view: RedBlueView, events: Sequence[Event]) -> Iterator[Stat]:
        return stats(view, events)

    def _finish(self, state: RedBlueState, seat: Seat) -> RedBlueState:
        view, people = self.view(state, None), people_in(state.seating)
        if not view.may_finish or seat not in people:
            raise Refused(Text("The result is still open, so play on."))
        if seat in view.finishing and view.finishing != people.keys():
            raise Refused(Text("You have asked to finish. Now it's up to your partner."))
        state = replace(state, finishing=state.finishing | {people[seat].id})
        is_agreed = view.finishing | {seat} == people.keys()
        return replace(state, outcome=_outcome(view, SETTLED)) if is_agreed else state

    def _reveal(self, state: RedBlueState) -> Step[RedBlueState]:
        first, second = (state.sealed[seat].choice.colour for seat in SEATS)
        pattern, number = PATTERNS[state.setup.pattern], len(state.rounds) + 1
        pairs = [*(played.pair for played in state.rounds), (first, second)]
        played = Round(pairs[-1], pattern.answer(pairs))
        reasons = tuple(
            Reason(number, seat, by, choice.why)
            for seat, (by, choice) in sorted(state.sealed.items())
            if choice.why
        )
        players = tuple(state.seating[seat] for seat in SEATS)
        state = replace(
            state,
            phase=number,
            rounds=(*state.rounds, played),
            reasons=state.reasons + reasons,
            sealed={},
            overdue=False,
        )
        state = replace(state, outcome=_outcome_after_round(self.view(state, None)))
        return state, [Revealed(number, played, players, reasons if state.exhibition else ())]


def _outcome_after_round(view: RedBlueView) -> Outcome | None:
    """This reads only the public view, so neither ending nor going on gives the pattern away."""
    if not view.rounds_left:
        return _outcome(view, "played out")
    if view.early_end is not EarlyEnd.NEVER and view.run >= CRACKED_AFTER:
        return _outcome(view, CRACKED, awarded=view.rounds_left)
    # A run is played on, since it may be about to crack the rule.
    if view.early_end is EarlyEnd.CRACKED_OR_SETTLED and view.is_settled and not view.run:
        return _outcome(view, SETTLED)
    return None


def _outcome(view: RedBlueView, reason: str, awarded: int = 0) -> Outcome:
    score = view.earned + awarded
    return Outcome(reason, frozenset([TEAM] if score >= view.to_win else []), {TEAM: score})


def _stays(state: RedBlueState, seat: Seat, who: Person | Bot) -> bool:
    return state.seating[seat] == who


REDBLUE = RedBlue()
