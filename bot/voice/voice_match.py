"""What the spoken host does in every game: the lobby, pauses, the end and the rematch."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Generic

from bot.session import lobby
from bot.session.match_session import MatchSession
from bot.session.registry import SessionRegistry
from bot.voice import lines
from bot.voice.call import Call, VoiceTurn
from bot.voice.commands import Command, command_heard
from bot.voice.listener import Speech
from bot.voice.names import spoken_name, spoken_names
from bot.voice.panel import VoicePanel, post_note
from bot.voice.speech import in_recognition_thread
from games.core import ABANDONED, STOPPED, Event, OptionsT, Refused, ViewT
from games.seats import Bot, Person, people_in, seat_of
from matches import seating
from matches.pauses import LONG_PAUSE
from matches.state import Pause
from translations import ENGLISH, Text, in_language

REMATCH_SECONDS = 30
"""How long the bot stays after the result, in case someone asks for a rematch."""
WAITS_EACH = 2
"""How often someone's "wait" counts until play moves on. More could cost a rival their turn."""

Answers = Mapping[Command, Callable[[Person], Awaitable[None]]]


class VoiceMatch(ABC, Generic[ViewT, OptionsT]):
    """One match in a call. A game's subclass supplies its own lines and commands."""

    def __init__(
        self, session: MatchSession[ViewT, OptionsT], call: Call, registry: SessionRegistry
    ) -> None:
        self.session, self.match, self.call, self.host = session, session.match, call, call.host
        self._registry = registry
        self._language = ""
        self._has_started = self.match.started
        self._waits = Counter[int]()
        self._follows_another = call.is_attending
        """The bot is still here from the last match, so this lobby can be run by voice."""

    @abstractmethod
    def tell(self, events: Sequence[Event]) -> Iterable[str]:
        """Sound what has just happened, and return the sentences that lead up to the `prompt`."""

    @abstractmethod
    def prompt(self, view: ViewT) -> Iterable[str]:
        """What the host says when a phase begins, or play comes back to it."""

    @abstractmethod
    def result(self, view: ViewT) -> Iterable[str]:
        """How a match that was played to its end has ended."""

    def welcome(self) -> Iterable[str]:
        return ()

    def in_play(self, turn: VoiceTurn) -> VoiceTurn:
        """Adjust whom the call listens to in play. By default it is every player, for commands."""
        return turn

    def answers(self, view: ViewT, person: Person) -> Answers:
        """The game's own commands that this person may give now."""
        return {}

    async def before_pause(self) -> None:
        """Deal with whatever was said before a pause that is about to begin."""
        return

    @property
    def match_id(self) -> int:
        return self.session.id

    @property
    def players(self) -> tuple[Person, ...]:
        return tuple(people_in(self.match.seating).values())

    @property
    def heard(self) -> tuple[Person, ...]:
        return self.call.heard_among(self.players)

    async def start(self, panel: VoicePanel | None) -> None:
        """Take over the call. Those who are heard in it keep their seats in a rematch."""
        self.call.hand_to(self, panel)
        self.call.set_turn(self._turn())
        self.match.watch(self._on_change)
        for who in self.heard:
            await self._take_seat(who)
        if self.call.connection:
            self.on_joined()

    def post(self, text: Text) -> None:
        post_note(self.session, text)

    def on_joined(self) -> None:
        self.host.announce(self._situation())

    async def on_speech(self, speech: Speech) -> None:
        answers = self._all_answers(speech.person)
        command = await in_recognition_thread(lambda: command_heard(speech.recognition, answers))
        if command:
            self.host.run(partial(answers[command], speech.person))

    async def pause(self, person: Person) -> None:
        try:
            self.match.pause_seconds(person)
            await self.before_pause()
            await self.match.pause(person)
        except Refused as refusal:
            if not self.match.current_pause:
                with in_language(ENGLISH):
                    self.host.reply(str(refusal))

    def _all_answers(self, person: Person) -> Answers:
        answers: Answers
        if self.match.outcome:
            answers = {Command.REMATCH: self._rematch}
        elif not self.match.started:
            answers = {Command.READY: self._start_match, Command.LEAVE: self._leave_lobby}
        elif self.match.current_pause:
            answers = dict.fromkeys([Command.CONTINUE, Command.READY], self._resume)
        else:
            pausing = dict.fromkeys([Command.PAUSE, Command.PAUSE_THE_GAME], self.pause)
            answers = {**pausing, **self.answers(self.match.view(), person)}
        if self.host.has_plan and not self.match.outcome:
            answers = {**answers, Command.WAIT: self._stand_by}
        return {**answers, Command.REPEAT: self._repeat}

    def _turn(self) -> VoiceTurn:
        match = self.match
        with suppress(Refused):  # The server may have removed the lobby's pack.
            self._language = self.session.discord_game.language(self.session) or ""
        is_over, is_paused = match.outcome is not None, match.current_pause is not None
        moment = self.match_id, match.started, match.phase, is_paused, is_over
        listens = match.started or (self._follows_another and not is_over)
        players = self.players if listens else ()
        turn = VoiceTurn(self._language, moment, players, for_commands=True, is_over=is_over)
        return self.in_play(turn) if match.started and not (is_over or is_paused) else turn

    def _on_change(self, events: Sequence[Event]) -> None:
        turn, is_opening = self._turn(), self.match.started and not self._has_started
        is_new_moment, self._has_started = turn.moment != self.call.turn.moment, self.match.started
        self.call.set_turn(turn)
        if is_new_moment:
            self._waits.clear()
        sentences = [*self.welcome(), *self._warnings()] if is_opening else []
        sentences += self.tell(events)
        self.host.announce([*sentences, *(self._situation() if is_new_moment else ())])
        if self.match.outcome:
            offers_rematch = self.match.started and self.heard
            self.host.then(self.call.leave, after=REMATCH_SECONDS if offers_rematch else 0)

    def _warnings(self) -> Iterator[str]:
        """The opening warnings about players whom the bot will not hear."""
        if not self.call.listens:
            return
        unheard = [who for who in self.players if who not in self.heard]
        if not self.heard:
            self.post(
                Text("⚠️ **Nobody would be heard.** The voice panel says why. You can still type.")
            )
            yield self.host.word(lines.NOBODY_HEARD)
        elif unheard:
            yield self.host.word(lines.NOT_HEARD, names=spoken_names(unheard))

    def _situation(self) -> Iterable[str]:
        if self.match.outcome:
            return self._ending() if self.match.started else ()
        if not self.match.started:
            return self._lobby()
        if pause := self.match.current_pause:
            return self._paused(pause)
        return self.prompt(self.match.view())

    def _lobby(self) -> Iterator[str]:
        word, invited = self.host.word, seating.invited(self.match.seating).values()
        if not (self._follows_another and self.heard):
            yield word(lines.HELLO_AGAIN if self.heard else lines.HELLO)
            return
        seated = [who for who in self.players if not who.invited]
        yield word(lines.NEXT_LOBBY, names=spoken_names(seated))
        present = self.call.connection.people if self.call.connection else set()
        if waiting := [who for who in invited if who.id in present]:
            yield word(lines.KEEP_YOUR_SEAT, names=spoken_names(waiting))
        yield word(lines.SAY_READY_TO_START)

    def _paused(self, pause: Pause) -> Iterator[str]:
        wordings = lines.BOT_IS_STUCK if isinstance(pause.by, Bot) else lines.PAUSED
        yield self.host.word(wordings, name=spoken_name(pause.by))
        if pause.seconds < LONG_PAUSE:
            yield self.host.word(lines.PAUSED_BRIEFLY, seconds=pause.seconds)
        if self.heard:
            yield self.host.word(lines.SAY_CONTINUE)

    def _ending(self) -> Iterator[str]:
        if self.match.outcome in (STOPPED, ABANDONED):
            yield self.host.word(lines.STOPPED)
        else:
            yield from self.result(self.match.view())
        if self.heard:
            yield self.host.word(lines.OFFER_REMATCH)

    async def _repeat(self, _: Person) -> None:
        if self.call.is_quiet:
            self.host.repeat()

    async def _stand_by(self, person: Person) -> None:
        if self.host.has_plan and self._waits[person.id] < WAITS_EACH:
            self._waits[person.id] += 1
            self.host.drop_plan()
            self.host.reply(self.host.word(lines.STANDING_BY))

    async def _resume(self, _: Person) -> None:
        if self.match.current_pause and not self.host.has_plan:
            self.call.interrupt()
            self.host.reply(self.host.word(lines.RESUMING))
            self.host.then(self.match.unpause)

    async def _rematch(self, person: Person) -> None:
        await self._registry.open_rematch(self.session, person)

    async def _start_match(self, person: Person) -> None:
        await self._take_seat(person)
        with in_language(ENGLISH):
            obstacle = str(lobby.start_obstacle(self.session, self.session.discord_game) or "")
        if obstacle:
            self.host.reply(obstacle)
        else:
            await self.session.discord_game.start(self.session)

    async def _take_seat(self, person: Person) -> None:
        await self.session.accept_invitation(person)

    async def _leave_lobby(self, person: Person) -> None:
        if seat := seat_of(self.match.seating, person.id):
            await self.session.reseat(lambda seats: seating.remove(seats, seat))
            self.host.reply(self.host.word(lines.LEFT_LOBBY, name=spoken_name(person)))
