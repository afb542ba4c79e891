import subprocess
import sys

import pytest
from pydantic import ValidationError

from players.playbook import SHOWDOWN, Playbook
from players.settings import PlayerSettings


@pytest.fixture
def read(monkeypatch):
    def read(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(f"GAMENIGHT_{name.upper()}", value)
        return PlayerSettings(_env_file=None)

    return read


def test_models_are_a_comma_separated_list(read):
    assert read(models="").models == ()
    settings = read(models=" a/b , c/d:8b,,a/b,local")
    assert settings.models == ("a/b", "c/d:8b")
    assert settings.offering("e/f", "local", "a/b").models == ("a/b", "c/d:8b", "e/f")


def test_the_protocol_is_a_name_or_json(read):
    assert read(protocol="Showdown").protocol == SHOWDOWN
    assert read(protocol='{"written_reasoning": false}').protocol == Playbook(
        written_reasoning=False
    )


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("models", "a/b c/d"),
        ("protocol", "duel"),
        ("protocol", '{"vetoes": false}'),
        ("daily_dollars", "-1"),
        ("daily_dollars", "nan"),
        ("call_seconds", "0"),
    ],
)
def test_a_bad_value_is_refused_by_name(read, name, value):
    with pytest.raises(ValidationError, match=name):
        read(**{name: value})


def test_hiring_a_player_imports_nothing_slow():
    code = """
import asyncio, pathlib, sys
from players.codenames.player import CodenamesPlayer
from players.settings import PlayerSettings
from players.roster import Roster
roster = Roster(PlayerSettings(models=["openai/any"]), None, pathlib.Path())
CodenamesPlayer(roster.config("openai/any"))
asyncio.run(roster.aclose())
sys.exit("litellm" in sys.modules or "numpy" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
