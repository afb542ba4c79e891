"""Folders that release 0.1.0 wrote, each with its plan and that release's report. Never edit."""

import json
import shutil
from pathlib import Path

import pytest

RELEASED = Path(__file__).parent / "released_0_1_0"


@pytest.fixture(params=["codenames", "solo", "taboo", "redblue"])
def released(request, arena):
    return shutil.copytree(RELEASED / request.param, arena.folder / "out")


async def test_it_reports_the_same_figures(arena, released):
    figures, expected = await arena.figures(), json.loads((released / "report.json").read_bytes())
    assert {key: figures[key] for key in expected} == expected
    assert (figures["runs"][0]["version"], figures["runs"][0]["seed"]) == ("0.1.0", None)
    assert all(transcript.lines for _, transcript in arena.games())


async def test_it_resumes_and_plays_only_new_games(arena, provider, released):
    games, spent = arena.games(), arena.spent()
    assert await arena.run("out/plan.toml") == 0
    assert not provider.requests and arena.spent() == spent

    assert await arena.run("out/plan.toml", "--games", len(games) + 2) == 0
    assert arena.games()[:-2] == games and arena.spent() > spent


async def test_a_run_that_was_killed_half_way_is_finished_by_this_version(arena):
    shutil.copytree(RELEASED / "half_finished", arena.folder / "out")
    played = arena.games()
    assert await arena.run("out/plan.toml") == 0
    figures = await arena.figures()
    assert (len(played), arena.games()[:2], figures["games"]) == (2, played, 6)
    assert figures["runs"][0]["version"].startswith("0.1.0") and len(figures["ratings"]) == 3


async def test_the_released_reply_limit_may_be_spelled_out(arena, provider):
    shutil.copytree(RELEASED / "redblue", arena.folder / "out")
    plan = (arena.folder / "out/plan.toml").read_text("utf-8")
    assert await arena.run(f"max_reply_tokens = 2000\n{plan}") == 0 and not provider.requests
