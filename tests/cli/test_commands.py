"""The `gamenight` command."""

import json
import signal
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def test_bare_with_no_token_explains_and_plays_a_match(gamenight):
    done = gamenight()
    assert (done.returncode, done.stderr) == (0, "")
    assert "DISCORD_TOKEN=" in done.stdout and "wins!" in done.stdout


def test_run_with_no_token_is_one_line_and_a_failure(gamenight, tmp_path):
    (tmp_path / ".env").write_bytes((ROOT / ".env.example").read_bytes())
    done = gamenight("run")
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1 and "DISCORD_TOKEN is not set" in done.stderr


def test_a_bad_setting_is_named(gamenight):
    done = gamenight("run", GAMENIGHT_BOT_PACE="fast")
    assert done.returncode == 1 and done.stderr.startswith("gamenight: GAMENIGHT_BOT_PACE:")


@pytest.mark.parametrize(
    ("mode", "again"), [("teams", "gamenight"), ("duet", "in_process"), ("solo", "in_process")]
)
def test_a_seed_replays_a_watched_match(in_process, request, mode, again):
    arguments = ("play", "codenames", "--watch", "--seed", "5", "--mode", mode)
    first, second = in_process(*arguments), request.getfixturevalue(again)(*arguments)
    assert "Meant for" in first.stdout and first.stdout == second.stdout


def test_a_person_types_clues_and_is_told_what_is_wrong(in_process):
    typed = "zeppelin\ntwo words here 2\nzeppelin, 2\n"
    done = in_process("play", "codenames", "--seed", "5", "--role", "spymaster", typed=typed)
    assert done.returncode == 0
    assert "Type a word and a number" in done.stdout and "ZEPPELIN 2" in done.stdout
    assert "was stopped" in done.stdout


def test_a_spymaster_takes_back_a_clue(in_process, monkeypatch):
    # On a terminal the bots keep their pace, which is slow enough here that none ever moves.
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("GAMENIGHT_BOT_PACE", "30")
    arguments = "play", "codenames", "--seed", "5", "--mode", "solo", "--role", "spymaster"
    done = in_process(*arguments, typed="zepplein 2\n/undo\n/undo\n/quit\n")
    assert done.stdout.count("took the clue back") == 1
    assert "only before the first guess" in done.stdout and "was stopped" in done.stdout


def test_bots_beside_a_person_give_their_picks_when_asked(in_process):
    arguments = "play", "codenames", "--seed", "5", "--mode", "solo", "--operatives", "2"
    done = in_process(*arguments, typed="/say purple\n/ask\n/quit\n")
    opening, answer, picks, _ = done.stdout.split("Your guess")
    assert "Blaze: " not in opening
    assert "what I think" in answer.replace("\n", "")
    assert "Blaze: " in picks


def test_an_operative_is_not_shown_the_key(in_process):
    done = in_process("play", "codenames", "--seed", "5", "--mode", "solo", typed="qqq\n/pass\n")
    during, _, _ = done.stdout.rpartition("Your guess")
    assert "not on the board" in during and "at least once" in during
    assert during.count("✖") == 1  # the legend's


def test_ask_answers_each_line_and_survives_bad_ones(in_process):
    board = ["Bank", "RAY", "flute", "pin"]
    lines = [
        "\ufeff" + json.dumps({"ask": "guess", "board": board, "clue": "Music", "number": 1}),
        json.dumps({"ask": "clue", "own": ["Flute", "piano"], "assassin": ["bank"], "extra": 1}),
        json.dumps({"ask": "legal", "board": board, "clue": "flutes"}),
        "",
        "{",
        "[]",
        json.dumps({"ask": "guess", "board": [], "clue": "x", "number": 1}),
        json.dumps({"ask": "guess", "board": ["a", "A"], "clue": "x", "number": 1}),
        " " * 300_000 + "1",
    ]
    done = in_process("ask", typed="\r\n".join(lines))
    guess, clue, legal, *errors = map(json.loads, done.stdout.splitlines())
    assert guess["guesses"] == ["flute"] and sorted(guess["ranking"]) == sorted(board)
    assert guess["known"] is True and list(guess["reasons"]) == ["flute"]
    assert sorted(clue["targets"]) == ["Flute", "piano"] and clue["number"] == 2
    assert legal["verdict"] == "illegal"
    assert [list(error) for error in errors] == [["error"]] * 5


def test_ctrl_c_ends_ask_while_it_waits_for_a_line(start):
    with start("ask") as process:
        print("{}", file=process.stdin, flush=True)
        assert "error" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, "")
