"""Ratings, and reports over several runs."""

import math
import shutil
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.reports.bradley_terry import MEAN, rate
from games.core import Refused
from simulators.loopback_provider import OPENAI

RELEASED = Path(__file__).parent / "released_0_1_0"
PAIRS = 'game = "redblue"\ngames = 2\nrules = {pattern = "classic", rounds = 3}\n'
WITH_LOCAL = PAIRS + f'teams = [{{name = "m", model = "{OPENAI}"}}, {{model = "local"}}]\n'


def wins(winner, loser, times=1):
    return [[{winner: 1, loser: 0}]] * times


def by_name(boards):
    return {rating.name: rating.interval for rating in rate(boards)}


def test_odds_of_ten_to_one_are_four_hundred_points():
    found = by_name(wins("a", "b", 1000) + wins("b", "a", 100))
    assert (found["a"].value, found["b"].value) == pytest.approx((1200, 800), abs=1)


def test_a_record_without_a_loss_or_a_win_has_an_open_interval():
    found = by_name(wins("a", "b", 6) + wins("b", "c", 6))
    assert found["a"].high is found["c"].low is None
    assert found["b"].low < found["b"].value < found["a"].value < 2000


def test_teams_that_no_game_links_are_rated_apart():
    ratings = rate(wins("a", "b") + wins("b", "c") + wins("x", "y") + [[{"alone": 1}]])
    assert [(it.name, it.group) for it in ratings] == [*zip("abcxy", (1, 1, 1, 2, 2), strict=True)]


def test_a_draw_is_half_a_win():
    drawn = by_name([[{"a": 3, "b": 3}]] * 10 + wins("a", "b", 2))
    split = by_name(wins("a", "b", 7) + wins("b", "a", 5))
    assert drawn["a"].value == pytest.approx(split["a"].value)


def test_games_that_only_repeat_their_board_add_no_certainty():
    boards = wins("a", "b", 12) + wins("b", "a", 8)
    once, repeated = by_name(boards)["a"], by_name([board * 10 for board in boards])["a"]
    assert repeated.high - repeated.low >= once.high - once.low


@settings(max_examples=40, deadline=None)
@given(st.lists(st.dictionaries(st.sampled_from("abcdef"), st.integers(0, 2)), max_size=12))
def test_any_results_give_finite_ratings_about_the_mean(contests):
    ratings = rate([[contest] for contest in contests])
    assert sum(it.interval.value - MEAN for it in ratings) == pytest.approx(0, abs=1e-6)
    for _, _, (value, low, high) in ratings:
        assert (low is None or -math.inf < low < value) and (high is None or value < high < 1e5)


def test_intervals_cover_the_truth():
    rng, truth, covered = Random(1), {"a": 1150, "b": 1000, "c": 850}, []
    for _ in range(100):
        boards = []
        for one, other in [("a", "b"), ("a", "c"), ("b", "c")] * 6:
            # A board that suits one team suits it from both sides.
            won = rng.random() < 1 / (1 + 10 ** ((truth[other] - truth[one]) / 400))
            boards.append([{one: won, other: not won}] * 2)
        found = by_name(boards).items()
        covered += [(low or 0) <= truth[name] <= (high or 1e9) for name, (_, low, high) in found]
    assert sum(covered) / len(covered) > 0.92


async def test_merged_runs_count_no_game_twice(arena, provider):
    await arena.run(WITH_LOCAL, out="a")
    shutil.copytree(arena.folder / "a", arena.folder / "longer")
    await arena.run(WITH_LOCAL, "--games", 3, out="longer")
    await arena.run(WITH_LOCAL, "--seed", 1, out="b")
    figures = await arena.figures("a", "longer", "b", "./a")
    assert {team["name"]: team["games"] for team in figures["teams"]} == {"m": 5, "local": 5}
    assert "In several folders, and counted once: 4 games." in figures["findings"]
    assert [row["compared"] for row in figures["ratings"]] == [5, 5]
    assert len(list((arena.folder / "merged-report/calls").iterdir())) == 5


async def test_one_name_with_other_settings_is_another_team(arena, provider):
    await arena.run(WITH_LOCAL, out="a")
    await arena.run(WITH_LOCAL + "temperature = 1.0", out="b")
    teams = (await arena.figures("a", "b"))["teams"]
    assert {team["name"]: team["games"] for team in teams} == {"m [a]": 2, "m [b]": 2, "local": 2}


async def test_a_released_folder_merges_by_name_once_its_plan_has_been_run(arena, provider):
    shutil.copytree(RELEASED / "solo", arena.folder / "old")
    await arena.run("old/plan.toml", "--seed", 8, out="new")
    assert len((await arena.figures("old", "new"))["teams"]) == 2
    await arena.run("old/plan.toml", out="old")
    assert [team["games"] for team in (await arena.figures("old", "new"))["teams"]] == [4]


async def test_other_rules_and_other_games_are_not_merged(arena):
    await arena.run(PAIRS + 'teams = [{model = "local"}]', out="a")
    await arena.run(PAIRS.replace("3", "4") + 'teams = [{model = "local"}]', out="b")
    shutil.copytree(RELEASED / "solo", arena.folder / "c")
    with pytest.raises(Refused, match="rounds is 3 in a and 4 in b"):
        await arena.report("a", "b")
    with pytest.raises(Refused, match="a has redblue, c has solo"):
        await arena.report("a", "c")
