"""Opening the games to report on: a run's folder, or a file of published games."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from arena.files import naming_file, read_file
from arena.folder import read_folder
from arena.plan import MAX_TEAMS
from arena.plan_files.sheet import read_sheet
from arena.reports.published import RecordedGame, codenames_games, redblue_games
from arena.results import GameResult
from arena.wording import counted, spending
from games.core import Refused
from importer.documents import decode


class ReportSource(NamedTuple):
    """The games to report on, with remarks on what was left out or played again."""

    results: Sequence[GameResult]
    games: Callable[[], Iterable[RecordedGame]]
    remarks: Sequence[str]
    folder: Path
    """Where its report goes by default."""


@contextmanager
def open_source(path: Path) -> Iterator[ReportSource]:
    if not path.is_dir():
        with naming_file(str(path)):
            games, remarks = _published(path)
            results = [result for result, _ in games]
            if len({side.team for result in results for side in result.sides}) > MAX_TEAMS:
                raise Refused(f"A report has {MAX_TEAMS} teams at most.")
        yield ReportSource(results, lambda: games, remarks, Path(f"{path.stem}-report"))
        return
    with read_folder(path) as reader:
        remarks = []
        if replayed := reader.replayed():
            remarks.append(f"Played afresh after a failure: {counted(replayed, 'game')}.")
        if any(spent := reader.spent()):
            remarks.append(f"Spent in all, unfinished games included: {spending(*spent)}.")
        yield ReportSource(reader.results(), reader.transcripts, remarks, path / "report")


def _published(path: Path) -> tuple[list[RecordedGame], list[str]]:
    data = read_file(path)
    if path.suffix.lower() in (".jsonl", ".ndjson", ".json"):
        return list(redblue_games(decode(data))), []
    rows = read_sheet(data)
    games = list(codenames_games(rows))
    unplayed = len(rows) - len(games)
    return games, [f"Left out for having no winner: {counted(unplayed, 'row')}."] * bool(unplayed)
