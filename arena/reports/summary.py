"""The report for any game, with what was left out of it."""

from collections.abc import Callable, Sequence

from arena.reports.codenames import solo_report, teams_report
from arena.reports.layout import Report, Row, shown, table
from arena.reports.redblue import redblue_report
from arena.reports.taboo import taboo_report
from arena.results import GameResult, Kind, Side
from arena.wording import counted

_REPORTS: dict[Kind, Callable[[Sequence[GameResult]], Report]] = {
    "codenames": teams_report,
    "solo": solo_report,
    "taboo": taboo_report,
    "redblue": redblue_report,
}
_CLUE_FIGURES = ("won", "turns", "clue_numbers", "hits", "illegal_clues")
_FIGURES: dict[Kind, Sequence[str]] = {
    "codenames": ("colour", *_CLUE_FIGURES),
    "solo": ("score", *_CLUE_FIGURES),
    "taboo": ("score",),
    "redblue": ("score", "best", "longest_run"),
}
MOST_FAILURES_SHOWN = 20


def summarise(results: Sequence[GameResult]) -> Report:
    finished = [result for result in results if not result.failure]
    report = _REPORTS[results[0].kind](finished) if finished else Report("No result", {"teams": []})
    report.findings.insert(0, f"{counted(len(finished), 'game')} finished.")
    failures: list[Row] = [
        {"game": result.number, "teams": versus(result), "failure": result.failure}
        for result in results
        if result.failure
    ]
    report.data["failures"] = failures
    if failures:
        report.findings.append(f"Failed, and in no figure here: {counted(len(failures), 'game')}.")
        columns = {"Failure": shown("failure"), "Teams": shown("teams"), "Game": shown("game")}
        note = "failures.csv has the rest." if failures[MOST_FAILURES_SHOWN:] else ""
        report.parts.append(table("Failed games", failures[:MOST_FAILURES_SHOWN], columns, note))
    if moves := sum(side.stand_ins for result in finished for side in result.sides):
        report.findings.append(f"The built-in AI made {counted(moves, 'move')} for the models.")
    return report


def versus(result: GameResult) -> str:
    return " v ".join(side.team for side in result.sides)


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
