"""Races, faults and timers in the runner."""

import asyncio
import gc
import sqlite3

import pytest

from games.codenames.actions import GiveClue, GuessWord, Pass, Point
from games.codenames.rules import CODENAMES
from games.core import Refused
from matches.events import FellBack
from matches.match import Journal, Match
from matches.state import MatchState
from simulators.scripted_players import ManualClock, settle
from storage.match_log import MatchLog
from tests.positions import ASSASSIN, HOOT, PEOPLE, RED, RED_OP, RED_OP_2, RED_SPY, SETUP

CLUE = GiveClue(word="zeppelin", number=3)
ONE, TWO = PEOPLE[RED_OP], PEOPLE[RED_OP_2]


class Puppet:
    """A player that answers only when the test tells it to."""

    def __init__(self):
        self.asked = []

    async def act(self, view):
        self.asked.append(asyncio.get_running_loop().create_future())
        return await self.asked[-1]


@pytest.fixture
def clock():
    return ManualClock()


@pytest.fixture
def puppet():
    return Puppet()


@pytest.fixture
async def log(database):
    return MatchLog(database)


@pytest.fixture
async def match(log, clock, puppet):
    row = await log.create("codenames", 1, 1, 1, 1)
    match = Match(
        MatchState.replay(CODENAMES), lambda *_: puppet, journal=Journal(log, row.id), clock=clock
    )
    await match.configure(timer="enforced")
    await match.start(SETUP, lambda _: PEOPLE)
    yield match
    await match.suspend()


async def together(match, *moves):
    submissions = (match.submit(who, action, match.phase) for who, action in moves)
    return await asyncio.gather(*submissions, return_exceptions=True)


async def changed(match):
    event = asyncio.Event()
    match.watch(lambda _: event.set())
    await event.wait()


async def test_simultaneous_guesses_count_once(match):
    await match.submit(PEOPLE[RED_SPY], CLUE)
    first, second = await together(
        match, (ONE, GuessWord(word=RED[0])), (TWO, GuessWord(word=ASSASSIN))
    )
    assert first is None and isinstance(second, Refused)
    assert list(match.view().covered) == [RED[0]]


async def test_simultaneous_passes_end_one_turn(match):
    await match.submit(PEOPLE[RED_SPY], CLUE)
    await match.submit(ONE, GuessWord(word=RED[0]))
    await together(match, (ONE, Pass()), (TWO, Pass()))
    assert match.view().team == "blue"


async def test_simultaneous_points_both_count(match):
    await match.submit(PEOPLE[RED_SPY], CLUE)
    await together(match, (ONE, Point(word=RED[0])), (TWO, Point(word=RED[1])))
    assert len(match.view().pointing) == 2


async def test_a_failed_commit_changes_and_publishes_nothing(match, database):
    published, before = [], match.view()
    match.watch(published.append)
    await database.run("PRAGMA query_only = ON")
    with pytest.raises(sqlite3.OperationalError):
        await match.submit(PEOPLE[RED_SPY], CLUE)
    assert match.view() == before and not published
    await database.run("PRAGMA query_only = OFF")
    await match.submit(PEOPLE[RED_SPY], CLUE)
    assert len(published) == 1


async def test_the_last_move_and_the_results_are_one_transaction(match, log, database):
    await match.submit(PEOPLE[RED_SPY], CLUE)
    await database.run(
        "CREATE TRIGGER full BEFORE INSERT ON results BEGIN SELECT RAISE(FAIL, 'disk full'); END"
    )
    with pytest.raises(sqlite3.IntegrityError):
        await match.submit(ONE, GuessWord(word=ASSASSIN))
    assert MatchState.replay(CODENAMES, await log.lines(1)).outcome is None
    await database.run("DROP TRIGGER full")
    await match.submit(ONE, GuessWord(word=ASSASSIN))
    rows = await database.run("SELECT side, won FROM results")
    assert sorted(map(tuple, rows)) == [("blue", 1)] * 2 + [("red", 0)] * 3


async def test_cancelling_the_caller_does_not_cut_a_commit_short(match, log):
    caller = asyncio.create_task(match.submit(PEOPLE[RED_SPY], CLUE))
    await asyncio.sleep(0)
    caller.cancel()
    await changed(match)
    assert len(MatchState.replay(CODENAMES, await log.lines(1)).game_state.turns) == 1


async def test_a_refusal_whose_asker_was_cancelled_logs_no_error(match, caplog):
    first = asyncio.create_task(match.submit(PEOPLE[RED_SPY], CLUE))
    late = asyncio.create_task(match.submit(PEOPLE[RED_SPY], CLUE, phase=0))
    await asyncio.sleep(0)
    late.cancel()
    await asyncio.wait([first, late])
    await match.reseat(dict)
    del late
    gc.collect()
    assert not caplog.records


async def test_a_move_beats_a_timeout_that_fires_in_the_same_instant(match, clock):
    await clock.advance(179)
    await asyncio.gather(match.submit(PEOPLE[RED_SPY], CLUE), clock.advance(1))
    await match.reseat(dict)
    assert match.view().team == "red" and match.view().turns


async def test_pointing_does_not_restart_the_timer(match, clock):
    await match.submit(PEOPLE[RED_SPY], CLUE)
    deadline = match.deadline
    await clock.advance(50)
    await match.submit(ONE, Point(word=RED[0]))
    assert match.deadline == deadline
    await clock.advance(70)
    await match.reseat(dict)
    assert match.view().team == "blue"


async def test_stale_thinking_is_cancelled(match, puppet):
    await match.reseat(lambda seats: {**seats, RED_SPY: HOOT})
    await settle()
    await match.reseat(lambda _: PEOPLE)
    assert [future.cancelled() for future in puppet.asked] == [True]


async def test_a_bot_that_crashes_is_asked_again(match, puppet, clock, caplog):
    await match.reseat(lambda seats: {**seats, RED_SPY: HOOT})
    await settle()
    puppet.asked[0].set_exception(RuntimeError("boom"))
    await clock.advance(1)
    events = []
    match.watch(events.extend)
    puppet.asked[1].set_result(CLUE.model_copy(update={"fallback": "it took too long"}))
    await changed(match)
    assert events[0] == FellBack(HOOT, "it took too long")
    assert "Hoot could not move" in caplog.text


async def test_a_suspended_match_takes_no_moves(match):
    await match.suspend()
    with pytest.raises(Refused, match="restarting"):
        await match.submit(PEOPLE[RED_SPY], CLUE)
