"""Opening the games to report on: runs' folders, or a file of published games."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from arena.files import naming_file, read_file, to_text
from arena.folder import read_folder
from arena.plan import MAX_TEAMS
from arena.plan_files.sheet import read_sheet
from arena.reports.published import RecordedGame, codenames_games, redblue_games
from arena.reports.runs import MergedRuns, Run
from arena.results import Exchange, GameResult, GameTranscript
from arena.wording import counted, spending
from games.core import Refused

MERGED_FOLDER = "merged-report"


class ReportSource(NamedTuple):
    """The games to report on, with remarks on what was left out or played again."""

    paths: Sequence[Path]
    results: Sequence[GameResult]
    transcript: Callable[[GameResult], GameTranscript]
    remarks: Sequence[str]
    folder: Path
    """Where its report goes by default."""
    runs: MergedRuns | None = None

    def exchanges(self, result: GameResult) -> Iterable[tuple[bool, Exchange]]:
        return self.runs.exchanges(result) if self.runs else ()


@contextmanager
def open_source(*paths: Path) -> Iterator[ReportSource]:
    if len(paths) == 1 and not paths[0].is_dir():
        yield _published_source(paths[0])
        return
    if file := next((path for path in paths if path.is_file()), None):
        raise Refused(f"{file} is a file. Only runs' folders can be merged.")
    distinct = list({path.resolve(): path for path in paths}.values())
    with ExitStack() as stack:
        runs = [Run(path, stack.enter_context(read_folder(path))) for path in distinct]
        remarks = [
            f"{run.path}: {remark}" if runs[1:] else remark
            for run in runs
            for remark in _remarks(run)
        ]
        merged = MergedRuns(runs)
        _require_few_teams(merged.results)
        folder = Path(MERGED_FOLDER) if runs[1:] else distinct[0] / "report"
        remarks += merged.remarks
        yield ReportSource(distinct, merged.results, merged.transcript, remarks, folder, merged)


def _remarks(run: Run) -> Iterator[str]:
    if run.setup and (unplayed := run.setup.planned - len(run.results)) > 0:
        yield f"Not played yet: {counted(unplayed, 'game')}."
    if replayed := run.reader.replayed():
        yield f"Played afresh after a failure: {counted(replayed, 'game')}."
    if any(spent := run.reader.spent()):
        yield f"Spent in all, unfinished games included: {spending(*spent)}."


def _require_few_teams(results: Sequence[GameResult]) -> None:
    if len({side.team for result in results for side in result.sides}) > MAX_TEAMS:
        raise Refused(f"A report has {MAX_TEAMS} teams at most.")


def _published_source(path: Path) -> ReportSource:
    with naming_file(str(path)):
        games, remarks = _published(path)
        results = [result for result, _ in games]
        _require_few_teams(results)
    transcripts = {result.number: transcript for result, transcript in games}
    folder = Path(f"{path.stem}-report")
    return ReportSource([path], results, lambda game: transcripts[game.number], remarks, folder)


def _published(path: Path) -> tuple[list[RecordedGame], list[str]]:
    data = read_file(path)
    if path.suffix.lower() in (".jsonl", ".ndjson", ".json"):
        return list(redblue_games(to_text(data))), []
    rows = read_sheet(data)
    games = list(codenames_games(rows))
    unplayed = len(rows) - len(games)
    return games, [f"Left out for having no winner: {counted(unplayed, 'row')}."] * bool(unplayed)
