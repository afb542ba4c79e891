"""A report as files: CSV, and HTML pages that need no script or network."""

import csv
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import chain, islice
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from arena.reports.layout import HistogramPlot, IntervalPlot, Report, Row, versus
from arena.reports.source import ReportSource
from arena.reports.summary import game_row
from arena.results import FORFEIT, GameResult
from games.core import Refused
from storage.cells import as_text

PAGE = "index.html"
MOST_TRANSCRIPTS = 500
"""The most that the page shows. transcripts.csv has them all."""
MOST_TROUBLED = 100
_CALLS_PAGE = "calls/game-{}.html"


def export(
    report: Report, source: ReportSource, folder: Path, wanted: Collection[int] = ()
) -> None:
    """Write the files. Transcripts and calls are read game by game, to hold little in memory."""
    shown = _games_to_show(source.results, set(wanted))
    folder.mkdir(parents=True, exist_ok=True)
    sheets: dict[str, Iterable[Row]] = {
        **report.data,
        "games": (game_row(result, side) for result in source.results for side in result.sides),
        "transcripts": (
            {"game": result.number, **line._asdict()}
            for result in source.results
            for line in source.transcript(result).lines
        ),
    }
    paths = {folder / f"{title}.csv": rows for title, rows in sheets.items()}
    first = source.paths[0]
    if any(path.exists() and path.samefile(first) for path in (*paths, folder / PAGE)):
        raise Refused(f"The report would replace {first}. Choose another --out.")
    for path, rows in paths.items():
        _write_csv(path, rows)
    for stale in folder.glob(_CALLS_PAGE.format("[0-9]*")):
        stale.unlink()
    games = [
        (result, transcript, _write_calls(source, result, folder))
        for result in shown
        if (transcript := source.transcript(result)).lines
    ]
    name = ", ".join(path.name for path in source.paths)
    played = len(source.results)
    _write_page("report", folder / PAGE, report=report, name=name, games=games, played=played)


def _games_to_show(results: Sequence[GameResult], wanted: set[int]) -> list[GameResult]:
    """The games asked for, or else the first, with room kept for failures and forfeits."""
    if missing := wanted.difference(result.number for result in results):
        raise Refused(f"--game {min(missing)}: there is no such game.")
    if not wanted:
        troubled = (game.number for game in results if game.failure or game.ending == FORFEIT)
        wanted = set(islice(troubled, MOST_TROUBLED))
        others = (result.number for result in results if result.number not in wanted)
        wanted = wanted.union(islice(others, MOST_TRANSCRIPTS - len(wanted)))
    return [result for result in results if result.number in wanted]


def _write_calls(source: ReportSource, result: GameResult, folder: Path) -> str:
    """Write a game's page of prompts and replies, if it has any, and return its address."""
    if not (exchanges := list(source.exchanges(result))):
        return ""
    address = _CALLS_PAGE.format(result.number)
    (folder / address).parent.mkdir(exist_ok=True)
    _write_page("calls", folder / address, result=result, exchanges=exchanges, index=PAGE)
    return address


def _write_page(template: str, path: Path, **values: object) -> None:
    page = _environment().get_template(f"{template}.html.jinja").stream(**values)
    page.dump(str(path), encoding="utf-8", errors="replace")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__, "pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(versus=versus, outcome=_outcome)
    environment.tests.update(
        ranges=lambda part: isinstance(part, IntervalPlot),
        histograms=lambda part: isinstance(part, HistogramPlot),
    )
    return environment


def _write_csv(path: Path, rows: Iterable[Row]) -> None:
    """Write the file even if there are no rows, so that an earlier report's is replaced."""
    rest = iter(rows)
    first = next(rest, None)
    if first is None and not path.exists():
        return
    # The byte order mark tells Excel that it is UTF-8.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        if first is not None:
            writer.writerow(first)
            writer.writerows(map(_cell, row.values()) for row in chain([first], rest))


def _cell(value: object) -> object:
    if isinstance(value, str):
        return as_text(value)
    return round(value, 6) if isinstance(value, float) else value


def _outcome(result: GameResult) -> str:
    side = result.sides[0]
    forfeit = " (forfeit)" if result.ending == FORFEIT else ""
    if result.failure:
        return "failed"
    match result.kind:
        case "codenames":
            return f"{next(s.colour for s in result.sides if s.won)} wins by {result.ending}"
        case "solo":
            return f"{side.score} turns" if side.won else f"lost by {result.ending}"
        case "duet":
            return (
                f"won with {side.score} points"
                if side.won
                else f"lost with {side.found} agents found{forfeit}"
            )
        case "taboo":
            return f"{side.score} of {len(side.cards)} solved"
        case "redblue":
            return f"{side.score} of {side.best}{forfeit}"
