"""How much of a Taboo match one person spends playing, when everyone else is a bot.

    python -m benchmarks.taboo_waiting [--matches N] [--level LEVEL] [--review SECONDS] [--patient]

The built-in AI plays a simulated person on the default options, in simulated time. The person
gives a card's hints as clues, and knows a bot's card with a chance that grows with each clue.

"In play" is the time in which the person gives the clues, or has a clue to guess from. Getting
ready, reviews, the other team's turns and the wait for a card's first clue are all left out.
"Busy" is stricter: only the time in play that they spend reading, thinking and typing.
"""

import argparse
import asyncio
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

from games.core import Action, Event, Level, Refused
from games.seats import Bot, Person, Seat
from games.taboo.actions import Accept, Begin, Clue, Guess, Result, Skip
from games.taboo.rules import TABOO
from games.taboo.setup import Mode, TabooOptions, deal
from games.taboo.view import Stage, TabooView
from matches import seating
from matches.match import Match
from matches.simulated_clock import SimulatedClock
from matches.state import MatchState
from players.config import PlayerConfig
from players.personas import PERSONAS
from players.taboo.player import TabooPlayer

YOU = Person(id=1, name="You")
START_SECONDS = 3
CLUE_SECONDS = 8
"""To read the card or the guesses, think, and type a clue."""
GUESS_SECONDS = 5
ASK_SECONDS = 1
ANSWER_SECONDS = 4
"""How long a cluer waits for a guess before they go on."""
KNOWS = (0.2, 0.45, 0.7)
"""The chance of a right guess after one, two, and three or more clues."""
CLUES_BEFORE_SKIPPING = 4


class SimulatedPerson:
    """Plays one seat at a person's speed, and adds up how the time is spent."""

    def __init__(
        self,
        match: Match[TabooView, TabooOptions],
        clock: SimulatedClock,
        seat: Seat,
        rng: Random,
        arguments: argparse.Namespace,
    ) -> None:
        self.spent: Counter[str] = Counter()
        self._match, self._clock, self._seat, self._rng = match, clock, seat, rng
        self._arguments = arguments
        self._changed = asyncio.Event()
        self._doing, self._since = self._activity(), clock.now()
        match.watch(self._on_change)

    async def play(self) -> None:
        while not self._match.outcome:
            view = self._view
            with suppress(Refused):
                if view.stage is Stage.READY and view.cluer == self._seat:
                    await self._move(Begin(), START_SECONDS)
                elif view.stage is Stage.REVIEW:
                    await self._move(Accept(), self._arguments.review)
                elif self._activity() != "in play":
                    await self._wait(lambda: self._activity() == "in play")
                elif view.cluer == self._seat:
                    await self._give_clue(view)
                else:
                    await self._guess(view)

    @property
    def _view(self) -> TabooView:
        return self._match.view(self._seat)

    async def _give_clue(self, view: TabooView) -> None:
        assert view.card is not None
        hints = view.card.hints[:CLUES_BEFORE_SKIPPING][len(view.clues) :]
        await self._move(Clue(text=hints[0]) if hints else Skip(), CLUE_SECONDS)
        if self._view.phase == view.phase:
            said = len(self._view.remarks)
            await self._wait(lambda: len(self._view.remarks) > said, ANSWER_SECONDS)

    async def _guess(self, view: TabooView) -> None:
        card, clues = self._match.view(view.cluer).card, len(view.clues)
        assert card is not None
        knows = self._rng.random() < KNOWS[min(clues, len(KNOWS)) - 1]
        await self._move(Guess(text=card.target if knows else "qzxv"), GUESS_SECONDS)

        def is_stuck() -> bool:
            return self._view.phase == view.phase and len(self._view.clues) == clues

        if is_stuck() and not self._arguments.patient:
            with suppress(Refused):
                await self._move(Guess(text="next clue"), ASK_SECONDS)
        if is_stuck():
            await self._wait(lambda: not is_stuck())

    async def _move(self, action: Action, seconds: float) -> None:
        """Takes about this long, and is dropped if the card or the turn ends first."""
        phase, began, is_in_play = self._match.phase, self._clock.now(), self._doing == "in play"
        await self._wait(lambda: False, seconds * self._rng.uniform(0.6, 1.4))
        self.spent["busy"] += is_in_play * (self._clock.now() - began)
        await self._match.submit(YOU, action, phase)

    async def _wait(self, is_over: Callable[[], bool], seconds: float = 600) -> None:
        """Until `is_over`, the end of the phase or the end of the time."""
        phase, timer = self._match.phase, asyncio.create_task(self._clock.sleep(seconds))
        timer.add_done_callback(lambda _: self._changed.set())
        while not (timer.done() or is_over() or self._match.phase != phase):
            await self._changed.wait()
            self._changed.clear()
        timer.cancel()

    def _activity(self) -> str:
        view = self._view
        if view.stage is not Stage.CLUING:
            return view.stage.value
        if view.cluer.team != self._seat.team:
            return "watching"
        return "in play" if view.clues or view.cluer == self._seat else "before a first clue"

    def _on_change(self, events: Sequence[Event]) -> None:
        self.spent[self._doing] += self._clock.now() - self._since
        self._doing, self._since = self._activity(), self._clock.now()
        self._changed.set()


async def play(mode: Mode, seed: int, arguments: argparse.Namespace) -> Counter[str]:
    """One match's seconds by activity, and the cards guessed in each kind of turn."""
    options, clock = TabooOptions(mode=mode, level=arguments.level), SimulatedClock()
    config = PlayerConfig(None, None, None, fallback=False)
    match = Match(MatchState(TABOO, options), lambda game, bot: TabooPlayer(config), clock=clock)
    people = seating.add({}, YOU, match.slots[0])
    names = iter(Random(seed).sample(sorted(PERSONAS), 3))
    seats = seating.fill(people, match.slots, lambda *_: Bot(name=next(names)))
    await match.start(deal(options, Random(seed)), lambda _: seats)
    (seat,) = people
    person = SimulatedPerson(match, clock, seat, Random(seed), arguments)
    await person.play()
    guessed = [play for play in match.view().plays if play.result is Result.GUESSED]
    own = sum(play.team == seat.team for play in guessed)
    return person.spent + Counter(match=clock.now(), own=own, rivals=len(guessed) - own)


async def report(arguments: argparse.Namespace) -> None:
    for mode in Mode:
        total: Counter[str] = Counter()
        for seed in range(arguments.matches):
            total += await play(mode, seed, arguments)
        seconds = total.pop("match")
        length, own, rivals = (
            amount / arguments.matches
            for amount in (seconds, total.pop("own", 0), total.pop("rivals", 0))
        )
        shares = ", ".join(f"{doing} {spent / seconds:.1%}" for doing, spent in total.most_common())
        print(f"{mode}: {length:.0f} s a match; {shares}")
        print(f"  cards a match: {own:.1f} in the person's turns, {rivals:.1f} in the bots' own")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--matches", type=int, default=20)
    parser.add_argument("--level", type=Level, default=Level.NORMAL)
    parser.add_argument("--review", type=float, default=5, help="seconds before Continue")
    parser.add_argument("--patient", action="store_true", help="never ask for the next clue")
    asyncio.run(report(parser.parse_args()))


if __name__ == "__main__":
    main()
