"""The bot in a voice channel for one match: joining, hearing, speaking and leaving."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine, Iterable, Sequence
from contextlib import suppress
from typing import Any

import discord

from bot.delivery import talk
from bot.session.match_session import MatchSession
from bot.voice import clock
from bot.voice.audio import Samples
from bot.voice.connection import CouldNotConnect, VoiceConnection, joined
from bot.voice.engines import Engines
from bot.voice.faculty import Faculty
from bot.voice.mouth import Mouth
from bot.voice.panel import Panel, Status
from bot.voice.receiver import Receiver
from bot.voice.speech import Hearing, Recogniser, Speaker, cut_short
from bot.voice.track import Utterance
from games.core import Action, Event, Refused
from games.seats import Bot, Person, people_in
from players.base import PERSONAS

log = logging.getLogger(__name__)

NO_SOUND_SECONDS = 10
MAX_BACKLOG = 16
HEAR_OUT_SECONDS = 2
Reader = Callable[[Hearing], Action | None]


class Call(ABC):
    """A game says who may be heard and what their words mean. Consent is kept here."""

    def __init__(self, session: MatchSession, engines: Engines) -> None:
        self.session = session
        self.match = session.match
        self.agreed: set[int] = set()
        self.panel = Panel(session)
        self.mouth = Mouth()
        self.ears = Faculty[Recogniser]("listen", self.announce)
        self.voice = Faculty[Speaker]("speak", self.announce)
        self.line: VoiceConnection | None = None
        self._receiver: Receiver | None = None
        self._engines = engines
        self._language = ""
        self._audible: dict[int, Person] = {}
        self._tasks: dict[asyncio.Task[None], tuple[int, float] | None] = {}
        """For a task that recognises speech: who spoke, and when they began."""
        self._loading = asyncio.Lock()
        self.match.watch(self._on_change)
        self.match.before_move = self._before_typed_move

    @abstractmethod
    def in_play(self) -> Iterable[Person]:
        """The people whose words are moves right now."""

    @abstractmethod
    def reader(self, person: Person) -> Reader:
        """What makes this person's words a move. It runs in a thread."""

    @abstractmethod
    def has_the_floor(self) -> Person | None:
        """Whom the bots must not talk over."""

    @abstractmethod
    def is_decisive(self, person: Person, action: Action) -> bool:
        """Whether it has to wait for a ruling on what was being said on the floor."""

    @abstractmethod
    def react(self, event: Event) -> None:
        """Speak, or play a sound."""

    @abstractmethod
    def tick(self) -> None:
        """Called once a frame."""

    def say(self, text: str, bot: Bot) -> None:
        async def speak() -> Samples | None:
            return await self.voice.use(lambda it: it.say(text, list(PERSONAS).index(bot.name)))

        self.mouth.say(speak, self.match.phase, clock.now())

    def agree(self, person: Person) -> None:
        """It is also how players ask for another try at a speech model that was lost."""
        self.agreed.add(person.id)
        if self.ears.trouble or self.voice.trouble:
            self._language = ""
        self.refresh()

    def announce(self, text: str) -> None:
        self.session.talk.post([talk.TalkLine(f"🎙️ {text}")])

    def refresh(self) -> None:
        """Work out who is listened to, and show it. Call it whenever that may have changed."""
        present = self._people_present()
        willing = [who for who in people_in(self.match.seating).values() if who.id in self.agreed]
        is_deafened = self.line is not None and self.line.is_deafened
        playing = self.in_play() if self.ears.engine and present and not is_deafened else ()
        self._audible = {who.id: who for who in playing if who in willing and who.id in present}
        silent = None
        if self._receiver:
            self._receiver.listen_to(self._audible.keys(), self.match.phase)
            speaker = self.has_the_floor()
            if speaker and self._receiver.silence(speaker.id) >= NO_SOUND_SECONDS:
                silent = speaker
        status = Status(
            is_deafened=is_deafened,
            silent=silent,
            channel_id=self.line.channel.id if self.line else None,
            is_ready=self.ears.engine is not None,
            trouble=self.ears.trouble,
            agreed=tuple(willing),
            listening=tuple(self._audible.values()),
            is_over=self.match.outcome is not None,
        )
        self.panel.show(status)

    async def attend(self, channel: discord.VoiceChannel) -> None:
        """Join, and stay until the match ends, the channel empties or the bot is put out."""
        try:
            async with joined(channel) as line:
                self.line, self._receiver = line, Receiver(line)
                await self._stay(line, self._receiver)
        except CouldNotConnect:
            self.announce("I couldn't connect to the voice channel. Play goes on in the chat.")
        except Exception:
            log.exception("A voice call failed")
            self.announce("Something went wrong with voice. Play goes on in the chat.")
        finally:
            self.line, self._receiver, self._language = None, None, ""
            self.mouth.clear()
            for task in self._tasks:
                task.cancel()
            self.refresh()

    async def _stay(self, line: VoiceConnection, receiver: Receiver) -> None:
        while not self.match.outcome:
            if line.is_dead:
                return self.announce("I was disconnected from voice. Play goes on in the chat.")
            if not self._people_present():
                return self.announce("The voice channel is empty, so I've left it.")
            if self._language != (language := self._language_in_play()):
                self._language = language
                self._spawn(self._equip(language))
            self.refresh()
            self.tick()
            now = clock.now()
            line.keep_alive()
            for person_id, utterance in receiver.take():
                if len(self._tasks) < MAX_BACKLOG:
                    self._recognise(person_id, utterance, receiver)
            if receiver.cannot_decrypt:
                self.ears.lose("this channel's sound won't decrypt")
            speaker = self.has_the_floor()
            hush = speaker is not None and receiver.is_talking(speaker.id)
            self.mouth.tick(line, self.match.phase, now, hush=hush)
            await clock.next_frame()
        return None

    def _language_in_play(self) -> str:
        """The server may have removed the pack that says so."""
        with suppress(Refused):
            return self.session.discord_game.language(self.session) or ""
        return self._language

    async def _equip(self, language: str) -> None:
        whose = self.session.guild_id, self.session.id, language
        async with self._loading:
            await self.ears.load(self._engines.recogniser(*whose))
            await self.voice.load(self._engines.speaker(*whose))

    def _recognise(self, person_id: int, utterance: Utterance, receiver: Receiver) -> None:
        work = self._hear(person_id, self.match.phase, utterance, receiver)
        self._spawn(work, (person_id, utterance.began))

    async def _hear(
        self, person_id: int, phase: int, utterance: Utterance, receiver: Receiver
    ) -> None:
        person = self._audible.get(person_id)
        if person is None or phase != self.match.phase:
            return
        reader = self.reader(person)

        def read(hearing: Hearing) -> Action | None:
            return reader(cut_short(hearing) if utterance.is_cut else hearing)

        action = await self.ears.use(lambda recogniser: recogniser.hear(utterance.samples, read))
        if action and self.is_decisive(person, action) and phase == self.match.phase:
            await self._hear_out(receiver, utterance.began)
        if action and person.id in self._audible:
            try:
                await self.match.submit(person, action, phase)
            except Refused:
                log.debug("Speech came too late to count")
            except Exception:
                log.exception("Could not record a spoken move")

    async def _before_typed_move(self, who: Person | Bot, action: Action) -> None:
        is_typed = not getattr(action, "spoken", False)
        if (
            is_typed
            and self._receiver
            and isinstance(who, Person)
            and self.is_decisive(who, action)
        ):
            await self._hear_out(self._receiver, clock.now())

    async def _hear_out(self, receiver: Receiver, until: float) -> None:
        """Rule on what was said on the floor by then. What came later may only be a "yes!"."""
        speaker = self.has_the_floor()
        if speaker is None or speaker.id not in self._audible:
            return
        for utterance in receiver.cut(speaker.id, until):
            self._recognise(speaker.id, utterance, receiver)
        if pending := [
            task
            for task, said in self._tasks.items()
            if said and said[0] == speaker.id and said[1] <= until
        ]:
            await clock.wait(pending, HEAR_OUT_SECONDS)

    def _people_present(self) -> set[int]:
        return self.line.people if self.line else set()

    def _spawn(
        self, work: Coroutine[Any, Any, None], hearing: tuple[int, float] | None = None
    ) -> None:
        task = asyncio.create_task(work)
        self._tasks[task] = hearing
        task.add_done_callback(self._tasks.pop)

    def _on_change(self, events: Sequence[Event]) -> None:
        self.refresh()
        for event in events if self.line else ():
            self.react(event)
