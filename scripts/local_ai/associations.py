"""The model-written association lists in scripts/associations."""

from collections import Counter
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "associations"


@cache
def written(language: str) -> dict[str, list[str]]:
    """Each cue's associations, strongest first."""
    lists: dict[str, list[str]] = {}
    for path in sorted(FOLDER.glob(f"{language}*.txt")):
        for line in path.read_text(encoding="utf-8").lower().splitlines():
            cue, _, rest = line.partition(":")
            words = [word.strip() for word in rest.split(",") if word.strip()]
            if words:
                lists[cue.strip()] = list(dict.fromkeys(lists.get(cue.strip(), []) + words))
    return lists


@cache
def mentions(language: str) -> Counter[str]:
    """How many lists each word heads or appears in."""
    return Counter(word for cue, words in written(language).items() for word in (cue, *words))
