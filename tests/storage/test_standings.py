"""Ratings, periods, seasons and voiding."""

import asyncio
from contextlib import aclosing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.codenames.tallies import SOLO_BOARD, TEAMS_BOARD
from games.scoring import Leaderboard, RankingMethod
from simulators.history import EASY_BOT, FRIDAY, NORMAL_BOT, History, team
from storage import results
from storage.database import Database
from storage.personal_data import erase_rows
from storage.rating import FIRST_RATING
from storage.results import start_season, void
from storage.retention import expire
from storage.scorecard import Period

PARTY = Leaderboard("party", "Party")


@pytest.fixture
def history(database):
    return History(database)


async def rating(history, person_id, **filters):
    return (await history.standing(person_id, **filters)).skill.rating


async def all_standings(database):
    return sorted(map(tuple, await database.run("SELECT * FROM standings")))


async def test_one_lucky_win_does_not_lead(history):
    for won in (1, 0, 1, 1, 0, 1, 1, 0, 1, 1):
        await history.beat(*([[1, 2], [3, 4]] if won else [[3, 4], [1, 2]]))
    await history.beat([9, 8], [3, 4])
    assert await history.order() == [1, 2, 8, 9, 3, 4]
    ranks = [row.rank for row in await (await history.ranked_players()).people(1, 4)]
    assert ranks == [1, 3, 3, 5]


async def test_beating_easy_bots_does_not_climb_the_board(history):
    await history.beat([1, EASY_BOT], [EASY_BOT, EASY_BOT], times=30)
    await history.beat([2, NORMAL_BOT], [NORMAL_BOT, NORMAL_BOT])
    assert await rating(history, 1) == FIRST_RATING < await rating(history, 2)
    assert (await history.standing(1)).won == 30
    bots = await (await history.ranked_players()).bots()
    assert bots[-1].entrant == EASY_BOT and bots[-1].standing.skill.rating < FIRST_RATING


async def test_easy_bots_add_nothing_to_a_free_for_all(database):
    plain, padded = History(database, 1), History(database, 2)
    people = [*team("a", [1], won=True, score=9), *team("b", [2], won=False, score=5)]
    await plain.add(people, PARTY)
    await padded.add([*people, *team("c", [EASY_BOT], won=False, score=1)], PARTY)
    for person in (1, 2):
        assert await rating(plain, person, board=PARTY) == await rating(padded, person, board=PARTY)


async def test_a_free_for_all_ranks_its_losers_by_score(history):
    scores = {1: 2, 2: 9, 3: 5}
    sides = [team(str(who), [who], won=score == 9, score=score) for who, score in scores.items()]
    await history.add([result for (result,) in sides], PARTY)
    assert await history.order(board=PARTY) == [2, 3, 1]


async def test_beating_a_bigger_team_is_no_upset(database):
    even, uneven = History(database, 1), History(database, 2)
    await even.beat([1, 2], [3, 4])
    await uneven.beat([1, 2], [3, 4, 5, 6, 7])
    assert await rating(uneven, 1) <= await rating(even, 1)


async def test_roles_are_rated_apart(history):
    await history.beat([1, 2], [3, 4], times=2)
    await history.beat([4, 3], [2, 1])
    assert await rating(history, 1, role="spymaster") > await rating(history, 1, role="operative")
    standing = await history.standing(1)
    assert (standing.played, standing.streak, standing.best_streak) == (3, 0, 2)
    assert standing.trail[0] < standing.trail[1] > standing.trail[2] == standing.skill.rating


@pytest.mark.parametrize(
    ("ranking", "order", "best"),
    [(RankingMethod.LOW_SCORE, [1, 2, 3], 6), (RankingMethod.HIGH_SCORE, [2, 1, 3], 8)],
)
async def test_scores_rank_by_average_once_a_record_is_settled(history, ranking, order, best):
    board = SOLO_BOARD._replace(ranking=ranking)
    lucky = 1 if ranking is RankingMethod.LOW_SCORE else 20
    for person, scores in {1: (6, 7, 8), 2: (5, 9, 10), 3: (lucky,)}.items():
        for score in scores:
            await history.add(team("red", [person], won=True, score=score), board)
    assert await history.order(board=board) == order
    assert (await history.standing(1, board=board)).best_score == best


async def test_periods_follow_the_calendar_and_seasons_the_moderator(history, database):
    for person, days_ago in ((1, 16), (2, 5), (3, 4)):
        await history.beat([person], [NORMAL_BOT], days_ago=days_ago)
    assert await start_season(database, 1, 2)
    await history.beat([4], [NORMAL_BOT])
    await expire(database, FRIDAY)
    listed = {period: sorted(await history.order(period)) for period in Period}
    assert listed == {"week": [3, 4], "month": [2, 3, 4], "season": [4], "all": [1, 2, 3, 4]}
    assert len(await database.run("SELECT DISTINCT span FROM standings")) == 4


async def test_servers_share_nothing(history, database):
    await history.beat([1], [2], times=3)
    other = History(database, guild_id=2)
    match = await other.beat([2], [3])
    assert await other.order() == [2, 3] and (await other.standing(2)).played == 1
    assert not await void(database, history.guild_id, match, TEAMS_BOARD, FRIDAY)


@settings(max_examples=15)
@given(
    st.lists(st.permutations([1, 2, 3, 4, 5, NORMAL_BOT, EASY_BOT]), min_size=1, max_size=12),
    st.integers(0, 11),
    st.integers(0, 20),
    st.booleans(),
)
async def test_voiding_leaves_standings_as_if_the_match_had_never_been(
    line_ups, unfair, new_season, erase
):
    async def standings_after(*, played):
        async with aclosing(await Database.open(":memory:")) as database:
            history = History(database)
            await history.add(team("red", [1], won=True, score=7), SOLO_BOARD, days_ago=50)
            for index, players in enumerate(line_ups):
                if index == new_season:
                    await start_season(database, 1, 2)
                days_ago = 2 * (len(line_ups) - index)
                if index != unfair % len(line_ups):
                    await history.beat(players[:2], players[2:5], days_ago=days_ago)
                elif played:
                    match = await history.beat(players[:2], players[2:5], days_ago=days_ago)
            if erase:
                await erase_rows(database, 3)
            if played:
                assert await void(database, 1, match, TEAMS_BOARD, FRIDAY)
            await expire(database, FRIDAY)
            return await all_standings(database)

    assert await standings_after(played=True) == await standings_after(played=False)


async def test_matches_that_end_during_a_void_are_kept(history, database, monkeypatch):
    monkeypatch.setattr(results, "_BATCH", 1)
    match = await history.beat([1], [2], times=4)
    await asyncio.gather(
        void(database, 1, match, TEAMS_BOARD, FRIDAY), history.beat([2], [1], times=8)
    )
    standing = await history.standing(1)
    assert (standing.played, standing.won) == (11, 3)
