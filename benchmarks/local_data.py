"""Reads the published clue data that the built-in AI is fitted and measured on."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any

from games.packs import load_pack

HUMAN_SETS = ("duet", "triples", "pairs")
_DATA = Path(__file__).parent / "data"


@dataclass(frozen=True)
class Case:
    """A clue that a person gave, with its board and targets."""

    source: str
    group: int
    """Cases of one game share a group, and so a fold of the cross-validation."""
    board: list[str]
    clue: str
    number: int
    targets: list[str]
    picks: list[list[str]]
    """Each guesser's words, in order."""


def read_lines(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def clue_cases(path: Path, source: str) -> list[Case]:
    """A file in the format of `gamenight ask`, with `targets` and people's guesses."""
    cases = []
    games: list[set[str]] = []
    for line in read_lines(path):
        board = set(line["board"])
        same = (i for i, game in enumerate(games) if len(board & game) >= 0.8 * len(board))
        group = next(same, len(games))
        if group == len(games):
            games.append(board)
        facts = line["board"], line["clue"], line["number"], line["targets"]
        cases.append(Case(source, group, *facts, line.get("human", [])))
    return cases


def human_cases(folder: Path) -> list[Case]:
    paths = {name: folder / f"human_clues_{name}.jsonl" for name in HUMAN_SETS}
    return [case for name, path in paths.items() for case in clue_cases(path, name)]


def solo_cases(path: Path) -> list[Case]:
    """Every turn of language models' solo games. What each clue was meant for is not recorded."""
    cases = []
    groups: dict[frozenset[str], int] = {}
    for game in read_lines(path):
        board = sorted(game["own"] + game["opponent"] + game["neutral"] + game["assassin"])
        group = groups.setdefault(frozenset(board), len(groups))
        for turn in game["turns"]:
            picks = [word for word in dict.fromkeys(turn["guesses"]) if word in board]
            if counted := picks[: turn["number"]]:
                facts = board, turn["clue"], turn["number"]
                cases.append(Case("solo", group, *facts, [], [counted]))
            board = [word for word in board if word not in picks]
    return cases


def recall(cases: Sequence[Case], scores: Iterable[Sequence[float]]) -> float:
    """The share of intended words among the `number` best scored, averaged over clues."""
    shares = []
    for case, scored in zip(cases, scores, strict=True):
        ranked = sorted(zip(scored, case.board, strict=False), key=lambda pair: -pair[0])
        chosen = {word for _, word in ranked[: case.number]}
        shares.append(len(chosen.intersection(case.targets)) / len(case.targets))
    return fmean(shares)


def name_cases(deals: int = 3) -> list[Case]:
    """Our model-written clues that are names, each on several boards of 16 random words."""
    lines = (_DATA / "name_clues_en.txt").read_text(encoding="utf-8")
    pack = load_pack("en").words
    cases = []
    groups: dict[str, int] = {}
    for line in lines.splitlines():
        clue, meant = line.split(": ")
        group = groups.setdefault(clue, len(groups))
        targets, rng = meant.split(", "), Random(line)
        for _ in range(deals):
            board = sorted(list(dict.fromkeys(targets + rng.sample(pack, 16)))[:16])
            cases.append(Case("names", group, board, clue, len(targets), targets, []))
    return cases


def blind_cases() -> list[Case]:
    """A strong model's guesses at the built-in spymaster's own clues, made without the key.

    The search finds the links that the listener overrates, and these show it which they are.
    """
    lines = (_DATA / "blind_guesses_en.txt").read_text(encoding="utf-8").splitlines()
    cases = []
    for group, line in enumerate(lines):
        clue, picks, others = re.split(r": | \| ", line)
        board = sorted(picks.split() + others.split())
        cases.append(Case("blind", group, board, clue, len(picks.split()), [], [picks.split()]))
    return cases
