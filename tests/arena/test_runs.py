"""`gamenight arena run`, with the built-in AI and with a loopback provider."""

import asyncio
import os
import re
import signal
import sys
from pathlib import Path

import pytest

from arena.adapters.codenames import USUAL_TURNS
from arena.folder import open_folder
from arena.plan_files.ready_made import ready_made
from games.core import Refused
from games.taboo.actions import Accept
from players.codenames.model.spymaster import ModelSpymaster
from players.taboo.player import TabooPlayer
from simulators.loopback_provider import ANTHROPIC, KEY, MODELS, OPENAI, UNPRICED, Status

DUEL = (
    f'game = "codenames"\ngames = 2\nteams = [{{model = "{OPENAI}"}}, {{model = "{UNPRICED}"}}]\n'
)
SHORT = 'game = "redblue"\nrules = {pattern = "classic", rounds = 3}\nteams = [{}]\n'
TABOO = 'game = "taboo"\ngames = 1\nrules = {rounds = 1, seconds = 15}\nteams = [{}]\n'
SMALLEST = {
    "operatives": (2, ["local"], 20),
    "mixed-teams": (2, [OPENAI, ANTHROPIC, UNPRICED], 12),
    "roles": (2, [OPENAI, UNPRICED], 12),
    "reasoning": (2, [OPENAI], 2),
    "round-robin": (2, ["local", OPENAI], 2),
    "solo": (1, ["local", OPENAI], 2),
    "duet": (1, ["local", OPENAI], 2),
    "thinking": (2, [OPENAI], 2),
    "taboo": (1, [OPENAI], 1),
    "redblue-same": (1, ["local"], 1),
    "redblue-cross": (1, ["local", OPENAI], 3),
}
"""Games per pairing, models, and the games that this makes."""


def only_for(model, provider, reply):
    usual = provider.answer
    provider.answer = lambda ask: (reply if model.endswith(ask.body["model"]) else usual)(ask)
    return usual


@pytest.mark.parametrize("name", ready_made())
async def test_every_ready_made_plan_runs_and_reports(arena, provider, name):
    games, models, expected = SMALLEST[name]
    # The plans with many pairings are played with few agents, so that a game is short.
    plan = "rules = {agents = 4}\n" + ready_made()[name] if expected > 10 else name
    assert await arena.run(plan, "--games", games, *(f"--model={model}" for model in models)) == 0
    figures = await arena.figures()
    assert (figures["games"], figures["failures"]) == (expected, [])
    assert (arena.folder / "out/report/index.html").read_text("utf-8").count(
        "<details>"
    ) == expected


@pytest.mark.parametrize("plan", ['game = "codenames"\nteams = [{operatives = 2}]', SHORT, TABOO])
async def test_local_games_follow_from_the_seed_alone(arena, plan):
    async def transcripts(out, *options):
        await arena.run(plan, "--model", "local", "--games", 2, *options, out=out)
        return [transcript for _, transcript in arena.games(out)]

    first = await transcripts("a")
    assert first == await transcripts("b", "--concurrency", 1)
    assert first != await transcripts("c", "--seed", 3)


async def test_the_showdown_preset_is_played_by_its_rules(arena, provider):
    await arena.run(DUEL + "temperature = 0.25", "--preset", "showdown")
    (one, board), (two, same_board) = arena.games()
    assert board.key == same_board.key and list(board.key.values()).count("bystander") == 9
    assert [side.team for side in one.sides] == [side.team for side in two.sides][::-1]
    assert [(side.won, side.turns, side.hits) for side in one.sides] == [
        (True, 3, 8),
        (False, 2, 6),
    ]
    assert not any(line.text == "Pass" for line in board.lines)
    assert {ask.body.get("temperature") for ask in provider.requests} >= {0.25}


async def test_a_dry_run_calls_and_writes_nothing_and_is_near_the_cost(arena, provider):
    plan = ('game = "codenames"\ngames = 2\nteams = [{operatives = 3}]', "--model", OPENAI)
    await arena.run(*plan, "--dry-run")
    assert "2 games" in arena.printed and not provider.requests
    assert not (arena.folder / "out").exists()
    estimate = float(re.search(r"Estimated cost: \$([\d.]+\d)", arena.printed)[1])
    await arena.run(*plan)
    # The scripted model needs only two and a half turns a side.
    assert 0.5 < arena.spent()[0] / 2.5 / (estimate / USUAL_TURNS["teams"]) < 1.5


async def test_a_retired_model_is_named_before_any_call_and_can_be_mapped(arena, provider):
    (arena.folder / "plan.csv").write_text(f"red_model,blue_model\n{OPENAI},{OPENAI}\n{OPENAI},old")
    with pytest.raises(Refused, match="row 3, blue_model: old"):
        await arena.run("plan.csv")
    assert not provider.requests
    assert await arena.run("plan.csv", "--map", f"old={UNPRICED}") == 0
    assert {team["name"] for team in (await arena.figures())["teams"]} == {OPENAI, UNPRICED}


async def test_a_providers_failure_counts_for_nobody_and_is_played_again(arena, provider):
    usual = only_for(UNPRICED, provider, lambda _: Status(500))
    assert await arena.run(DUEL) == 1
    figures = await arena.figures()
    assert figures["teams"] == [] and len(figures["failures"]) == 2
    assert figures["failures"][0]["failure"].startswith(f"{UNPRICED}: its provider")
    provider.answer = usual
    assert await arena.run(DUEL) == 0
    figures = await arena.figures()
    assert [team["games"] for team in figures["teams"]] == [2, 2] and not figures["failures"]
    assert "Played afresh after a failure: 2 games." in figures["findings"]


async def test_a_model_that_keeps_failing_is_left_out(arena, provider):
    provider.answer = lambda _: Status(404)
    assert await arena.run(SHORT, "--model", OPENAI, "--games", 50, "--concurrency", 1) == 1
    assert len(arena.games()) == 10 and "10 games in a row" in arena.printed


async def test_a_model_with_no_legal_clue_forfeits(arena, provider):
    def board_word(ask):
        word = re.search(r"Your agents: ([^,\n]+)", ask.user)[1]
        return {"clues": [{"clue": word, "targets": [word]}]}

    only_for(UNPRICED, provider, board_word)
    assert await arena.run(DUEL) == 0
    winner, loser = (await arena.figures())["teams"]
    assert (winner["name"], winner["wins_by_forfeit"], winner["illegal_clues"]) == (OPENAI, 2, 0)
    assert (loser["wins"], loser["illegal_clues"], loser["stand_in_moves"]) == (0, 6, 0)
    assert winner["dollars"] > 0 and loser["dollars"] is None


async def test_a_fault_in_a_player_ends_its_game(arena, provider, monkeypatch):
    monkeypatch.setattr(ModelSpymaster, "act", lambda *_: 1 / 0)
    assert await arena.run(DUEL) == 1
    assert "ZeroDivisionError" in arena.printed


async def test_a_player_whose_moves_are_always_refused_ends_its_game(arena, monkeypatch):
    async def accept(*_):
        return Accept()

    monkeypatch.setattr(TabooPlayer, "act", accept)
    assert await arena.run(TABOO, "--model", "local") == 1
    assert "keep refusing its move" in arena.printed


async def test_the_built_in_ai_stands_in_only_if_asked_and_is_counted(arena, provider):
    provider.answer = lambda _: Status(500)
    assert await arena.run(SHORT + "fallback = true", "--model", OPENAI, "--games", 1) == 0
    assert (await arena.figures())["teams"][0]["stand_in_moves"] == 6


async def test_taboo_takes_no_account_of_a_providers_speed(arena, provider):
    await arena.run(TABOO, "--model", OPENAI, out="quick")
    provider.latency = 0.03
    await arena.run(TABOO, "--model", OPENAI)
    assert arena.games()[0][1] == arena.games("quick")[0][1]
    (team,) = (await arena.figures())["teams"]
    assert (team["cards"], team["timed_out"], team["clues_per_card"]) == (3, 3, 2)


async def test_a_cluer_with_only_forbidden_words_is_buzzed(arena, provider):
    provider.answer = lambda ask: {"clues": [re.search(r'Target: "(.*)"', ask.user)[1]]}
    await arena.run(TABOO, "--model", OPENAI)
    (team,) = (await arena.figures())["teams"]
    assert team["buzzed"] == team["cards"] - 3 > 0 and team["skipped"] == 0


@pytest.mark.parametrize(
    ("model", "option", "cap", "which"),
    [(OPENAI, "--max-dollars", 0.001, 0), (UNPRICED, "--max-tokens", 8000, 1)],
)
async def test_the_cap_holds_across_a_resume(arena, provider, model, option, cap, which):
    plan = (SHORT + "max_reply_tokens = 50\nfallback = true", "--model", model, "--games", 12)
    for _ in range(3):
        assert await arena.run(*plan, option, cap) == 1
        assert "spending cap" in arena.printed and cap / 2 < arena.spent()[which] <= cap
        assert "could cost up to" in arena.printed and f"Raise {option} to" in arena.printed
    assert await arena.run(*plan) == 0
    figures = await arena.figures()
    assert (figures["games"], figures["teams"][0]["stand_in_moves"]) == (12, 0)


async def test_a_folder_takes_a_longer_plan_but_no_other_and_one_run_at_a_time(arena, provider):
    await arena.run(SHORT, "--model", OPENAI, "--games", 2)
    await arena.run(SHORT, "--model", OPENAI, "--games", 3)
    assert len(provider.requests) == 3 * 6
    with pytest.raises(Refused, match="holds 3 games that this plan does not have"):
        await arena.run(SHORT, "--model", OPENAI, "--seed", 1)
    assert len(arena.games()) == 3
    async with open_folder(arena.folder / "out"):
        with pytest.raises(Refused, match="Another run"):
            await arena.run(SHORT, "--model", OPENAI)


@pytest.mark.parametrize(("stop", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
async def test_a_stopped_run_resumes_and_repeats_no_finished_game(arena, provider, stop, code):
    options = ("--model", OPENAI, "--games", "6", "--concurrency", "1")
    (arena.folder / "plan.toml").write_text(SHORT, "utf-8")
    usual, stalled = provider.answer, asyncio.Event()

    def stall_in_the_third_game(ask):
        if len(provider.requests) > 2 * 6:
            provider.latency = 600
            stalled.set()
        return usual(ask)

    provider.answer = stall_in_the_third_game
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "cli", "arena", "run", "plan.toml", "--out", "out", *options),
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
        stderr=asyncio.subprocess.PIPE,
    )
    await asyncio.wait_for(stalled.wait(), 120)
    process.send_signal(stop)
    _, complaints = await process.communicate()
    assert (process.returncode, complaints.strip()) == (code, b"")
    finished = arena.games()
    assert len(finished) == 2
    assert arena.spent()[0] > sum(result.sides[0].dollars for result, _ in finished) + 1e-6
    provider.answer, provider.latency, provider.requests = usual, 0, []
    assert await arena.run(SHORT, *options) == 0
    assert len(provider.requests) == 4 * 6 and arena.games()[:2] == finished


async def test_a_small_cap_is_spent_on_games_that_finish(arena, provider):
    provider.bill = lambda read, written: (3 * read + 15 * written) * 1e-6
    options = "--model", MODELS["openrouter"], "--games", 100, "--max-dollars", 0.5
    assert await arena.run("round-robin", *options) == 1
    costs = [sum(side.dollars for side in result.sides) for result, _ in arena.games()]
    assert len(costs) >= 2 and sum(costs) <= provider.billed + 1e-6 <= 0.5
    # Only the last game, which gets what is left, may be cut short.
    assert provider.billed - sum(costs) < 1.5 * max(costs)


async def test_a_key_in_a_reply_is_not_kept(arena, provider):
    provider.answer = lambda request: f"You sent {KEY}"
    await arena.run("solo", "--model", OPENAI, "--games", 1)
    assert {call.reply for call in arena.exchanges()} == {"You sent [hidden]"}
