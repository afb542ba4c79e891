"""A report in the terminal. Everything is passed as `Text`, so that nothing is read as markup."""

import math
from collections.abc import Sequence

from rich import box, table
from rich.console import Console
from rich.text import Text

from arena.reports.layout import HistogramPlot, Report, ReportTable

BARS = "·▁▂▃▄▅▆▇█"
PIPED_WIDTH = 160
NAME_WIDTH = 32


def print_report(report: Report) -> None:
    console = Console(highlight=False)
    if not console.is_terminal:
        console.width = PIPED_WIDTH
    warnings = (Text(warning, "bold yellow") for warning in report.warnings)
    console.print(Text(report.title, "bold"), *warnings, *map(Text, report.findings), sep="\n")
    for part in report.parts:
        if isinstance(part, ReportTable | HistogramPlot):
            drawn = part if isinstance(part, ReportTable) else _as_table(part)
            console.print("", Text(drawn.title, "bold"), _grid(drawn), sep="\n")
            if drawn.note:
                console.print(Text(drawn.note, "dim"))


def _grid(part: ReportTable) -> table.Table:
    if not part.headings:
        return _descriptions(part)
    grid = table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    grid.add_column(Text(part.headings[0]), overflow="fold")
    for index, heading in enumerate(part.headings[1:], start=1):
        # Headings wrap before names do.
        widest = max(map(len, [*heading.split(), *(row[index] for row in part.rows)]))
        grid.add_column(Text(heading), justify="right", overflow="fold", max_width=widest)
    for row in part.rows:
        grid.add_row(*map(Text, row))
    return grid


def _descriptions(part: ReportTable) -> table.Table:
    grid = table.Table.grid(padding=(0, 2))
    grid.add_column(overflow="fold", max_width=NAME_WIDTH)
    grid.add_column(overflow="fold")
    for row in part.rows:
        grid.add_row(*map(Text, row))
    return grid


def _as_table(plot: HistogramPlot) -> ReportTable:
    last = max(map(len, plot.counts.values())) - 1
    rows = [(name, _bars(counts), str(max(counts))) for name, counts in plot.counts.items()]
    return ReportTable(plot.title, ("Pair", f"0 to {last} {plot.unit}", "Tallest"), rows)


def _bars(counts: Sequence[int]) -> str:
    tallest = max(*counts, 1)
    return "".join(BARS[math.ceil((len(BARS) - 1) * count / tallest)] for count in counts)
