"""The manual's references, checked against the code."""

import argparse
import re
from pathlib import Path

from discord import app_commands

from bot.settings import Settings
from cli.arguments import build_parser

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text("utf-8") for path in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}
MANUAL = "\n".join(PAGES.values())


def terminal_commands(parser, name="gamenight"):
    yield name, [flag for action in parser._actions for flag in action.option_strings]
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for word, subparser in action.choices.items():
                yield from terminal_commands(subparser, f"{name} {word}")


def test_every_terminal_command_and_flag_is_in_the_manual():
    for name, flags in terminal_commands(build_parser()):
        pages = "\n".join(page for page in PAGES.values() if name in page)
        assert pages, name
        assert set(flags) <= {*re.findall(r"-[\w-]+", pages), "-h", "--help"}, name


async def test_the_manual_has_every_slash_command_and_no_other(night):
    commands = {command.qualified_name: command for command in night.bot.tree.walk_commands()}
    leaves = [name for name, item in commands.items() if isinstance(item, app_commands.Command)]
    assert [name for name in leaves if f"/{name}" not in MANUAL] == []
    groups = "|".join(commands.keys() - leaves)
    assert set(re.findall(rf"`/((?:{groups}) [a-z-]+)", MANUAL)) <= commands.keys()


def test_the_manual_has_every_setting_and_no_other():
    settings = {name.upper() for name in Settings.model_fields}
    assert [name for name in settings if not re.search(rf"`(GAMENIGHT_)?{name}\b", MANUAL)] == []
    named = re.findall(r"GAMENIGHT_(\w+)", MANUAL + (ROOT / ".env.example").read_text("utf-8"))
    assert set(named) <= settings


def test_links_between_pages_lead_somewhere():
    for path, page in PAGES.items():
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", page):
            assert (path.parent / target).exists(), f"{path.name} links to {target}"
