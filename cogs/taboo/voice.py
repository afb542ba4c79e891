"""Taboo aloud: people's words become moves, and the match's events become sound."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress

from bot.voice import clock as voice_clock
from bot.voice.audio import BUZZER, DING, TICKS
from bot.voice.call import Call, VoiceTurn, voice_of
from bot.voice.listener import Speech
from bot.voice.speech import in_recognition_thread
from cogs.taboo.voice_hearing import as_clue, as_guess
from games.core import Action, Event, Refused
from games.seats import Bot, Person, people_in, seat_of
from games.taboo.actions import MAX_GUESS, Guess, Result
from games.taboo.events import CardEnded, ClueGiven, GuessMissed
from games.taboo.judge import judge
from games.taboo.setup import TabooOptions
from games.taboo.view import Stage, TabooView
from matches.clock import Clock
from matches.match import Match

log = logging.getLogger(__name__)

WARNING_SECONDS = 10
_EFFECTS = {Result.GUESSED: DING, Result.BUZZED: BUZZER, Result.TIMED_OUT: BUZZER}


class TabooVoice:
    """Plays one Taboo match in one call."""

    def __init__(
        self,
        match: Match[TabooView, TabooOptions],
        call: Call,
        clock: Clock,
        language: Callable[[], str | None],
    ) -> None:
        """`language` gives that of the cards, which can change until the match starts."""
        self._match = match
        self._call = call
        self._clock = clock
        self._current_language = language
        self._language = ""
        self._warning: tuple[float, asyncio.Task[None]] | None = None

    def start(self) -> None:
        self._call.on_speech = self._play_speech
        self._match.before_move = self._hold_typed_guess
        self._match.watch(self._on_change)
        self._on_change(())

    async def _play_speech(self, speech: Speech) -> None:
        view = self._cluers_view()
        if view is None or (card := view.card) is None:
            return
        as_move = as_clue if seat_of(view.seating, speech.person.id) == view.cluer else as_guess
        move = await in_recognition_thread(lambda: as_move(speech.recognition, card, view.language))
        if isinstance(move, Guess) and move.accepted:
            await self._hear_cluer_out(view, speech.began)
        try:
            if move:
                await self._match.submit(speech.person, move, speech.phase)
        except Refused:
            log.debug("Speech came too late to count")

    async def _hold_typed_guess(self, who: Person | Bot, action: Action) -> None:
        """Bots need no holding, since they hear a clue only after the buzzer has."""
        if not (isinstance(who, Person) and isinstance(action, Guess) and not action.spoken):
            return
        view, listener = self._cluers_view(), self._call.listener
        if not (view and view.card and listener and isinstance(view.cluer_was, Person)):
            return
        if (
            seat_of(view.seating, who.id) in view.guessers
            and listener.is_busy_with(view.cluer_was.id)
            and judge(action.text[:MAX_GUESS], view.card.target, view.language).correct
        ):
            await self._hear_cluer_out(view, voice_clock.now())

    async def _hear_cluer_out(self, view: TabooView, guessed_at: float) -> None:
        """A right guess must not win by being quicker than the slip that gave it away.

        What the cluer said after the guess does not count, since it may only repeat the answer.
        """
        if self._call.listener and isinstance(view.cluer_was, Person):
            await self._call.listener.hear_out(view.cluer_was.id, guessed_at)

    def _on_change(self, events: Sequence[Event]) -> None:
        view = self._cluers_view()
        self._call.set_turn(self._voice_turn(view))
        self._time_warning(self._match.deadline if view else None)
        for event in events:
            self._sound(event)

    def _voice_turn(self, view: TabooView | None) -> VoiceTurn:
        with suppress(Refused):  # The server may have removed the lobby's pack.
            self._language = self._current_language() or ""
        people = people_in(self._match.seating)
        turn = VoiceTurn(self._language, self._match.phase, tuple(people.values()))
        if view is None:
            return turn
        in_play = tuple(people[seat] for seat in (view.cluer, *view.guessers) if seat in people)
        return turn._replace(in_play=in_play, main_speaker=people.get(view.cluer))

    def _sound(self, event: Event) -> None:
        match event:
            case ClueGiven(by=Bot() as bot, clue=clue):
                self._call.say(clue.text, voice_of(bot))
            case GuessMissed(by=Bot() as bot, guess=guess):
                self._call.say(_aloud(guess), voice_of(bot))
            case CardEnded(play=play, move=move) if play.result in _EFFECTS:
                self._call.play(_EFFECTS[play.result])
                if isinstance(play.by, Bot) and isinstance(move, Guess):
                    self._call.say(_aloud(move), voice_of(play.by))

    def _time_warning(self, deadline: float | None) -> None:
        """Have the ticks sound once, shortly before this deadline."""
        if self._warning and self._warning[0] != deadline:
            self._warning[1].cancel()
            self._warning = None
        if deadline and not self._warning:
            self._warning = deadline, asyncio.create_task(self._warn(deadline))

    async def _warn(self, deadline: float) -> None:
        await self._clock.sleep(max(0, deadline - WARNING_SECONDS - self._clock.now()))
        self._call.play(TICKS)

    def _cluers_view(self) -> TabooView | None:
        """It holds the card. There is none unless clues are being given."""
        if not self._match.started or self._match.outcome:
            return None
        view = self._match.view()
        return self._match.view(view.cluer) if view.stage is Stage.CLUING else None


def _aloud(guess: Guess) -> str:
    return guess.manner.replace("{}", guess.text)
