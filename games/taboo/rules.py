"""Taboo as a `Game`: who may do what and when, and who may know what."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from pydantic import TypeAdapter

from games.core import Action, Event, Game, Refused, TimeLimit
from games.scoring import Leaderboard, Placing, Stat
from games.seats import Bot, Person, RoleSlot, Seat, Seating, bots_in, is_same, people_in, vacancies
from games.taboo import appeals, tallies, turns
from games.taboo.actions import (
    MAX_CLUE,
    MAX_GUESS,
    Accept,
    Appeal,
    Begin,
    Buzz,
    Clue,
    Decide,
    Guess,
    NextClue,
    Result,
    Skip,
    TabooAction,
    TimeUp,
)
from games.taboo.buzzer import buzz
from games.taboo.chatter import is_clue_request
from games.taboo.judge import is_close, judge
from games.taboo.masked_guess import MaskedGuess
from games.taboo.ruled import RuledClue, RuledGuess
from games.taboo.setup import PARTY, PLAYER, TEAMS, Mode, TabooOptions, TabooSetup
from games.taboo.state import TabooState
from games.taboo.view import Stage, TabooView, earner, earnings, guesses, side
from translations import Text

MAX_PARTY = 16
MAX_TEAM = 8
MAX_DISPUTED_BUZZES = 3
READY_SECONDS = 90
REVIEW_SECONDS = 20
QUICK_REVIEW_SECONDS = 8
HEARING_SECONDS = 40
BREATHER_SECONDS = 4
"""The pause before a turn or a score when no person has to press anything."""
_LONG_CLUE = Text("A clue has at most {limit} characters.", limit=MAX_CLUE)
_LONG_GUESS = Text("A guess has at most {limit} characters.", limit=MAX_GUESS)
_EMPTY_CLUE = Text("Your clue is empty.")
_EMPTY_GUESS = Text("Your guess is empty.")


class Taboo(Game[TabooState, TabooView, TabooOptions]):
    """The rules of Taboo, for a party or for two teams."""

    name = "taboo"
    title = "Taboo"
    rules_version = 1
    options_type = TabooOptions
    setup_type = TabooSetup
    action_type = TypeAdapter(TabooAction)
    leaderboards: ClassVar[Sequence[Leaderboard]] = (tallies.PARTY_BOARD, tallies.TEAMS_BOARD)

    def slots(self, options: TabooOptions) -> list[RoleSlot]:
        if options.mode is Mode.PARTY:
            return [RoleSlot(PARTY, PLAYER, MAX_PARTY, least=3)]
        return [RoleSlot(team, PLAYER, MAX_TEAM, least=2) for team in TEAMS]

    def begin(self, setup: TabooSetup, options: TabooOptions, seating: Seating) -> TabooState:
        slot, cluer = min(turns.line_up(seating).items())
        return TabooState(
            seating=seating,
            setup=setup,
            options=options,
            slot=slot,
            cluer=cluer,
            cluer_was=seating[cluer],
        )

    def due(self, state: TabooState) -> frozenset[Seat]:
        if state.stage is Stage.READY:
            # The bots have nothing to do yet but get ready.
            return frozenset({state.cluer, *bots_in(state.seating)})
        return frozenset(state.seating)

    def awaited(self, state: TabooState) -> frozenset[Seat]:
        if state.stage is Stage.REVIEW:
            return frozenset()
        if _lacks_players(state):
            return frozenset(vacancies(state.seating))
        if state.stage is Stage.CLUING and state.may_have_clues:
            return frozenset(seat for seat in state.seating if seat.team == state.cluer.team)
        return frozenset({state.cluer})

    def referee(self, state: TabooState, seat: Seat, action: Action) -> Action:
        if isinstance(action, Begin) and _lacks_players(state):
            raise Refused(
                Text("There is nobody to guess. Someone has to take the open seat first.")
            )
        if state.stage is not Stage.CLUING:
            return appeals.referee(state, seat, action)
        card, language = state.card, state.setup.language
        if isinstance(action, Clue) and seat == state.cluer:
            text = _one_line(action.text, MAX_CLUE, _LONG_CLUE, _EMPTY_CLUE)
            buzzed = action.buzzed
            if not isinstance(action, RuledClue):
                buzzed = buzz(text, card.target, card.taboo, language)
            return action.model_copy(update={"text": text, "buzzed": buzzed})
        if isinstance(action, Guess) and guesses(seat, state.cluer):
            text = _one_line(action.text, MAX_GUESS, _LONG_GUESS, _EMPTY_GUESS)
            correct, reason = bool(action.accepted), action.accepted
            if not isinstance(action, RuledGuess):
                correct, reason = judge(action.text, card.target, language)
            if isinstance(state.seating[seat], Bot):
                if not self.view(state, seat).is_new(text):
                    raise Refused(Text("That has been guessed already."))
            elif not correct and is_clue_request(text, language):
                return NextClue()
            elif not correct and _names_the_last_card(state, text):
                raise Refused(Text("Too late: that was the last card."))
            close = not correct and is_close(text, card.target, language)
            ruling = {"text": text, "accepted": reason if correct else None, "close": close}
            ruled = action.model_copy(update=ruling)
            return ruled.fit_to_show(card.target) if isinstance(ruled, MaskedGuess) else ruled
        is_opponent = seat.team != state.cluer.team
        if isinstance(action, Buzz) and is_opponent and isinstance(state.cluer_was, Bot):
            # A bot never appeals, so every buzz against one would be a free point.
            raise Refused(
                Text("A bot's clues have passed the buzzer. You can appeal after the turn.")
            )
        if isinstance(action, Buzz):
            disputed = sum(is_same(who, state.seating[seat]) for who in state.disputed_buzzes)
            if disputed >= MAX_DISPUTED_BUZZES:
                raise Refused(
                    Text(
                        "{count} of your buzzes was disputed. Appeal after the turn.",
                        "{count} of your buzzes were disputed. Appeal after the turn.",
                        count=disputed,
                    )
                )
        return action

    def apply(self, state: TabooState, seat: Seat, action: Action) -> turns.Move:
        is_cluer, who = seat == state.cluer, state.seating[seat]
        match state.stage, action:
            case Stage.READY, Begin() if is_cluer:
                return turns.begin(state)
            case Stage.CLUING, Clue() as clue if is_cluer:
                return turns.give_clue(state, clue)
            case Stage.CLUING, Skip() if is_cluer:
                return turns.end_card(state, Result.SKIPPED)
            case Stage.CLUING, Guess() as guess if guesses(seat, state.cluer):
                return turns.make_guess(state, who, guess)
            case Stage.CLUING, NextClue() if guesses(seat, state.cluer):
                return turns.ask_for_clue(state)
            case Stage.CLUING, TimeUp() if is_cluer and state.is_quick:
                return turns.end_card(state, Result.TIMED_OUT)
            case Stage.CLUING, Buzz() if seat.team != state.cluer.team:
                if not state.may_have_clues:
                    raise Refused(Text("Nothing has been said about this card yet."))
                return turns.end_card(state, Result.BUZZED, who)
            case Stage.REVIEW, Appeal() as appeal:
                return appeals.lodge(state, seat, appeal)
            case Stage.REVIEW, Decide() as decision:
                return appeals.decide(state, seat, decision)
            case Stage.REVIEW, Accept():
                return turns.accept(state, seat)
        raise Refused(whose_move(state.stage, seat, state.cluer))

    def time_limit(self, state: TabooState) -> TimeLimit | None:
        if _lacks_players(state):
            return None
        if state.stage is Stage.CLUING:
            return TimeLimit(("turn", state.turn), state.options.seconds, not state.setup.practice)
        if state.stage is Stage.READY:
            seconds = BREATHER_SECONDS if state.cluer in bots_in(state.seating) else READY_SECONDS
        elif state.hearing:
            seconds = HEARING_SECONDS
        elif state.is_quick:
            seconds = QUICK_REVIEW_SECONDS
        else:
            seconds = REVIEW_SECONDS if people_in(state.seating) else BREATHER_SECONDS
        return TimeLimit(state.phase, seconds, may_extend=seconds >= REVIEW_SECONDS)

    def expire(self, state: TabooState) -> turns.Move:
        if state.hearing and state.hearing.appeal.wins_by_default:
            return appeals.uphold_by_default(state, state.hearing)
        return turns.run_out(state)

    def check_seating(self, state: TabooState, seating: Seating) -> None:
        """Refuse to change the cluer mid-turn, since the new card would be a free skip."""
        is_in_play = state.stage is Stage.CLUING and state.options.skips_cost
        if is_in_play and not is_same(seating.get(state.cluer), state.cluer_was):
            raise Refused(Text("The cluer's seat can change hands once this turn is over."))
        # The bots have spent more of a quick turn than the clock shows.
        is_joined = any(seat.team == state.cluer.team for seat in people_in(seating))
        if state.stage is Stage.CLUING and state.is_quick and is_joined:
            raise Refused(Text("You can join that team in a moment, once its turn is over."))

    def is_secret_in_play(self, state: TabooState) -> bool:
        return state.stage is Stage.CLUING

    def reseated(self, state: TabooState) -> turns.Move:
        return turns.after_reseating(state)

    def bot_pause(self, view: TabooView, action: Action, usual: float) -> float:
        """Taboo is a race, so its bots time their own moves."""
        return 0

    def leaderboard_for(self, options: TabooOptions) -> Leaderboard:
        return tallies.PARTY_BOARD if options.mode is Mode.PARTY else tallies.TEAMS_BOARD

    def side(self, seat: Seat) -> str:
        return side(seat)

    def points(self, state: TabooState, seat: Seat, who: Person | Bot) -> float:
        return earnings(state.plays, state.options)[
            earner(who) if seat.team == PARTY else seat.team
        ]

    def throwers(self, view: TabooView, events: Sequence[Event]) -> Iterable[Person | Bot]:
        return tallies.throwers(view)

    def placing(self, view: TabooView, seat: Seat, who: Person | Bot) -> Placing:
        if seat.team != PARTY:
            return super().placing(view, seat, who)
        assert view.outcome is not None
        # Like their points, a result follows its player. Whoever has left cannot win.
        sides = {earner(sitting): side(held) for held, sitting in view.seating.items()}
        own = sides.get(earner(who), f"{side(seat)}, left")
        points = earnings(view.plays, view.options)[earner(who)]
        return Placing(own, own in view.outcome.winners, points)

    def stats(self, view: TabooView, events: Sequence[Event]) -> Iterable[Stat]:
        return tallies.stats(view.plays)

    def view(self, state: TabooState, seat: Seat | None) -> TabooView:
        in_play = state.stage is Stage.CLUING and not state.outcome
        sees_card = in_play and seat is not None and not guesses(seat, state.cluer)
        is_bot = seat in bots_in(state.seating)
        return TabooView(
            seat=seat,
            seating=state.seating,
            phase=state.phase,
            outcome=state.outcome,
            options=state.options,
            language=state.setup.language,
            practice=state.setup.practice,
            stage=state.stage,
            round=state.round,
            turn=state.turn,
            cluer=state.cluer,
            cluer_was=state.cluer_was,
            card=state.card if sees_card else None,
            heard=state.setup.heard.get(state.card.target, ()) if sees_card else (),
            remarks=state.remarks if is_bot else tuple(said.public for said in state.remarks),
            asked_after=state.asked_after,
            is_quick=state.is_quick,
            plays=state.plays,
            hearing=state.hearing,
            accepted=state.accepted,
        )


def whose_move(stage: Stage, seat: Seat, cluer: Seat) -> Text:
    """What to tell someone whose move does not fit."""
    if stage is Stage.READY:
        return Text("The turn hasn't started yet.")
    if stage is Stage.REVIEW:
        return Text("The turn is over.")
    if seat == cluer:
        return Text("You're giving the clues.")
    if guesses(seat, cluer):
        return Text("You're guessing this turn.")
    return Text("It's the other team's turn. Watch the card for slips.")


def _lacks_players(state: TabooState) -> bool:
    """A turn cannot begin while vacant seats leave its team without a cluer and a guesser."""
    vacant = vacancies(state.seating)
    if state.stage is not Stage.READY or not vacant:
        return False
    return sum(seat.team == state.cluer.team for seat in state.seating.keys() - vacant.keys()) <= 1


def _names_the_last_card(state: TabooState, guess: str) -> bool:
    language = state.setup.language
    return any(judge(guess, play.card.target, language).correct for play in state.plays[-1:])


def _one_line(text: str, limit: int, too_long: Text, empty: Text) -> str:
    if len(text) > limit:
        raise Refused(too_long)
    if not text.strip():
        raise Refused(empty)
    return " ".join(text.split())


TABOO = Taboo()
