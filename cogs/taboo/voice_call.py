"""Taboo aloud: whose speech is a move, and what the bot says and sounds."""

from collections.abc import Iterable
from typing import cast

from bot.session.match_session import MatchSession
from bot.voice.audio import BUZZER, DING, TICKS
from bot.voice.call import Call, Reader
from bot.voice.engines import Engines
from cogs.taboo.voice_hearing import as_clue, as_guess
from games.core import Action, Event
from games.seats import Bot, Person, people_in, seat_of
from games.taboo.actions import MAX_GUESS, Guess, Result
from games.taboo.events import CardEnded, ClueGiven, GuessMissed
from games.taboo.judge import judge
from games.taboo.view import Stage, TabooView
from matches.match import Match

WARNING_SECONDS = 10
_EFFECTS = {Result.GUESSED: DING, Result.BUZZED: BUZZER, Result.TIMED_OUT: BUZZER}


class TabooCall(Call):
    def __init__(self, session: MatchSession, engines: Engines) -> None:
        super().__init__(session, engines)
        self.match: Match[TabooView] = cast(Match[TabooView], session.match)
        self._warned_of: float | None = None

    def in_play(self) -> Iterable[Person]:
        if view := self._turn():
            people = people_in(view.seating)
            return [people[seat] for seat in (view.cluer, *view.guessers) if seat in people]
        return ()

    def reader(self, person: Person) -> Reader:
        cluer = self.match.view().cluer
        view: TabooView = self.match.view(cluer)
        card, language = view.card, view.language
        assert card is not None
        as_move = as_clue if view.seating[cluer] == person else as_guess
        return lambda hearing: as_move(hearing, card, language)

    def has_the_floor(self) -> Person | None:
        view = self._turn()
        return view.cluer_was if view and isinstance(view.cluer_was, Person) else None

    def is_decisive(self, person: Person, action: Action) -> bool:
        """A guess must not win by being quicker than the slip that gave it away."""
        view = self._turn()
        if not (view and isinstance(action, Guess)):
            return False
        is_guesser = seat_of(view.seating, person.id) in view.guessers
        card = self.match.view(view.cluer).card
        target = card.target if card else ""
        return is_guesser and judge(action.text[:MAX_GUESS], target, view.language).correct

    def react(self, event: Event) -> None:
        match event:
            case ClueGiven(by=Bot() as bot, clue=clue):
                self.say(clue.text, bot)
            case GuessMissed(by=Bot() as bot, guess=guess):
                self.say(_aloud(guess), bot)
            case CardEnded(play=play, move=move) if play.result in _EFFECTS:
                self.mouth.play(_EFFECTS[play.result])
                if isinstance(play.by, Bot) and isinstance(move, Guess):
                    self.say(_aloud(move), play.by)

    def tick(self) -> None:
        deadline = self.match.deadline
        is_near = deadline is not None and deadline - self.session.clock.now() <= WARNING_SECONDS
        if is_near and deadline != self._warned_of and self._turn():
            self._warned_of = deadline
            self.mouth.play(TICKS)

    def _turn(self) -> TabooView | None:
        if not self.match.started or self.match.outcome:
            return None
        view: TabooView = self.match.view()
        return view if view.stage is Stage.CLUING else None


def _aloud(guess: Guess) -> str:
    return guess.manner.replace("{}", guess.text)
