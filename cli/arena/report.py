"""`gamenight arena report`."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from arena.reports.export import PAGE, export
from arena.reports.source import open_source
from arena.reports.summary import summarise
from bot.settings import Settings
from cli.arena.report_screen import print_report
from games.core import Refused


async def report(arguments: Namespace, settings: Settings) -> None:
    with open_source(*map(Path, arguments.sources)) as source:
        if not source.results:
            raise Refused(f"{arguments.sources[0]} holds no game that has been played.")
        summary = summarise(source)
        folder = Path(arguments.out) if arguments.out else source.folder
        export(summary, source, folder, arguments.game)
    if arguments.json:
        finished = sum(not result.failure for result in source.results)
        findings = summary.warnings + summary.findings
        about = {"game": source.results[0].kind, "games": finished, "findings": findings}
        print(json.dumps(about | summary.data, indent=2))
    else:
        print_report(summary)
        print(f"\nWrote {folder / PAGE}, and CSV files beside it.", file=sys.stderr)
