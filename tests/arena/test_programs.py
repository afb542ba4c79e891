"""Other programs in the arena's seats."""

import asyncio
import json
import os
import re
import shlex
import signal
import sys
from contextlib import aclosing, suppress
from pathlib import Path

import psutil
import pytest

from bot.settings import Settings
from games.core import Refused
from games.redblue.rules import REDBLUE
from games.redblue.setup import SEATS, RedBlueOptions, RedBlueSetup
from games.seats import Bot
from players.llm.failures import Fault, ModelFailure
from players.programs.command import find_program
from players.programs.process import ProgramProcess
from players.redblue.model import ColourChoice
from players.roster import Roster

ROOT = Path(__file__).parents[2]
EXAMPLE = re.search(r"```python\n(.*?)```", (ROOT / "docs/arena.md").read_text("utf-8"), re.S)[1]
PROGRAM = f"program:{shlex.quote(sys.executable)} -S engine.py"
SOLO = 'game = "codenames"\ngames = 1\nrules.mode = "solo"\nteams = [{}]\n'
DUET = 'game = "duet"\ngames = 1\nteams = [{}]\n'
TABOO = 'game = "taboo"\ngames = 1\nrules = {rounds = 1, seconds = 15}\nteams = [{}]\n'
REDBLUE_PLAN = 'game = "redblue"\ngames = 1\nrules.rounds = 4\nteams = [{}]\n'
PRELUDE = """
import json, os, subprocess, sys, time
def note(pid): open("pids", "a").write(f"{pid}\\n")
def start_child(): note(subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(99)"]).pid)
def answer(reply):
    for line in sys.stdin: print(json.dumps(reply(json.loads(line))))
note(os.getpid())
"""  # noqa: E501


@pytest.fixture
def play(arena):
    async def play(code, plan=SOLO, *options):
        (arena.folder / "engine.py").write_text(PRELUDE + code, "utf-8")
        exit_code = await arena.run(plan, "--model", PROGRAM, *options)
        assert_all_ended(arena.folder)
        return exit_code

    return play


async def appearing(path):
    while not await asyncio.to_thread(path.exists):  # noqa: ASYNC110
        await asyncio.sleep(0.01)


def assert_all_ended(folder):
    for pid in map(int, (folder / "pids").read_text().split()):
        with suppress(psutil.NoSuchProcess, psutil.TimeoutExpired):
            if (process := psutil.Process(pid)).status() != psutil.STATUS_ZOMBIE:
                process.wait(2)
        with suppress(psutil.NoSuchProcess):
            assert psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


@pytest.mark.parametrize("plan", [SOLO, DUET])
async def test_the_manuals_example_plays_both_roles_and_guessers_see_no_key(arena, play, plan):
    assert await play(EXAMPLE, plan) == 0
    ((result, _),) = arena.games()
    assert result.ending != "forfeit" and result.sides[0].turns
    assert len((arena.folder / "pids").read_text().split()) == 2
    questions = [json.loads(call.prompt) for call in arena.exchanges()]
    assert {frozenset(question) - {"ask", "language"} for question in questions} == {
        frozenset({"board", "clue", "number"}),
        frozenset({"own", "opponent", "neutral", "assassin", "used"}),
    }


@pytest.mark.parametrize("plan", [SOLO, DUET, TABOO, REDBLUE_PLAN])
async def test_gamenight_ask_is_such_a_program(arena, monkeypatch, plan):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("GAMENIGHT_DATA_DIR", str(arena.folder / "data"))
    ask = f"program:{shlex.quote(sys.executable)} -m cli ask"
    seats = {SOLO: 'spymaster = "ask", operatives = ["ask"]', TABOO: 'players = ["ask", "", ""]'}
    plan = plan.replace("{}", "{" + seats.get(plan, 'players = ["ask", ""]') + "}")
    assert await arena.run(plan, "--model", "local", "--map", f"ask={ask}") == 0
    ((result, _),) = arena.games()
    asked = {json.loads(call.prompt)["ask"] for call in arena.exchanges()}
    assert len(asked) == (1 if result.kind == "redblue" else 2)
    assert not any(call.failure for call in arena.exchanges() if call.reply)


async def test_its_guesses_are_played_in_order_and_then_it_passes(arena, play):
    code = """
def reply(q):
    if q["ask"] == "clue":
        open("own", "w").write(json.dumps(q["own"]))
        return {"clue": "xylophonist", "number": 4}
    return {"ranking": q["board"], "guesses": [w.upper() for w in json.load(open("own"))[::-1][:3]]}
answer(reply)
"""
    assert await play(code) == 0
    ((result, transcript),) = arena.games()
    own = [word.upper() for word, card in transcript.key.items() if card == "red"]
    moves = [line.text.split(":")[0] for line in transcript.lines if line.style in ("good", "move")]
    assert moves[:4] == [*own[::-1][:3], "Pass"] and result.sides[0].score == 3


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("start_child(); input(); 1 / 0", "exited with code 1.*ZeroDivisionError"),
        ("pass", "exited with code 0"),
        ("os.close(1); time.sleep(99)", "closed its output"),
        ("while True: print('x' * 999)", "wrote more than 1,000,000 bytes"),
        ("while True: sys.stdout.write('x' * 999)", "wrote more than 1,000,000 bytes"),
        ("answer(lambda q: {'error': 'no GPU'})", "it said: no GPU"),
        ("""while input(): os.write(1, b'{"clue": "a b", "number": 1}\\n' * 2)""", "without being"),
    ],
)
async def test_a_broken_program_is_a_failure_and_no_lost_game(arena, play, code, cause):
    assert await play(code) == 1
    figures = await arena.figures()
    assert figures["teams"] == [] and re.search(cause, figures["failures"][0]["failure"])


async def test_a_slow_program_is_a_failure_and_is_ended_with_its_children(arena, play):
    (arena.folder / "pids").touch()
    assert await play("start_child(); time.sleep(99)", SOLO + "program_seconds = 0.3") == 1
    assert "no line of JSON in 0.3 s" in arena.printed


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("while input(): print({'clue': 'python'})", "not JSON"),
        ("answer(lambda q: ['music', 2])", "made no sense"),
        ("answer(lambda q: {'clue': 'music', 'number': 12})", "number"),
        ("answer(lambda q: {'clue': q['own'][0], 'number': 1})", "on the board"),
        ("answer(lambda q: {'clue': 'xylophonist', 'number': 1, 'guesses': ['zz']})", "'zz'"),
    ],
)
async def test_a_malformed_or_illegal_move_forfeits_and_leads_the_report(arena, play, code, cause):
    assert await play(code) == 0
    assert "Forfeited: 1 game" in arena.printed
    figures = await arena.figures()
    assert figures["findings"][0].startswith("Forfeited")
    assert cause in figures["forfeits"][0]["cause"]


async def test_a_forfeit_in_duet_keeps_the_agents_found(arena, play):
    code = """
def reply(q):
    if q["ask"] == "guess": return {"guesses": [open("own").read()]}
    open("own", "w").write(q["own"][0])
    return {"clue": "xylophonist", "number": 1} if len(q["used"]) < 2 else {}
answer(reply)
"""
    assert await play(code, DUET) == 0
    (team,) = (await arena.figures())["teams"]
    assert (team["score"], team["wins"], team["losses_by_forfeit"]) == (2, 0, 1)


async def test_a_cluer_that_says_the_target_is_buzzed(arena, play):
    assert await play("answer(lambda q: {'clue': q.get('target'), 'ranking': []})", TABOO) == 0
    figures = await arena.figures()
    assert figures["teams"][0]["buzzed"] > 0 and "unusable answers" in figures["findings"][0]


async def test_banners_and_a_torrent_of_errors_are_set_aside(arena, play):
    code = """
print("[INFO] Bot 1.0 \\n"); os.write(1, b"\\xff\\n"); sys.stderr.write("noise\\n" * 500_000)
start_child()
answer(lambda q: print("hmm") or {"colour": "RED"})
"""
    assert await play(code, REDBLUE_PLAN) == 0
    calls = arena.exchanges()
    assert len(calls) == 8 and all("hmm" in call.aside for call in calls[2:])
    assert max(len(call.aside) for call in calls) <= 2000


async def test_it_gets_no_shell_and_only_the_variables_meant_for_it(arena, monkeypatch):
    for name in ("OPENAI_API_KEY", "DISCORD_TOKEN", "ODDLY_NAMED", "ITS_OWN"):
        monkeypatch.setenv(name, "secret")
    monkeypatch.setenv("CONDA_PREFIX", "/conda")
    (folder := arena.folder / "plans").mkdir()
    code = "json.dump([sys.argv[1:], dict(os.environ)], open('seen', 'w'))\n"
    (folder / "engine.py").write_text(PRELUDE + code + "answer(lambda q: {'colour': 'red'})")
    players = json.dumps([f"{PROGRAM} $HOME 'a b' ; > x #", "local"])
    plan = REDBLUE_PLAN.replace("{}", f"{{players = {players}}}")
    (folder / "plan.toml").write_text(plan + 'program_variables = ["ITS_OWN"]')
    assert await arena.run("plans/plan.toml") == 0
    arguments, variables = json.loads((folder / "seen").read_text())
    assert arguments == ["$HOME", "a b", ";", ">", "x", "#"]
    assert [name for name in variables if variables[name] == "secret"] == ["ITS_OWN"]
    assert variables["CONDA_PREFIX"] == "/conda"


async def test_an_edited_program_is_told_from_its_earlier_self(arena, play):
    red, blue = (f"answer(lambda q: {{'colour': '{colour}'}})" for colour in ("red", "blue"))
    await play(red, REDBLUE_PLAN)
    await play(blue, REDBLUE_PLAN, "--out", "edited")
    assert len((await arena.figures("out", "edited"))["teams"]) == 2
    await play(blue, REDBLUE_PLAN, "--games", 2)
    assert "changed between the runs in out" in (await arena.figures())["findings"][0]


async def test_a_late_answer_is_not_taken_for_the_next_questions(tmp_path):
    code = """
def reply(q):
    open("asked", "w")
    while not os.path.exists("go"): time.sleep(0.01)
    return {"reason": q["n"], "colour": "red"}
answer(reply)
"""
    (tmp_path / "engine.py").write_text(PRELUDE + code)
    async with aclosing(ProgramProcess(find_program(PROGRAM, tmp_path))) as program:
        first = asyncio.create_task(program.ask({"n": "first"}, ColourChoice, dict))
        await appearing(tmp_path / "asked")
        first.cancel()
        await asyncio.wait([first])
        (tmp_path / "go").touch()
        assert (await program.ask({"n": "second"}, ColourChoice, dict))["reason"] == "second"


async def test_a_run_that_is_told_to_stop_ends_its_programs(arena):
    (arena.folder / "engine.py").write_text(PRELUDE + "open('ready', 'w'); time.sleep(99)")
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "cli", "arena", "run", "solo", "--out", "out", "--games", "1"),
        *("--model", PROGRAM),
        env=os.environ | {"PYTHONPATH": str(ROOT), "GAMENIGHT_DATA_DIR": str(arena.folder)},
    )
    await appearing(arena.folder / "ready")
    process.send_signal(signal.SIGTERM)
    assert await process.wait() == 130
    assert_all_ended(arena.folder)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        ("program:./absent", "no program ./absent"),
        ("program:", "COMMAND"),
        ("program:'a", "quotes"),
    ],
)
async def test_a_program_that_cannot_be_found_is_refused_before_any_game(arena, model, message):
    with pytest.raises(Refused, match=message):
        await arena.run(SOLO, "--model", model)
    assert not (arena.folder / "out").exists()


async def test_a_sheet_cannot_start_a_program(arena):
    (arena.folder / "plan.csv").write_text(f"red_model,blue_model\nlocal,{PROGRAM}")
    with pytest.raises(Refused, match="row 2, blue_model: a sheet cannot start a program"):
        await arena.run("plan.csv")


async def test_the_bots_settings_and_seats_cannot_start_a_program(tmp_path):
    """Whatever Discord or a setting names reaches a player through the roster, as here."""
    (script := tmp_path / "bot").write_text(f"#!/bin/sh\ntouch {tmp_path}/started\n")
    script.chmod(0o755)
    bot = Bot(name="Moss", model=f"program:{script}")
    settings = Settings(_env_file=None).offering(bot.model)
    setup = RedBlueSetup(pattern="classic", seeds=(1, 2))
    state = REDBLUE.begin(setup, RedBlueOptions(), dict.fromkeys(SEATS, bot))
    async with aclosing(Roster(settings, None, None, fallback=False)) as roster:
        with pytest.raises(ModelFailure) as raised:
            await roster.make_player(REDBLUE, bot).act(REDBLUE.view(state, SEATS[0]))
    assert raised.value.fault is Fault.UNKNOWN_MODEL and not (tmp_path / "started").exists()


async def test_a_key_that_it_prints_is_not_kept(arena, play, monkeypatch):
    monkeypatch.setenv("ITS_KEY", key := "sk-0123456789abcdef")
    await play("sys.exit(os.environ['ITS_KEY'])", SOLO + 'program_variables = ["ITS_KEY"]')
    assert "its last words were: [hidden]" in arena.printed
    assert key not in repr([arena.games(), arena.exchanges()])
