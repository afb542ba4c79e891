"""A report before it is drawn: figures by name, and the tables and plots that show them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from arena.reports.figures import BEHIND, NOISE, Interval, average, total
from arena.results import GameResult, Side
from arena.wording import money

Row = dict[str, str | float | None]
"""Figures by name, for one team or one game. An unknown figure is None."""
Cell = Callable[[Row], str]
Entry = tuple[GameResult, Side]
UNKNOWN = "–"


@dataclass(frozen=True)
class ReportTable:
    """A table whose cells are already formatted as text."""

    title: str
    headings: Sequence[str]
    """With none, each row is a name and its description."""
    rows: Sequence[Sequence[str]]
    note: str = ""
    shares: Sequence[Sequence[float | None]] = ()
    """For a matrix: each cell's share of wins."""


class IntervalPlot(NamedTuple):
    """A plot of one figure with its interval, for each team."""

    title: str
    rows: Mapping[str, Interval]
    most: float
    style: str
    """The format of its figures."""


class HistogramPlot(NamedTuple):
    """A plot of how often each whole number came up, from 0, for each team."""

    title: str
    counts: Mapping[str, Sequence[int]]
    unit: str


@dataclass
class Report:
    """All that a report shows: its data, findings in words, tables and plots."""

    title: str
    data: dict[str, list[Row]] = field(default_factory=dict)
    """Each is a key of the JSON and a CSV file."""
    findings: list[str] = field(default_factory=list)
    parts: list[ReportTable | IntervalPlot | HistogramPlot] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """Findings that come before all others."""


def figure(row: Row, key: str) -> float | None:
    """The value of a column that holds numbers."""
    value = row[key]
    assert not isinstance(value, str)
    return value


def table(
    title: str, rows: Iterable[Row], columns: Mapping[str, Cell], note: str = ""
) -> ReportTable:
    cells = [[cell(row) for cell in columns.values()] for row in rows]
    return ReportTable(title, list(columns), cells, note)


def shown(key: str, style: str = "") -> Cell:
    return lambda row: UNKNOWN if row[key] is None else format(row[key], style)


def interval(key: str, style: str) -> Cell:
    def cell(row: Row) -> str:
        low, high = row[f"{key}_low"], row[f"{key}_high"]
        return UNKNOWN if low is None else f"{low:{style}}–{high:{style}}"

    return cell


def ranges(title: str, rows: Iterable[Row], key: str, most: float, style: str) -> IntervalPlot:
    keys = (key, f"{key}_low", f"{key}_high")
    found = {str(row["name"]): Interval(*(figure(row, each) for each in keys)) for row in rows}
    return IntervalPlot(title, found, most, style)


def by_team(results: Iterable[GameResult]) -> dict[str, list[Entry]]:
    teams = defaultdict(list)
    for result in results:
        for side in result.sides:
            teams[side.team].append((result, side))
    return dict(teams)


def versus(result: GameResult) -> str:
    return " v ".join(side.team for side in result.sides)


def expenses(entries: Sequence[Entry]) -> Row:
    sides = [side for _, side in entries]
    return {
        "dollars": total(side.dollars for side in sides),
        "dollars_per_game": average(side.dollars for side in sides),
        "tokens_per_game": average(side.tokens for side in sides),
        "seconds_per_game": average(side.seconds for side in sides),
        "stand_in_moves": sum(side.stand_ins for side in sides),
    }


def expense_table(teams: Sequence[Row]) -> Iterator[ReportTable]:
    """The table of cost and time. Published games tell neither, and get no table."""

    def dollars(key: str) -> Cell:
        return lambda row: UNKNOWN if (amount := figure(row, key)) is None else money(amount)

    columns = {
        "Team": shown("name"),
        "Cost": dollars("dollars"),
        "Cost a game": dollars("dollars_per_game"),
        "Tokens a game": shown("tokens_per_game", ",.0f"),
        "Seconds a game": shown("seconds_per_game", ".1f"),
    }
    if any(row["stand_in_moves"] for row in teams):
        columns["Moves by local"] = shown("stand_in_moves")
    if any(row["seconds_per_game"] is not None for row in teams):
        note = "Seconds are real time on the team's own moves, with other games running."
        yield table("Cost and time", teams, columns, note)


def verdict(teams: Sequence[Row]) -> Iterator[str]:
    """Say whether the leader's lead is more than noise.

    `teams` are best first, and each has a `standing`.
    """
    leader, *rest = teams
    close, behind = (
        ", ".join(f"“{row['name']}”" for row in rest if row["standing"] == standing)
        for standing in (NOISE, BEHIND)
    )
    if close and behind:
        yield f"“{leader['name']}” comes first, by more than noise over {behind}."
        yield f"The gap is within noise to {close}."
    elif close:
        yield "Every gap to the first team is within noise."
    elif behind:
        yield f"“{leader['name']}” leads every other team by more than noise."
