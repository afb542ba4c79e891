"""The model-written translations of everyday English words, in scripts/translated_words."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "translated_words"


@cache
def translations(language: str) -> dict[str, list[str]]:
    """Each English word's translations, the usual one first. English itself has none."""
    path = FOLDER / f"{language}.txt"
    lines = path.read_text(encoding="utf-8").lower().splitlines() if path.exists() else []
    entries = ([word.replace("_", " ") for word in line.split()] for line in lines)
    return {entry[0]: entry[1:] for entry in entries if len(entry) > 1}


@cache
def translated(language: str) -> dict[str, None]:
    """The language's side of the translations, in order and once each."""
    return dict.fromkeys(word for words in translations(language).values() for word in words)
