"""The games of one run's folder, or of several as one."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from arena.folder import FolderReader
from arena.plan import with_settings
from arena.results import Exchange, GameResult, GameTranscript, Settings, Side, TeamSetup
from arena.wording import counted
from games.core import Refused

FIRST_VERSION = "0.1.0"
"""It recorded no setup, and did not number its runs."""


class Run:
    """One folder's games, and what they were played with."""

    def __init__(self, path: Path, reader: FolderReader) -> None:
        self.path = path
        self.reader = reader
        self.results = reader.results()
        setups = reader.setups()
        self.setup = setups[max(setups)] if setups else None
        played_by = sorted({result.run for result in self.results.values()})
        versions = (setups[run].version if run else FIRST_VERSION for run in played_by)
        self.versions = list(dict.fromkeys(versions))
        earlier = (team for run in played_by if run for team in setups[run].teams.items())
        self.changed = sorted(
            {name for name, team in earlier if self.team(name) not in (team, None)}
        )
        """The teams that have played as something else, such as a program before an edit."""
        self.names: dict[str, str] = {}
        """The report's name for each of its teams."""
        self.labels: dict[tuple[str, str], str] = {}
        """The report's name for each team's models, where it is not the model's own."""

    def team(self, name: str) -> TeamSetup | None:
        return self.setup.teams.get(name) if self.setup else None

    def identity(self, name: str) -> str:
        """Equal for teams that are the same. One with no recorded setup is like no other."""
        team = self.team(name)
        return f"{name} {team.model_dump_json() if team else self.path}"


class MergedRuns:
    """Runs' games under one numbering, each once, and with unlike namesakes told apart."""

    def __init__(self, runs: Sequence[Run]) -> None:
        _require_same_game(runs)
        self.runs = runs
        self.remarks: list[str] = []
        if runs[1:] and (repeats := _drop_repeats(runs)):
            self.remarks.append(
                f"In several folders, and counted once: {counted(repeats, 'game')}."
            )
        _name_teams(runs)
        _label_models(runs)
        self.results: list[GameResult] = []
        self._origins: dict[int, tuple[Run, str]] = {}
        for run in runs:
            offset = self.results[-1].number if self.results else 0
            for key, result in run.results.items():
                self.results.append(_renamed(run, result, offset))
                self._origins[offset + result.number] = run, key
            if runs[1:] and run.results:
                last = self.results[-1].number
                self.remarks.append(f"Games {offset + 1:,} to {last:,} are from {run.path}.")

    def transcript(self, result: GameResult) -> GameTranscript:
        run, key = self._origins[result.number]
        return run.reader.transcript(key)

    def exchanges(self, result: GameResult) -> Iterator[tuple[bool, Exchange]]:
        """A game's calls, each with whether it is from the attempt that the result is of."""
        run, key = self._origins[result.number]
        for number, exchange in run.reader.exchanges(key):
            team = run.names.get(exchange.team, exchange.team)
            yield number == result.run, exchange._replace(team=team)


def _require_same_game(runs: Sequence[Run]) -> None:
    kinds = {result.kind: run.path for run in runs for result in run.results.values()}
    if len(kinds) > 1:
        listed = ", ".join(f"{path} has {kind}" for kind, path in kinds.items())
        raise Refused(f"Different games cannot be merged: {listed}.")
    known = [(run.path, run.setup.rules) for run in runs if run.setup]
    for path, rules in known[1:]:
        first, expected = known[0]
        for rule in sorted(rules.keys() & expected.keys()):
            if rules[rule] != expected[rule]:
                raise Refused(
                    f"Runs with different rules cannot be merged: {rule} is {expected[rule]} "
                    f"in {first} and {rules[rule]} in {path}."
                )


def _drop_repeats(runs: Sequence[Run]) -> int:
    """Drop games that the same teams played move for move on the same board, and count them.

    A copied folder has such games, and so do two runs of `local` from one seed. A model that
    plays the board again and differently has played another game.
    """
    seen: set[tuple[object, ...]] = set()
    repeats = 0
    # Of two copies, the one that knows its setup is kept.
    for run in sorted(runs, key=lambda run: run.setup is None):
        identities = {name: run.identity(name) for name in _teams_of(run)}
        for key, result in list(run.results.items()):
            moves = hashlib.sha256(run.reader.transcript(key).model_dump_json().encode()).digest()
            teams = (identities[side.team] for side in result.sides)
            marks = {(moves, key), (moves, result.board, *teams)}
            if marks & seen:
                del run.results[key]
                repeats += 1
            seen |= marks
    return repeats


def _teams_of(run: Run) -> list[str]:
    return list(dict.fromkeys(side.team for game in run.results.values() for side in game.sides))


def _name_teams(runs: Sequence[Run]) -> None:
    """Namesakes that differ are called after the first folder that each is in."""
    first_seen: defaultdict[str, dict[str, Path]] = defaultdict(dict)
    for run in runs:
        for name in _teams_of(run):
            first_seen[name].setdefault(run.identity(name), run.path)
    for run in runs:
        for name in _teams_of(run):
            folders = first_seen[name]
            run.names[name] = (
                f"{name} [{folders[run.identity(name)]}]" if len(folders) > 1 else name
            )


def _label_models(runs: Sequence[Run]) -> None:
    """A model that plays at several settings is called after those in which it differs."""
    uses: defaultdict[str, list[tuple[Run, str, Settings]]] = defaultdict(list)
    for run in runs:
        for name in run.names:
            for model, settings in team.settings.items() if (team := run.team(name)) else ():
                uses[model].append((run, name, settings))
    for model, found in uses.items():
        differing = _differing([settings for _, _, settings in found])
        for run, name, settings in found if differing else ():
            run.labels[name, model] = with_settings(model, {k: settings.get(k) for k in differing})


def _differing(settings: Sequence[Mapping[str, object]]) -> list[str]:
    return [key for key in settings[0] if len({each.get(key) for each in settings}) > 1]


def _renamed(run: Run, result: GameResult, offset: int) -> GameResult:
    def renamed(side: Side) -> Side:
        labels = {model: run.labels.get((side.team, model), model) for model in side.models}
        changes = {
            "team": run.names[side.team],
            "models": tuple(labels[model] for model in side.models),
            "cards": tuple(card._replace(cluer=labels[card.cluer]) for card in side.cards),
        }
        return side.model_copy(update=changes)

    if not (offset or run.labels or any(run.names[s.team] != s.team for s in result.sides)):
        return result
    sides = tuple(map(renamed, result.sides))
    return result.model_copy(update={"number": offset + result.number, "sides": sides})
