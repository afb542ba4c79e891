import json
import re

import pytest

from arena.folder import read_folder
from bot.settings import Settings
from cli.arena.report import report
from cli.arena.run import run
from cli.arguments import build_parser
from simulators.loopback_provider import loopback
from simulators.scripted_models import ScriptedCodenames


class Arena:
    """The commands, in this process and in a scratch folder."""

    def __init__(self, folder, capsys):
        self.folder = folder
        self._capsys = capsys
        self._settings = Settings(_env_file=None, data_dir=folder / "data", attempts=1)

    async def run(self, plan, *options, out="out"):
        """`plan` is a name, or TOML. Returns the exit code."""
        if "=" in plan:
            (self.folder / "plan.toml").write_text(plan, encoding="utf-8")
            plan = "plan.toml"
        return await self._call(run, "run", plan, "--out", out, *options)

    async def report(self, source="out", *options):
        await self._call(report, "report", source, *options)

    async def figures(self, source="out", *others):
        await self.report(source, *others, "--json")
        return json.loads(self.printed)

    def games(self, out="out"):
        with read_folder(self.folder / out) as reader:
            return [(result, reader.transcript(key)) for key, result in reader.results().items()]

    def exchanges(self, out="out"):
        with read_folder(self.folder / out) as reader:
            return [call for key in reader.results() for _, call in reader.exchanges(key)]

    def spent(self):
        with read_folder(self.folder / "out") as reader:
            return reader.spent()

    async def _call(self, command, *words):
        arguments = build_parser().parse_args(["arena", *map(str, words)])
        try:
            return await command(arguments, self._settings)
        finally:
            self.printed = self._capsys.readouterr().out


class AnyGame:
    """A scripted model for all three games. In Taboo it never finds the word."""

    def __init__(self):
        self._codenames = ScriptedCodenames()

    def __call__(self, request):
        if "Red/Blue" in request.system:
            number = int(re.search(r"Choose for round (\d+)", request.user)[1])
            return {"reason": f"round {number} <b>", "colour": ("red", "blue")[number % 2]}
        if "Taboo" in request.system:
            return {"clues": [f"zzq {len(request.user)}"], "guesses": ["qqz"]}
        return self._codenames(request)


@pytest.fixture
def arena(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # With no folder for it, the built-in AI downloads nothing.
    monkeypatch.setattr(Settings, "models_dir", None)
    return Arena(tmp_path, capsys)


@pytest.fixture
async def provider():
    async with loopback(AnyGame()) as provider:
        yield provider
