import subprocess
import sys

import pytest

from cli.arguments import build_parser
from cli.commands import find_command


@pytest.mark.parametrize(
    ("typed", "function"),
    [
        ("", "cli.serve.welcome"),
        ("run", "cli.serve.serve"),
        ("doctor", "cli.serve.check"),
        *((f"play {game}", f"cli.play.{game}.play") for game in ("codenames", "taboo", "redblue")),
        ("arena run plan", "cli.arena.run.run"),
        ("arena report folder", "cli.arena.report.report"),
        ("arena plans", "cli.arena.plans.show"),
        ("ask", "cli.ask.ask"),
        ("pack check file --game taboo", "cli.pack.check"),
        ("health", "cli.upkeep.health"),
        ("backup", "cli.upkeep.backup"),
        ("restore file", "cli.upkeep.restore"),
    ],
)
def test_each_command_finds_its_function(typed, function):
    arguments = build_parser().parse_args(typed.split())
    command = find_command(arguments.command, arguments.subcommand)
    assert f"{command.__module__}.{command.__name__}" == function


def test_reading_the_arguments_loads_no_library():
    script = "import sys, cli.main; assert not {'asyncio', 'pydantic'} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", script], check=True)
