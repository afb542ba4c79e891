"""Commands against a model hub that accepts a connection and never answers."""

import signal

import pytest

QUESTION = '{"ask": "taboo-guess", "clues": ["it barks"]}\n'


def test_a_match_ends_while_the_hub_says_nothing(hub, gamenight):
    hub.answering.clear()
    played = gamenight("play", "taboo", "--watch", "--seed", "1", "--target", "wolf")
    assert (played.returncode, played.stderr) == (0, "")
    assert "wolf" in played.stdout.lower()


@pytest.mark.parametrize(
    "command", [["ask"], ["arena", "run", "taboo", "--model", "local", "--out", "games"]]
)
def test_commands_that_wait_say_so_and_end_on_ctrl_c(hub, start, command):
    hub.answering.clear()
    process = start(*command)
    try:
        process.stdin.write(QUESTION)
        process.stdin.flush()
        assert hub.asked.wait(60)
        process.send_signal(signal.SIGINT)
        printed, errors = process.communicate(timeout=30)
    finally:
        process.kill()
    assert process.returncode == 130
    assert "Fetching" in errors and "Traceback" not in errors
    assert "ranking" not in printed
