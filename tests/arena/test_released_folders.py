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
    assert await arena.figures() == json.loads((released / "report.json").read_text("utf-8"))
    assert all(transcript.lines for _, transcript in arena.games())


async def test_it_resumes_and_plays_only_new_games(arena, provider, released):
    games, spent = arena.games(), arena.spent()
    assert await arena.run("out/plan.toml") == 0
    assert not provider.requests and arena.spent() == spent

    assert await arena.run("out/plan.toml", "--games", len(games) + 2) == 0
    assert arena.games()[:-2] == games and arena.spent() > spent
