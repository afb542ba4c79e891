"""Bots hurry for a person who asks, and through a turn that people only watch."""

from itertools import pairwise

import pytest

from games.core import Level, Refused
from games.seats import Seat
from games.taboo.actions import Begin, Clue, Guess, NextClue, Result
from games.taboo.cards import Card
from games.taboo.events import ClueGiven
from games.taboo.view import Stage
from matches.simulated_clock import SimulatedClock
from tests.players.taboo.test_player import BOTS, KnownStrategy, pass_time
from tests.taboo_match import ADA, BEN, CAT, start

TARGETS = "cat dog pig cow hen owl fox ant bee elk eel yak ram rat bat ape cod emu"
DECK = [Card(target=target, taboo=()) for target in TARGETS.split()]
MISSES = "cup mug jar pot pan lid tin box bag hat cap tie bed rug mat map pen ink key saw"


class Endless(KnownStrategy):
    """Always has a clue, and knows the card from the clue that is numbered `enough`."""

    def __init__(self, enough=99):
        super().__init__()
        self.enough = enough

    async def clue(self, view):
        return Clue(text="oh" + " so" * len(view.clues))

    async def guesses(self, view, count):
        if len(view.clues) >= self.enough:
            return [Guess(text=DECK[len(view.plays)].target)]
        return [Guess(text=miss) for miss in MISSES.split()[len(view.wrong_guesses) :]]


async def pester(*players, seconds, **options):
    """Ada asks all the time. Returns the match, and when each clue came."""
    match = await start(*players, make_player=Endless().make_player, cards=DECK, **options)
    times = []
    match.watch(
        lambda events: times.extend(match.clock.now() for e in events if isinstance(e, ClueGiven))
    )
    for _ in range(2 * seconds):
        await pass_time(match, 0.5)
        if 0 < len(match.view().clues) < 5 and not match.view().is_clue_wanted:
            await match.submit(ADA, NextClue())
    return match, [after - before for before, after in pairwise(times)]


async def test_a_clue_that_has_stood_a_while_is_followed_at_once():
    match = await start(BOTS[0], ADA, BOTS[1], make_player=Endless().make_player)
    await pass_time(match, 6)
    assert len(match.view().clues) == 1
    await match.submit(ADA, NextClue())
    await match.clock.advance(0.01)
    assert len(match.view().clues) == 2


async def test_asking_never_floods_the_channel_and_the_last_clue_gets_its_time():
    match, gaps = await pester(BOTS[0], ADA, BOTS[1], seconds=20)
    assert gaps[:5] == [2, 2, 2, 2, 9]
    assert match.view().plays[0].result is Result.SKIPPED


@pytest.mark.parametrize(
    ("others", "mode", "seconds"), [((BEN,), "party", 46), ((BEN, CAT), "teams", 62)]
)
async def test_asking_brings_no_skip_on_other_people(others, mode, seconds):
    match, _ = await pester(BOTS[0], ADA, *others, seconds=seconds, mode=mode)
    assert not match.view().plays


async def bots_turn(rivals, enough, level):
    """Two bots play a turn. Returns its cards, and how long it took."""
    clock, make_player = SimulatedClock(), Endless(enough).make_player
    options = {"mode": "teams", "level": level, "cards": DECK}
    match = await start(*BOTS[:2], *rivals, make_player=make_player, clock=clock, **options)
    while match.view().stage is not Stage.REVIEW:
        await clock.sleep(1)
    await match.suspend()
    return match.view().plays, clock.now()


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("enough", [1, 3, 99])
async def test_a_quick_turn_scores_as_a_whole_one_does(level, enough):
    whole, usual_seconds = await bots_turn(BOTS[2:4], enough, level)
    quick, seconds = await bots_turn((ADA, BEN), enough, level)
    assert abs(len(quick) - len(whole)) <= 1
    assert quick[-1].result is Result.TIMED_OUT
    assert seconds < 10 < 60 < usual_seconds


async def test_nobody_can_join_a_quick_turn_to_use_its_seconds_twice():
    match = await start(*BOTS[:2], ADA, BEN, make_player=Endless().make_player, mode="teams")
    await match.submit(BOTS[0], Begin())
    with pytest.raises(Refused, match="once its turn is over"):
        await match.reseat(lambda seats: {**seats, Seat("red", "player", 1): CAT})
