"""Ratings that a second account cannot pump, and that friends still earn."""

import pytest

from games.codenames.tallies import TEAMS_BOARD
from simulators.history import FRIDAY, NORMAL_BOT, History, team
from storage.rating import FIRST_RATING
from storage.results import void


@pytest.fixture
def history(database):
    return History(database)


async def gain(history, person_id=1):
    return (await history.standing(person_id)).skill.rating - FIRST_RATING


@pytest.mark.parametrize(
    ("accounts", "thrown"), [([2] * 20, False), ([2] * 20, True), (range(2, 22), True)]
)
async def test_wins_handed_over_by_other_accounts_soon_count_for_nothing(history, accounts, thrown):
    gains = []
    for account in accounts:
        await history.beat([NORMAL_BOT, 1], [NORMAL_BOT, account], thrown=thrown)
        gains.append(await gain(history))
    assert 0 < gains[-1] < 1.6 * gains[0]
    assert (await history.standing(1)).won == 20


@pytest.mark.parametrize(
    "night",
    [
        [([1, 2], [3, 4])] * 2,
        [([1, 2], [3, 4]), ([1, 3], [2, 4]), ([2, 3], [1, 4]), ([1, 4], [2, 3])],
        [([1, NORMAL_BOT], [2, NORMAL_BOT]), ([2, NORMAL_BOT], [1, NORMAL_BOT])] * 3,
        [([1, NORMAL_BOT], [NORMAL_BOT, NORMAL_BOT])] * 5,
    ],
)
async def test_a_weekly_game_night_is_rated_in_full(database, night):
    limited, unlimited = History(database, 1), History(database, 2)
    for days_ago in (21, 14, 7, 0):
        for winners, losers in night:
            await limited.beat(winners, losers, days_ago=days_ago)
            await unlimited.beat(winners, losers, days_ago=days_ago, thrown=None)
    assert await gain(limited) == await gain(unlimited) > 0


async def test_a_void_leaves_older_matches_rated_as_they_were(history, database):
    await history.beat([1], [2], times=5, thrown=None)
    before = await gain(history)
    assert await void(database, 1, await history.beat([3], [4]), TEAMS_BOARD, FRIDAY)
    assert await gain(history) == before > 150


async def test_a_forfeit_that_nobody_wins_costs_rating(history):
    await history.add(team("forfeit", [1], won=False))
    assert await gain(history) < 0
