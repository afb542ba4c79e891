"""The bot in a voice channel for one match: joining, hearing, speaking and leaving."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine, Iterable, Sequence
from contextlib import suppress
from time import perf_counter
from typing import Any

import discord
from discord.channel import VocalGuildChannel

from bot.delivery import talk
from bot.session.match_session import MatchSession
from bot.voice.audio import FRAME_SECONDS, Samples
from bot.voice.engines import Engines
from bot.voice.faculty import Faculty
from bot.voice.line import Line
from bot.voice.mouth import Mouth
from bot.voice.panel import Panel, Status
from bot.voice.receiver import Receiver, Utterance
from bot.voice.speech import Hearing, Recogniser, Speaker, cut_short
from games.core import Action, Event, Refused
from games.seats import Bot, Person, people_in
from players.base import PERSONAS

log = logging.getLogger(__name__)

CONNECT_SECONDS = 30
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
        self.line: Line | None = None
        self._engines = engines
        self._language = ""
        self._audible: dict[int, Person] = {}
        self._tasks: dict[asyncio.Task[None], Utterance | None] = {}
        """With what each is hearing."""
        self._loading = asyncio.Lock()
        self.match.watch(self._on_change)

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
    def is_decisive(self, action: Action) -> bool:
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

        self.mouth.say(speak, self.match.phase, perf_counter())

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
        playing = self.in_play() if self.ears.engine and present else ()
        self._audible = {who.id: who for who in playing if who in willing and who.id in present}
        status = Status(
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
            self.line = await channel.connect(cls=Line, timeout=CONNECT_SECONDS)
        except Exception as error:  # Timeouts, sockets and the gateway share no base.
            log.warning("Could not join a voice channel: %r", error)
            self.announce("I couldn't connect to the voice channel. Play goes on in the chat.")
            return self.refresh()
        try:
            await self._stay(self.line)
        except Exception:
            log.exception("A voice call failed")
            self.announce("Something went wrong with voice. Play goes on in the chat.")
        finally:
            line, self.line, self._language = self.line, None, ""
            self.mouth.clear()
            for task in self._tasks:
                task.cancel()
            self.refresh()
            if channel.guild.voice_client is line:
                await line.disconnect(force=True)

    async def _stay(self, line: Line) -> None:
        receiver = Receiver(line, lambda who: self.match.phase if who in self._audible else None)
        line.listen(lambda data: receiver.feed(data, perf_counter()))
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
            now = perf_counter()
            for utterance in receiver.take(now):
                if len(self._tasks) < MAX_BACKLOG:
                    self._spawn(self._hear(utterance, receiver), utterance)
            if receiver.is_deaf:
                self.ears.lose("this channel's sound won't decrypt")
            speaker = self.has_the_floor()
            hush = speaker is not None and receiver.is_talking(speaker.id)
            self.mouth.tick(line, self.match.phase, now, hush=hush)
            await asyncio.sleep(FRAME_SECONDS)
        return None

    def _language_in_play(self) -> str:
        """The server may have removed the pack that says so."""
        with suppress(Refused):
            return self.match.view().language if self.match.started else self.session.language
        return self._language

    async def _equip(self, language: str) -> None:
        whose = self.session.guild_id, self.session.id, language
        async with self._loading:
            await self.ears.load(self._engines.recogniser(*whose))
            await self.voice.load(self._engines.speaker(*whose))

    async def _hear(self, utterance: Utterance, receiver: Receiver) -> None:
        person = self._audible.get(utterance.person_id)
        if person is None or utterance.phase != self.match.phase:
            return
        reader = self.reader(person)

        def read(hearing: Hearing) -> Action | None:
            return reader(cut_short(hearing) if utterance.is_cut else hearing)

        action = await self.ears.use(lambda recogniser: recogniser.hear(utterance.samples, read))
        if action and self.is_decisive(action) and utterance.phase == self.match.phase:
            await self._hear_out(receiver, utterance.began)
        if action and person.id in self._audible:
            try:
                await self.match.submit(person, action, utterance.phase)
            except Refused:
                log.debug("Speech came too late to count")
            except Exception:
                log.exception("Could not record a spoken move")

    async def _hear_out(self, receiver: Receiver, until: float) -> None:
        """Rule on what was said on the floor by then. What came later may only be a "yes!"."""
        speaker = self.has_the_floor()
        if speaker is None or speaker.id not in self._audible:
            return
        for utterance in receiver.cut(speaker.id, until):
            self._spawn(self._hear(utterance, receiver), utterance)
        if pending := [
            task
            for task, said in self._tasks.items()
            if said and said.person_id == speaker.id and said.began <= until
        ]:
            await asyncio.wait(pending, timeout=HEAR_OUT_SECONDS)

    def _people_present(self) -> set[int]:
        if self.line is None:
            return set()
        # A new gateway session makes new channels, and the line keeps its old one.
        latest = self.session.bot.get_channel(self.line.channel.id)
        channel = latest if isinstance(latest, VocalGuildChannel) else self.line.channel
        # A member who is not in the cache is taken for a person.
        return channel.voice_states.keys() - {it.id for it in channel.members if it.bot}

    def _spawn(self, work: Coroutine[Any, Any, None], hearing: Utterance | None = None) -> None:
        task = asyncio.create_task(work)
        self._tasks[task] = hearing
        task.add_done_callback(self._tasks.pop)

    def _on_change(self, events: Sequence[Event]) -> None:
        self.refresh()
        for event in events if self.line else ():
            self.react(event)
