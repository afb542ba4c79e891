"""The Taboo buzzer's and judge's accuracy and speed.

Run: python -m benchmarks.taboo_referee tests/games/taboo/fixtures/*.txt
"""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean, quantiles
from typing import NamedTuple

from games.taboo.buzzer import buzz
from games.taboo.chatter import is_skip
from games.taboo.judge import is_close, judge
from games.wordforms import preload


class Case(NamedTuple):
    """Something said about a card, and the ruling that it should get."""

    language: str
    label: str
    target: str
    taboo: list[str]
    said: str

    def ruling(self) -> str:
        if self.label in ("buzz", "clean"):
            return "buzz" if buzz(self.said, self.target, self.taboo, self.language) else "clean"
        if self.label in ("skip", "clue"):
            return "skip" if is_skip(self.said, self.language) else "clue"
        if judge(self.said, self.target, self.language).correct:
            return "right"
        if self.label in ("close", "far"):
            return "close" if is_close(self.said, self.target, self.language) else "far"
        return "wrong"


def labelled_cases(path: Path) -> Iterator[Case]:
    for line in path.read_text("utf-8").splitlines():
        if not line.startswith("#"):
            language, label, card, sayings = line.split(" | ")
            target, _, taboo = card.lower().partition(": ")
            for said in sayings.split("; "):
                yield Case(language, label, target, taboo.split(", ") if taboo else [], said)


def measure(path: Path) -> None:
    """Each case is timed once, so no cache has seen it."""
    cases, wrong, times = list(labelled_cases(path)), 0, []
    for language in {case.language for case in cases}:
        preload(language)
    for case in cases:
        start = time.process_time()
        ruling = case.ruling()
        times.append((time.process_time() - start) * 1e3)
        if ruling != case.label:
            wrong += 1
            print(f"  {case.target.upper()}: {case.said!r} is {ruling}, labelled {case.label}")
    print(
        f"{path.name}: {len(cases) - wrong} of {len(cases)} as labelled; "
        f"{fmean(times):.2f} ms on average, {quantiles(times, n=20)[-1]:.2f} ms at p95"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path, nargs="+")
    for path in parser.parse_args().tables:
        measure(path)


if __name__ == "__main__":
    main()
