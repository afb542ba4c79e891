"""`gamenight arena report`."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from bot.settings import Settings
from cli.arena.files import blaming, read_file
from cli.arena.folder import open_archive
from cli.arena.plans.plan import MAX_TEAMS
from cli.arena.plans.sheet import read_sheet
from cli.arena.reports.export import PAGE, export
from cli.arena.reports.published import Game, codenames_games, redblue_games
from cli.arena.reports.summary import summarise
from cli.arena.reports.terminal import print_report
from cli.arena.results import Result
from cli.arena.wording import counted, spending
from games.core import Refused
from importer.documents import decode


class Source(NamedTuple):
    results: Sequence[Result]
    games: Callable[[], Iterable[Game]]
    remarks: Sequence[str]
    folder: Path
    """Where its report goes by default."""


async def report(arguments: Namespace, settings: Settings) -> None:
    path = Path(arguments.source)
    with open_source(path) as source:
        if not source.results:
            raise Refused(f"{path} holds no game that has been played.")
        summary = summarise(source.results)
        summary.findings += source.remarks
        folder = Path(arguments.out) if arguments.out else source.folder
        export(summary, source.games, path, folder)
    if arguments.json:
        finished = sum(not result.failure for result in source.results)
        about = {"game": source.results[0].kind, "games": finished, "findings": summary.findings}
        print(json.dumps(about | summary.data, indent=2))
    else:
        print_report(summary)
        print(f"\nWrote {folder / PAGE}, and CSV files beside it.", file=sys.stderr)


@contextmanager
def open_source(path: Path) -> Iterator[Source]:
    if not path.is_dir():
        with blaming(str(path)):
            games, remarks = _published(path)
            results = [result for result, _ in games]
            if len({side.team for result in results for side in result.sides}) > MAX_TEAMS:
                raise Refused(f"A report has {MAX_TEAMS} teams at most.")
        yield Source(results, lambda: games, remarks, Path(f"{path.stem}-report"))
        return
    with open_archive(path) as archive:
        remarks = []
        if replayed := archive.replayed():
            remarks.append(f"Played afresh after a failure: {counted(replayed, 'game')}.")
        if any(spent := archive.spent()):
            remarks.append(f"Spent in all, unfinished games included: {spending(*spent)}.")
        yield Source(archive.results(), archive.transcripts, remarks, path / "report")


def _published(path: Path) -> tuple[list[Game], list[str]]:
    data = read_file(path)
    if path.suffix.lower() in (".jsonl", ".ndjson", ".json"):
        return list(redblue_games(decode(data))), []
    rows = read_sheet(data)
    games = list(codenames_games(rows))
    unplayed = len(rows) - len(games)
    return games, [f"Left out for having no winner: {counted(unplayed, 'row')}."] * bool(unplayed)
