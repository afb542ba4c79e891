"""What a report's games were played with: version, seed, rules, protocol and settings."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from arena.reports.layout import Report, ReportTable, Row
from arena.reports.runs import MergedRuns, Run
from arena.results import GameResult
from arena.wording import counted
from players.llm.calls import EFFORTS, Tuning

NOT_RECORDED = "not recorded"


def add_provenance(report: Report, merged: MergedRuns) -> None:
    runs = [_run_row(run) for run in merged.runs]
    teams = {row["name"]: row for run in merged.runs for row in _team_rows(run)}
    sent = _sent_rows(merged.results)
    report.data |= {"runs": runs, "team_settings": list(teams.values()), "sent": sent}
    report.warnings += dict.fromkeys(_unheeded(merged.runs, sent))
    report.warnings += [
        f"“{run.names[name]}” changed between the runs in {run.path}, whose games are mixed here."
        for run in merged.runs
        for name in run.changed
        if name in run.names
    ]
    facts = [
        (key.capitalize(), str(NOT_RECORDED if value is None else value))
        for row in runs
        for key, value in row.items()
    ]
    note = ""
    if any(run.setup is None for run in merged.runs):
        note = (
            "Version 0.1.0 kept no settings, so its teams are merged with no others. Run the "
            "folder's plan once more to record them: no finished game is played again."
        )
    report.parts.append(ReportTable("Played with", (), facts, note))
    if teams:
        report.parts.append(ReportTable("Teams as planned", (), _described(list(teams.values()))))
    if sent:
        rows = [(str(row["name"]), _calls_in_words(row)) for row in sent]
        note = "In the provider's own words, for the calls that it answered."
        report.parts.append(ReportTable("Settings really sent", (), rows, note))


def _calls_in_words(row: Row) -> str:
    return f"{row['model']}, {counted(int(row['calls'] or 0), 'call')}: {row['settings']}"


def _unheeded(runs: Sequence[Run], sent: Sequence[Row]) -> Iterator[str]:
    """Settings that a model does not take are left out, which would spoil a comparison unseen."""
    requests, efforts = defaultdict(set), defaultdict(set)
    for row in sent:
        requests[row["name"], row["model"]].add(str(row["settings"]))
        efforts[row["name"], row["model"]].add(str(row["effort"] or "none"))
    first_sent: dict[tuple[str, frozenset[str]], tuple[str, Tuning]] = {}
    for name, model, planned in _planned_tunings(runs):
        if not (made := frozenset(requests[name, model])):
            continue
        other, others_plan = first_sent.setdefault((model, made), (name, planned))
        if planned.temperature is not None and not all("temperature" in it for it in made):
            yield f"“{name}” names a temperature, but {model} was called without it."
        if unplanned := efforts[name, model] - {planned.reasoning_effort}:
            used = " and ".join(effort for effort in EFFORTS if effort in unplanned)
            how = "without it" if used == "none" else f"at {used}"
            yield f"“{name}” has effort {planned.reasoning_effort}, but {model} was called {how}."
        elif others_plan._replace(temperature=None) != planned._replace(temperature=None):
            yield f"“{other}” and “{name}” name different settings, but {model} was sent the same."


def _planned_tunings(runs: Sequence[Run]) -> Iterator[tuple[str, str, Tuning]]:
    for run in runs:
        for name, shown_as in run.names.items():
            for model, settings in team.settings.items() if (team := run.team(name)) else ():
                yield shown_as, model, Tuning._make(map(settings.get, Tuning._fields))


def _run_row(run: Run) -> Row:
    return {
        "folder": str(run.path),
        "version": ", ".join(run.versions or [run.setup.version] if run.setup else run.versions),
        "seed": str(run.setup.seed) if run.setup else None,
        "rules": _listed(run.setup.rules) if run.setup else None,
    }


def _team_rows(run: Run) -> list[Row]:
    return [
        {
            "name": shown_as,
            "players": "; ".join(
                f"{model}: {listed}" if (listed := _listed(settings)) else model
                for model, settings in team.settings.items()
            ),
            "protocol": _listed(team.protocol),
        }
        for name, shown_as in run.names.items()
        if (team := run.team(name))
    ]


def _described(teams: Sequence[Row]) -> list[tuple[str, str]]:
    rows = [(str(row["name"]), str(row["players"])) for row in teams]
    protocols = {str(row["protocol"]) for row in teams}
    if len(protocols) > 1:
        return rows + [(f"Protocol of {row['name']}", str(row["protocol"])) for row in teams]
    return rows + [("Protocol", protocol) for protocol in protocols if protocol]


def _sent_rows(results: Sequence[GameResult]) -> list[Row]:
    counts: Counter[tuple[str, str, str, str]] = Counter()
    for side in (side for result in results for side in result.sides):
        for model, settings, calls, effort in side.sent:
            counts[side.team, model, settings, effort or ""] += calls
    return [
        {
            "name": team,
            "model": model,
            "calls": calls,
            "effort": effort or None,
            "settings": _listed(json.loads(settings)),
        }
        for (team, model, settings, effort), calls in sorted(counts.items())
    ]


def _listed(settings: Mapping[str, object]) -> str:
    return ", ".join(
        f"{key} = {json.dumps(value, ensure_ascii=False)}"
        for key, value in settings.items()
        if value is not None
    )
