"""The report for any game, with what was left out of it."""

from collections.abc import Callable, Sequence

from arena.reports.codenames import solo_report, teams_report
from arena.reports.duet import duet_report
from arena.reports.layout import Report, Row
from arena.reports.provenance import add_provenance
from arena.reports.ratings import rating_rows, rating_table
from arena.reports.redblue import redblue_report
from arena.reports.source import ReportSource
from arena.reports.taboo import taboo_report
from arena.reports.trouble import lead_with_trouble
from arena.results import GameResult, Kind, Side
from arena.wording import counted

_REPORTS: dict[Kind, Callable[[Sequence[GameResult]], Report]] = {
    "codenames": teams_report,
    "solo": solo_report,
    "duet": duet_report,
    "taboo": taboo_report,
    "redblue": redblue_report,
}
_CLUE_FIGURES = ("won", "turns", "clue_numbers", "hits", "illegal_clues")
_FIGURES: dict[Kind, Sequence[str]] = {
    "codenames": ("colour", *_CLUE_FIGURES),
    "solo": ("score", *_CLUE_FIGURES),
    "duet": ("score", "found", *_CLUE_FIGURES),
    "taboo": ("score",),
    "redblue": ("score", "best", "longest_run"),
}
_AFTER_MAIN_TABLE = 2


def summarise(source: ReportSource) -> Report:
    finished = [result for result in source.results if not result.failure]
    kind = source.results[0].kind
    report = _REPORTS[kind](finished) if finished else Report("No result", {"teams": []})
    report.findings = [
        f"{counted(len(finished), 'game')} finished.",
        *report.findings,
        *source.remarks,
    ]
    report.data["ratings"] = ratings = rating_rows(finished) if finished else []
    if ratings:
        report.parts.insert(_AFTER_MAIN_TABLE, rating_table(ratings, has_sides=kind == "codenames"))
    lead_with_trouble(report, source.results)
    if source.runs:
        add_provenance(report, source.runs)
    return report


def game_row(result: GameResult, side: Side) -> Row:
    """The row of figures for one team in one game."""
    return {
        "game": result.number,
        "board": result.board,
        "team": side.team,
        "models": " ".join(side.models),
        **{key: None if result.failure else getattr(side, key) for key in _FIGURES[result.kind]},
        **{key: getattr(side, key) for key in ("dollars", "tokens", "seconds", "stand_ins")},
        "ending": result.ending,
        "failure": result.failure,
    }
