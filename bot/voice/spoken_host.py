"""The voice that runs a match: it varies its wording, and acts once it has finished talking."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass

from bot.voice import clock
from bot.voice.lines import Wordings
from games.core import Refused

log = logging.getLogger(__name__)

ANNOUNCEMENT_PATIENCE = 30
LATE_ANSWER_SECONDS = 3
"""A wait for answers lasts this much longer at most, for one that has already begun."""

Step = Callable[[], Awaitable[object]]


@dataclass
class _Plan:
    step: Step
    after: float
    quiet_since: float | None = None


class SpokenHost:
    """One call's host. It lasts across rematches, and so explains each thing only once."""

    def __init__(self, say: Callable[[str, float], None]) -> None:
        """`say` queues a sentence, with the seconds after which it is no longer worth saying."""
        self._say = say
        self._uses = Counter[Wordings]()
        self._announcement: list[str] = []
        self._plan: _Plan | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._waiters: list[asyncio.Future[None]] = []

    @property
    def has_plan(self) -> bool:
        return self._plan is not None

    def word(self, wordings: Wordings, **fields: object) -> str:
        """The next way to say something, with its fields filled in."""
        self._uses[wordings] += 1
        return wordings[(self._uses[wordings] - 1) % len(wordings)].format(**fields)

    def has_said(self, wordings: Wordings) -> bool:
        return wordings in self._uses

    def announce(self, sentences: Iterable[str]) -> None:
        """Say what people may ask to hear again."""
        if sentences := list(sentences):
            self._announcement = sentences
            self.repeat()

    def repeat(self) -> None:
        for sentence in self._announcement:
            self._say(sentence, ANNOUNCEMENT_PATIENCE)

    def reply(self, sentence: str) -> None:
        self._say(sentence, ANNOUNCEMENT_PATIENCE)

    def then(self, step: Step, after: float = 0) -> None:
        """Take a step once the bot has been quiet for so long, in place of any that was planned."""
        self._plan = _Plan(step, after)

    def drop_plan(self) -> None:
        self._plan = None

    def run(self, step: Step) -> None:
        """Take a step in a task of its own, which the change that it makes cannot cancel."""
        task = asyncio.create_task(_logged(step))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def finished(self, seconds: float) -> None:
        """Wait until nothing is left to say or to do, for so many seconds at most."""
        self._waiters.append(waiter := asyncio.get_running_loop().create_future())
        await clock.wait([waiter], seconds)

    def tick(self, *, is_quiet: bool, is_hearing: bool = False) -> None:
        """Take the planned step if it is due.

        Call it once a frame. `is_hearing` says that someone's words are still to come.
        """
        now, plan = clock.now(), self._plan
        if plan and not is_quiet:
            plan.quiet_since = None
        elif plan:
            plan.quiet_since = now if plan.quiet_since is None else plan.quiet_since
            extra = LATE_ANSWER_SECONDS if is_hearing and plan.after else 0
            if now - plan.quiet_since >= plan.after + extra:
                self._plan = None
                self.run(plan.step)
        elif is_quiet and not self._tasks:
            while self._waiters:
                self._waiters.pop().set_result(None)


async def _logged(step: Step) -> None:
    try:
        await step()
    except Refused:
        log.debug("A spoken command came too late to count")
    except Exception:
        log.exception("The spoken host failed")
