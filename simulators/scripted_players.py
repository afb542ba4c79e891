"""Test doubles for the AI players and for time."""

import asyncio

from games.codenames.actions import GiveClue, Say
from games.codenames.referee import Verdict, judge_clue
from games.codenames.setup import SPYMASTER, CardKind
from games.seats import Person
from matches.clock import Clock
from players.codenames.strategy import Occasion
from players.codenames.team import Operative

SECRET_REASONING = "my secret plan"


def legal_clue(view):
    return next(
        word
        for word in ("zeppelin", "quasar", "marzipan", "obelisk")
        if judge_clue(word, view.uncovered, view.language).verdict is Verdict.LEGAL
    )


class Telepaths:
    """A roster of bots whose operatives read their spymaster's mind: two agents a turn."""

    def __init__(self):
        self.meant = {}
        self.clues_given = 0

    def make_player(self, game, bot, **_):
        return self

    async def aclose(self):
        pass

    async def act(self, view):
        if view.seat.role != SPYMASTER:
            return await Operative(self).act(view)
        self.clues_given += 1
        targets = self.meant[view.words] = view.hidden(CardKind(view.team))[:2]
        return GiveClue(
            word=legal_clue(view), number=len(targets), targets=targets, reasoning=SECRET_REASONING
        )

    async def advise(self, view, occasion):
        meant = [word for word in self.meant.get(view.words, ()) if word in view.uncovered]
        confidence = {word: 9 if word in meant else -5 for word in view.uncovered}
        heard = [remark.say.message for remark in view.discussion if isinstance(remark.by, Person)]
        is_answer = occasion in (Occasion.REPLY, Occasion.ANSWER)
        message = f"You said {heard[-1]}" if is_answer else "I have an idea."
        return Say(message=message, confidence=confidence)


class ManualClock(Clock):
    """A clock that moves only when a test moves it."""

    def __init__(self):
        self.time = 1_000_000.0
        self._sleepers = []

    def now(self):
        return self.time

    async def sleep(self, seconds):
        wake = asyncio.get_running_loop().create_future()
        self._sleepers.append((self.time + seconds, wake))
        await wake

    async def advance(self, seconds):
        await settle()
        self.time += seconds
        for at, wake in self._sleepers:
            if at <= self.time and not wake.done():
                wake.set_result(None)
        await settle()


async def settle():
    for _ in range(50):
        await asyncio.sleep(0)
