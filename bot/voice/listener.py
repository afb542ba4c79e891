"""From people's utterances to their words."""

import asyncio
import logging
import traceback
from collections.abc import Awaitable, Callable, Iterable
from typing import NamedTuple

from bot.voice import clock
from bot.voice.engine_slot import EngineSlot
from bot.voice.receiver import Receiver
from bot.voice.speech import Recogniser, Recognition, without_last_word
from bot.voice.track import Utterance
from games.seats import Person

log = logging.getLogger(__name__)

MAX_BACKLOG = 16
HEAR_OUT_SECONDS = 2
"""An interaction may be waiting too, and Discord allows three seconds for its reply."""


class Speech(NamedTuple):
    """What one person said, and when."""

    person: Person
    recognition: Recognition
    phase: int
    began: float
    """When the utterance began, by `clock.now`."""


SpeechHandler = Callable[[Speech], Awaitable[None]]


class _Pending(NamedTuple):
    person_id: int
    began: float


class SpeechListener:
    """Recognises each utterance and hands on its words.

    That work is cancelled when its phase ends or its speaker is no longer listened to.
    """

    def __init__(
        self, receiver: Receiver, recogniser: EngineSlot[Recogniser], on_speech: SpeechHandler
    ) -> None:
        self.receiver = receiver
        self._recogniser = recogniser
        self._on_speech = on_speech
        self._people: dict[int, Person] = {}
        self._phase = 0
        self._tasks: dict[asyncio.Task[None], _Pending] = {}

    def listen_to(self, people: Iterable[Person], phase: int) -> None:
        self._people = {person.id: person for person in people}
        for task, pending in self._tasks.items():
            if phase != self._phase or pending.person_id not in self._people:
                task.cancel()
        self._phase = phase
        self.receiver.listen_to(self._people.keys(), phase)

    def poll(self) -> None:
        """Start on the utterances that have ended. Call it once a frame."""
        for person_id, utterance in self.receiver.take():
            if len(self._tasks) < MAX_BACKLOG:
                self._start(person_id, utterance)

    def is_busy_with(self, person_id: int) -> bool:
        """Whether something that this person has said is still to be dealt with."""
        self.poll()
        is_pending = any(pending.person_id == person_id for pending in self._tasks.values())
        return is_pending or (person_id in self._people and self.receiver.is_talking(person_id))

    async def hear_out(self, person_id: int, until: float) -> None:
        """Wait until what this person had said by that time has been dealt with.

        If they are still talking, the rest of that utterance is dropped.
        """
        for utterance in self.receiver.cut(person_id, until):
            self._start(person_id, utterance)
        if earlier := [
            task
            for task, pending in self._tasks.items()
            if pending.person_id == person_id and pending.began <= until
        ]:
            await clock.wait(earlier, HEAR_OUT_SECONDS)

    def _start(self, person_id: int, utterance: Utterance) -> None:
        if person := self._people.get(person_id):
            task = asyncio.create_task(self._recognise(person, utterance))
            self._tasks[task] = _Pending(person_id, utterance.began)
            task.add_done_callback(self._tasks.pop)

    async def _recognise(self, person: Person, utterance: Utterance) -> None:
        recognition = await self._recogniser.use(lambda it: it.recognise(utterance.samples))
        if recognition is None:
            return
        if utterance.is_cut:
            recognition = without_last_word(recognition)
        try:
            await self._on_speech(Speech(person, recognition, self._phase, utterance.began))
        except Exception as error:
            # The error's message is left out, since it could quote what was said.
            where = "".join(traceback.format_tb(error.__traceback__))
            log.error("Could not act on speech: %s\n%s", type(error).__name__, where)
