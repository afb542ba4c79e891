"""A pause stops the clock and the bots, is in the log, and always ends."""

import pytest

from games.codenames.actions import GiveClue, GuessWord
from games.codenames.rules import CODENAMES
from games.core import Refused
from games.seats import Person
from matches.match import Journal, Match
from matches.pauses import EXTENSIONS_A_SIDE, EXTRA_SECONDS, LONG_PAUSE
from matches.redaction import without_person
from matches.state import MatchState
from simulators.scripted_players import ManualClock, settle
from storage.match_log import MatchLog
from tests.matches.test_match import Puppet, changed
from tests.positions import HOOT, PEOPLE, RED, RED_OP, RED_SPY, SETUP

CLUE = GiveClue(word="zeppelin", number=3)
SPY, OPERATIVE = PEOPLE[RED_SPY], PEOPLE[RED_OP]


class Scene:
    def __init__(self, log, match_id):
        self.log, self.id, self.clock, self.puppet = log, match_id, ManualClock(), Puppet()

    async def load(self, elapsed=0):
        state = MatchState.replay(CODENAMES, await self.log.lines(self.id))
        journal = Journal(self.log, self.id)
        self.match = Match(
            state, lambda *_: self.puppet, journal=journal, clock=self.clock, elapsed=elapsed
        )
        self.match.resume()
        return self.match

    async def start(self, timer="enforced", seating=PEOPLE):
        await self.match.configure(timer=timer)
        await self.match.start(SETUP, lambda _: seating)
        return self.match

    @property
    def left(self):
        return self.match.deadline - self.clock.now()


@pytest.fixture
async def scene(database):
    log = MatchLog(database)
    scene = Scene(log, (await log.create("codenames", 1, 1, 1, 1)).id)
    await scene.load()
    yield scene
    await scene.match.suspend()


async def test_the_clock_stands_still_and_moves_are_refused_even_across_a_restart(scene):
    match = await scene.start()
    await scene.clock.advance(30)
    left = scene.left
    await match.pause(OPERATIVE)
    await scene.clock.advance(20)
    await match.suspend()
    match = await scene.load(match.elapsed)
    assert match.current_pause.by == OPERATIVE and match.deadline is None
    for refused in (match.submit(SPY, CLUE), match.pause(SPY)):
        with pytest.raises(Refused, match="is paused"):
            await refused
    await match.unpause()
    assert scene.left == left
    with pytest.raises(Refused, match="not paused"):
        await match.unpause()
    await match.submit(SPY, CLUE)


async def test_bots_stop_thinking_and_start_again(scene):
    match = await scene.start(seating={**PEOPLE, RED_SPY: HOOT})
    await settle()
    await match.pause(OPERATIVE)
    await settle()
    assert [asked.cancelled() for asked in scene.puppet.asked] == [True]
    await match.unpause()
    await settle()
    assert len(scene.puppet.asked) == 2


@pytest.mark.parametrize("timer", ["enforced", "off"])
async def test_a_pause_ends_by_itself_and_makes_nobody_idle(scene, timer):
    match = await scene.start(timer)
    await match.pause(SPY)
    await scene.clock.advance(LONG_PAUSE - 1)
    assert match.current_pause and not match.idle()
    await scene.clock.advance(1)
    if match.current_pause:
        await changed(match)
    assert not (match.current_pause or match.idle()) and match.phase == 0


async def test_a_players_pauses_add_up_to_an_hour_at_most(scene):
    match = await scene.start()
    for _ in range(2):
        await match.pause(SPY)
        await scene.clock.advance(LONG_PAUSE - 1)
        await match.unpause()
    with pytest.raises(Refused, match="used up"):
        await match.pause(SPY)
    with pytest.raises(Refused, match="not playing"):
        await match.pause(Person(id=999, name="Eve"))
    await match.pause(OPERATIVE)


async def test_more_time_is_added_once_a_countdown_and_makes_nobody_idle(scene):
    match = await scene.start()
    left = scene.left
    await match.extend(SPY)
    await match.suspend()
    match = await scene.load(match.elapsed)
    assert scene.left == left + EXTRA_SECONDS
    with pytest.raises(Refused, match="extended already"):
        await match.extend(OPERATIVE)
    await scene.clock.advance(left + EXTRA_SECONDS - 1)
    assert match.phase == 0 and not match.idle()


async def test_more_time_is_rationed_for_each_side_of_a_ranked_match(scene):
    match = await scene.start()
    await match.submit(SPY, GiveClue(word="zeppelin", number=None))
    for word in RED[:EXTENSIONS_A_SIDE]:
        await match.extend(OPERATIVE)
        await match.submit(OPERATIVE, GuessWord(word=word))
    with pytest.raises(Refused, match="used up"):
        await match.extend(SPY)


async def test_someone_who_was_removed_can_be_erased(scene):
    match = await scene.start()
    await match.bar(SPY, lambda seats: {**seats, RED_SPY: HOOT})
    await match.stop()
    lines = without_person(CODENAMES, await scene.log.lines(scene.id), SPY.id, -7)
    assert SPY.name not in str(lines)


async def test_pausing_again_and_again_cannot_stall_a_match(scene):
    match = await scene.start("off")
    with pytest.raises(Refused, match="move on"):
        for _ in range(10):
            await match.pause(OPERATIVE)
            await match.unpause()
    await match.submit(SPY, CLUE)
    await match.pause(OPERATIVE)


async def test_a_countdown_that_begins_during_a_pause_waits_for_it(scene):
    match = await scene.start(seating={**PEOPLE, RED_SPY: HOOT})
    await match.pause(OPERATIVE)
    await match.reseat(lambda _: PEOPLE)
    await scene.clock.advance(100)
    time_left = match.current_pause.time_left
    assert match.deadline is None
    await match.unpause()
    assert scene.left == time_left > 100


async def test_whoever_paused_can_be_erased_from_a_match_that_was_stopped_while_paused(scene):
    match = await scene.start()
    await match.pause(SPY)
    await match.unpause()
    await match.submit(SPY, CLUE)
    await match.pause(SPY)
    await match.stop()
    lines = without_person(CODENAMES, await scene.log.lines(scene.id), SPY.id, -7)
    assert match.current_pause is None and SPY.name not in str(lines)
    assert MatchState.replay(CODENAMES, lines).outcome == match.outcome
