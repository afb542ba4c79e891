"""A report as files: CSV, and one HTML page that needs nothing else."""

import csv
from collections.abc import Callable, Iterable
from importlib.resources import files
from itertools import chain, islice
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from arena.reports.layout import HistogramPlot, IntervalPlot, Report, Row
from arena.reports.published import RecordedGame
from arena.reports.summary import game_row, versus
from arena.results import FORFEIT, GameResult
from games.core import Refused
from storage.cells import as_text

PAGE = "index.html"
MOST_TRANSCRIPTS = 500
"""The most that the page shows. transcripts.csv has them all."""


def export(
    report: Report, games: Callable[[], Iterable[RecordedGame]], source: Path, folder: Path
) -> None:
    """Write the files. `games` is read afresh for each, so that little is held in memory."""
    folder.mkdir(parents=True, exist_ok=True)
    sheets: dict[str, Iterable[Row]] = {
        **report.data,
        "games": (game_row(result, side) for result, _ in games() for side in result.sides),
        "transcripts": (
            {"game": result.number, **line._asdict()}
            for result, transcript in games()
            for line in transcript.lines
        ),
    }
    paths = {folder / f"{title}.csv": rows for title, rows in sheets.items()}
    if any(path.exists() and path.samefile(source) for path in (*paths, folder / PAGE)):
        raise Refused(f"The report would replace {source}. Choose another --out.")
    for path, rows in paths.items():
        _write_csv(path, rows)
    told = list(islice((game for game in games() if game[1].lines), MOST_TRANSCRIPTS + 1))
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(versus=versus, outcome=_outcome)
    environment.tests.update(
        ranges=lambda part: isinstance(part, IntervalPlot),
        histograms=lambda part: isinstance(part, HistogramPlot),
    )
    template = files(__package__).joinpath("page.html.jinja").read_text(encoding="utf-8")
    page = environment.from_string(template).stream(
        report=report, name=source.name, games=told[:MOST_TRANSCRIPTS], more=told[MOST_TRANSCRIPTS:]
    )
    page.dump(str(folder / PAGE), encoding="utf-8", errors="replace")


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
        case "taboo":
            return f"{side.score} of {len(side.cards)} solved"
        case "redblue":
            return f"{side.score} of {side.best}{forfeit}"
