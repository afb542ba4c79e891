"""Failures and forfeits, which a report leads with, since they colour every other figure."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from arena.reports.layout import Report, ReportTable, Row, versus
from arena.results import FORFEIT, GameResult, Side
from arena.wording import counted

MOST_CAUSES_SHOWN = 10
MOST_GAMES_NAMED = 3


def lead_with_trouble(report: Report, results: Sequence[GameResult]) -> None:
    failures: list[Row] = [
        {"game": result.number, "teams": versus(result), "failure": result.failure}
        for result in results
        if result.failure
    ]
    forfeits: list[Row] = [
        {"game": result.number, "team": side.team, "cause": side.forfeit or "see its transcript"}
        for result in results
        for side in _forfeiting(result)
    ]
    report.data |= {"failures": failures, "forfeits": forfeits}
    warnings, tables = [], []
    if failures:
        warnings.append(f"Failed, and in no figure here: {counted(len(failures), 'game')}.")
        causes = [(str(row["failure"]), row) for row in failures]
        tables.append(_by_cause("Failed games", causes, "failures.csv"))
    if forfeits:
        teams = _tally(Counter(str(row["team"]) for row in forfeits))
        warnings.append(
            f"Forfeited, and counted as lost: {counted(len(forfeits), 'game')}, {teams}."
        )
        causes = [(f"{row['team']}: {row['cause']}", row) for row in forfeits]
        tables.append(_by_cause("Forfeits", causes, "forfeits.csv"))
    report.warnings += [*warnings, *_lost_moves(results)]
    report.parts[:0] = tables


def _forfeiting(result: GameResult) -> list[Side]:
    return [side for side in result.sides if not side.won] if result.ending == FORFEIT else []


def _lost_moves(results: Sequence[GameResult]) -> Iterator[str]:
    failed: Counter[str] = Counter()
    stand_ins = 0
    for side in (side for result in results if not result.failure for side in result.sides):
        failed[side.team] += side.failed_moves
        stand_ins += side.stand_ins
    if failed.total():
        yield f"Lost to unusable answers: {counted(failed.total(), 'move')}, {_tally(+failed)}."
    if stand_ins:
        yield f"The built-in AI made {counted(stand_ins, 'move')} for the models."


def _tally(counts: Counter[str]) -> str:
    if len(counts) == 1:
        return f"by “{min(counts)}”"
    return ", ".join(f"{count:,} by “{team}”" for team, count in counts.most_common())


def _by_cause(title: str, causes: Sequence[tuple[str, Row]], file: str) -> ReportTable:
    games = defaultdict(list)
    for cause, row in causes:
        games[cause].append(str(row["game"]))
    commonest = sorted(games.items(), key=lambda item: -len(item[1]))
    rows = [
        (cause, f"{len(numbers):,}", ", ".join(numbers[:MOST_GAMES_NAMED]))
        for cause, numbers in commonest[:MOST_CAUSES_SHOWN]
    ]
    note = f"{file} has the rest." if commonest[MOST_CAUSES_SHOWN:] else ""
    return ReportTable(title, ("Cause", "Games", "Such as"), rows, note)
