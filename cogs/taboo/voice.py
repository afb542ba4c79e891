"""Taboo aloud: people's words become moves, and the match's events become sound."""

import asyncio
import logging
from collections.abc import Iterator, Sequence
from functools import partial

from bot.session.match_session import MatchSession
from bot.session.registry import SessionRegistry
from bot.voice import clock as voice_clock
from bot.voice.audio import BUZZER, DING, TICKS
from bot.voice.call import Call, VoiceTurn, voice_of
from bot.voice.commands import Command, command_written
from bot.voice.listener import Speech
from bot.voice.names import spoken_name
from bot.voice.speech import in_recognition_thread
from bot.voice.voice_match import Answers, VoiceMatch
from cogs.taboo import voice_lines as lines
from cogs.taboo.voice_commentary import TabooCommentary
from cogs.taboo.voice_meaning import meaning
from cogs.taboo.voice_review import SpokenReview
from games.core import Action, Event, Refused
from games.seats import Bot, Person, people_in, seat_of
from games.taboo.actions import MAX_GUESS, Begin, Guess, Result
from games.taboo.events import (
    AppealDecided,
    CardEnded,
    ClueGiven,
    GuessMissed,
    TurnMissed,
    TurnScored,
)
from games.taboo.judge import judge
from games.taboo.setup import TabooOptions
from games.taboo.view import Stage, TabooView
from matches.events import PauseChanged

log = logging.getLogger(__name__)

WARNING_SECONDS = 10
BOTS_WAIT, TIMER_WAITS = 4, 20
"""The most seconds for which a bot's move, and a countdown between turns, wait for the host."""
_EFFECTS = {Result.GUESSED: DING, Result.BUZZED: BUZZER, Result.TIMED_OUT: BUZZER}


class TabooVoice(VoiceMatch[TabooView, TabooOptions]):
    """Plays one Taboo match in one call."""

    def __init__(
        self, session: MatchSession[TabooView, TabooOptions], call: Call, registry: SessionRegistry
    ) -> None:
        super().__init__(session, call, registry)
        self._commentary = TabooCommentary(self.host)
        self._review = SpokenReview(self.match, call)
        self._warning: tuple[float, asyncio.Task[None]] | None = None
        self.match.before_move = self._hold_move
        self.match.before_timeout = self._hold_timer
        self._time_warning(self.match.deadline if self._cluers_view() else None)

    def welcome(self) -> Sequence[str]:
        return [self.host.word(lines.WELCOME)]

    def in_play(self, turn: VoiceTurn) -> VoiceTurn:
        view, people = self.match.view(), people_in(self.match.seating)
        if view.stage is not Stage.CLUING:
            return turn
        in_play = tuple(people[seat] for seat in (view.cluer, *view.guessers) if seat in people)
        return turn._replace(
            in_play=in_play, for_commands=False, main_speaker=people.get(view.cluer)
        )

    def answers(self, view: TabooView, person: Person) -> Answers:
        if view.stage is Stage.REVIEW:
            return self._review.answers(view, person)
        is_cluer = view.stage is Stage.READY and seat_of(view.seating, person.id) == view.cluer
        return {Command.READY: self._count_down} if is_cluer else {}

    def prompt(self, view: TabooView) -> Iterator[str]:
        if view.stage is Stage.READY:
            yield from self._commentary.turn(view, self.heard)
        elif view.stage is Stage.REVIEW:
            self._review = SpokenReview(self.match, self.call)
            yield from self._commentary.review(view, self.heard)

    def result(self, view: TabooView) -> Iterator[str]:
        return self._commentary.result(view)

    def tell(self, events: Sequence[Event]) -> list[str]:
        self._time_warning(self.match.deadline if self._cluers_view() else None)
        if self._is_sped_up:
            return []
        return [sentence for event in events for sentence in self._tell(event, self.match.view())]

    async def on_speech(self, speech: Speech) -> None:
        if view := self._cluers_view():
            await self._play_speech(speech, view)
        elif not (self._is_reviewing and await self._review.takes_card(speech)):
            await super().on_speech(speech)

    async def before_pause(self) -> None:
        """A pause drops what is still being heard, which would let a slip go unbuzzed."""
        if view := self._cluers_view():
            await self._hear_cluer_out(view, voice_clock.now())

    @property
    def _is_reviewing(self) -> bool:
        return bool(self.match.due) and self.match.view().stage is Stage.REVIEW

    @property
    def _is_sped_up(self) -> bool:
        """A turn of bots alone goes faster than speech, so only its end is told."""
        view = self._cluers_view()
        return view is not None and view.is_quick

    async def _count_down(self, cluer: Person) -> None:
        """The clock starts once the host has finished, and only if the cluer can see the card."""
        host = self.host
        if host.has_plan:
            return
        self.call.interrupt()
        if self.session.secrets.reaches(cluer.id):
            host.reply(host.word(lines.COUNTDOWN))
            host.then(partial(self.match.submit, cluer, Begin(), self.match.phase))
        else:
            host.announce([host.word(lines.CARD_OUT_OF_REACH, name=spoken_name(cluer))])

    async def _play_speech(self, speech: Speech, view: TabooView) -> None:
        person, said = speech.person, speech.recognition
        meant = await in_recognition_thread(lambda: meaning(speech, view))
        if isinstance(meant, Guess) and meant.accepted:
            await self._hear_cluer_out(view, speech.began)
        if meant is Command.PAUSE_THE_GAME:
            self.host.run(partial(self.pause, person))
        elif meant is Command.REPEAT:
            self._repeat_bot(view, person)
        elif isinstance(meant, Action):
            try:
                await self.match.submit(person, meant, view.phase)
            except Refused:
                log.debug("Speech came too late to count")
        if command_written(said, [Command.PAUSE]) and not self.host.has_said(lines.HOW_TO_PAUSE):
            self.call.say(self.host.word(lines.HOW_TO_PAUSE))

    def _repeat_bot(self, view: TabooView, asker: Person) -> None:
        """A guesser hears a bot's last clue again, and a cluer hears the last guess by a bot."""
        wants_clue = seat_of(view.seating, asker.id) != view.cluer
        for remark in reversed(view.remarks):
            if isinstance(remark.by, Bot) and remark.is_clue == wants_clue:
                self.call.say(remark.text, voice_of(remark.by))
                break

    async def _hold_timer(self) -> None:
        if self.match.started and self.match.view().stage is not Stage.CLUING:
            await self.call.finish_speaking(TIMER_WAITS)

    async def _hold_move(self, who: Person | Bot, action: Action) -> None:
        """A bot's clue is played when it can be heard, so that other bots get no head start."""
        if isinstance(who, Person):
            await self._hold_typed_guess(who, action)
        elif not (isinstance(action, Guess) or self._is_sped_up):
            await self.call.finish_speaking(BOTS_WAIT)

    async def _hold_typed_guess(self, who: Person, action: Action) -> None:
        """Hold a person's typed guess until the cluer's speech has been checked.

        A bot's guess needs no holding, since a bot hears a clue only after the buzzer has.
        """
        if not isinstance(action, Guess) or action.spoken:
            return
        view, listener = self._cluers_view(), self.call.listener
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
        if self.call.listener and isinstance(view.cluer_was, Person):
            await self.call.listener.hear_out(view.cluer_was.id, guessed_at)

    def _tell(self, event: Event, view: TabooView) -> Iterator[str]:
        match event:
            case ClueGiven(by=Bot() as bot, clue=clue):
                self.call.say(clue.text, voice_of(bot))
            case GuessMissed(by=Bot() as bot, guess=guess):
                self.call.say(_aloud(guess), voice_of(bot))
            case CardEnded():
                yield from self._card_ended(event, view)
            case PauseChanged() if self._cluers_view():
                self.call.say(self.host.word(lines.PLAY_ON))
            case AppealDecided():
                yield self._commentary.decision(event)
            case TurnMissed(cluer=cluer):
                yield self.host.word(lines.TURN_MISSED, name=spoken_name(cluer))
            case TurnScored(plays=plays) if not view.outcome:
                yield from self._commentary.score(view, plays)

    def _card_ended(self, ended: CardEnded, view: TabooView) -> Iterator[str]:
        play = ended.play
        if play.result in _EFFECTS:
            self.call.play(_EFFECTS[play.result])
        if isinstance(play.by, Bot) and isinstance(ended.move, Guess):
            self.call.say(_aloud(ended.move), voice_of(play.by))
        if view.stage is Stage.CLUING:
            # The clock is running, so what cannot be said soon is left unsaid.
            for sentence in self._commentary.card(play):
                self.call.say(sentence)
        else:
            yield from self._commentary.card(play)
            yield self._commentary.haul(view)

    def _time_warning(self, deadline: float | None) -> None:
        """Have the ticks sound once, shortly before this deadline."""
        if self._warning and self._warning[0] != deadline:
            self._warning[1].cancel()
            self._warning = None
        if deadline and not self._warning:
            self._warning = deadline, asyncio.create_task(self._warn(deadline))

    async def _warn(self, deadline: float) -> None:
        await self.session.clock.sleep(
            max(0, deadline - WARNING_SECONDS - self.session.clock.now())
        )
        self.call.play(TICKS)

    def _cluers_view(self) -> TabooView | None:
        """The cluer's view, which holds the card, or None unless clues are being given."""
        if not self.match.due:
            return None
        view = self.match.view()
        return self.match.view(view.cluer) if view.stage is Stage.CLUING else None


def _aloud(guess: Guess) -> str:
    return guess.manner.replace("{}", guess.text)
