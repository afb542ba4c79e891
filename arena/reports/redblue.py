"""Red/Blue's report."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import median

from arena.reports.figures import Observation, average, mean, standings
from arena.reports.layout import (
    Entry,
    HistogramPlot,
    Report,
    Row,
    by_team,
    expense_table,
    expenses,
    interval,
    ranges,
    shown,
    table,
    verdict,
)
from arena.results import FORFEIT, GameResult


def redblue_report(results: Sequence[GameResult]) -> Report:
    entries = by_team(results)
    order = standings(
        {
            name: [Observation(result.board, side.score / side.best) for result, side in own]
            for name, own in entries.items()
        }
    )
    teams = [_team(name, entries[name], standing) for name, standing in order.items()]
    best = max(result.sides[0].best for result in results)
    scores = {name: _counts([side.score for _, side in entries[name]], best) for name in order}
    runs = {name: _counts(_broken_runs(entries[name]), best) for name in order}
    data = {
        "teams": teams,
        "scores": _listed(scores, "score", "games"),
        "broken_runs": _listed(runs, "length", "runs"),
    }
    points = {
        "Pair": shown("name"),
        "Games": shown("games"),
        "Median": shown("median", "g"),
        "Points": lambda row: f"{row['points']:,}/{row['possible']:,}",
        "Share": shown("share", ".1%"),
        "95% interval": interval("share", ".0%"),
        "Perfect": shown("perfect_games"),
        "Standing": shown("standing"),
    }
    if any(row["forfeits"] for row in teams):
        points["Forfeits"] = shown("forfeits")
    spells = {
        "Pair": shown("name"),
        "Broken runs": shown("broken_runs"),
        "Median length": shown("median_broken_run", "g"),
        "Mean length": shown("mean_broken_run", ".2f"),
        "Mean longest run": shown("mean_longest_run", ".1f"),
    }
    note = "A run is scoring rounds in a row. One that lasts to the end is not broken."
    report = Report("Red/Blue", data, list(verdict(teams)))
    report.parts += [
        ranges("Share of the points, with its 95% interval", teams, "share", 1, ".0%"),
        table("Points", teams, points),
        HistogramPlot("Games by score", scores, "points"),
        table("Runs", teams, spells, note),
        HistogramPlot("Runs by their length when coordination broke", runs, "rounds"),
        *expense_table(teams),
    ]
    return report


def _team(name: str, entries: Sequence[Entry], standing: str) -> Row:
    sides, broken = [side for _, side in entries], _broken_runs(entries)
    return {
        "name": name,
        "games": len(sides),
        "median": median(side.score for side in sides),
        "points": sum(side.score for side in sides),
        "possible": sum(side.best for side in sides),
        **mean([side.score / side.best for side in sides], most=1).named("share"),
        "perfect_games": sum(side.score == side.best for side in sides),
        "forfeits": sum(result.ending == FORFEIT for result, _ in entries),
        "standing": standing,
        "broken_runs": len(broken),
        "median_broken_run": median(broken) if broken else None,
        "mean_broken_run": average(broken),
        "mean_longest_run": average(side.longest_run for side in sides),
        **expenses(entries),
    }


def _broken_runs(entries: Sequence[Entry]) -> list[int]:
    return [run for _, side in entries for run in side.broken_runs]


def _counts(values: Sequence[int], most: int) -> list[int]:
    counts = Counter(values)
    return [counts[value] for value in range(most + 1)]


def _listed(histograms: Mapping[str, Sequence[int]], value: str, count: str) -> list[Row]:
    return [
        {"name": name, value: index, count: times}
        for name, counts in histograms.items()
        for index, times in enumerate(counts)
    ]
