"""The cases that the guesser's rankers are fitted on, and their measurements."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np

from games.taboo.judge import judge
from games.taboo.reactions import talk_of
from players.local.clue_book import entry_key, spoken
from players.local.table import Rows
from players.local.taboo.clue_match import ClueMatch
from players.local.taboo.guesser import tidied
from players.local.taboo.knowledge import Knowledge
from players.local.taboo.measures import JointMatch
from players.local.taboo.ranker import Measurements
from players.local.taboo.shortlist import Shortlister

TRIALS = Path(__file__).with_name("trials")
OWN = "own"
"""The source of the cases that are made from the project's own texts."""


@dataclass(frozen=True)
class Case:
    """Some clues and the word that they were given for."""

    source: str
    target: str
    clues: tuple[str, ...]
    hidden: tuple[int, ...] = ()
    """The lines of the clue book that the clues are taken from, which the guesser must not see."""


@dataclass(frozen=True)
class Example:
    """A case with a shortlist of words, and their measurements."""

    case: Case
    words: Rows
    measured: Measurements
    is_right: np.ndarray


def cases_in(path: Path) -> list[Case]:
    """From JSON lines of `target` and `clues`. Those with `reactions` make several cases."""
    cases = []
    for line in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        clues, asked = line["clues"], [line["clues"]]
        if reactions := line.get("reactions"):
            mixed = [said for pair in zip(clues, reactions, strict=False) for said in pair]
            asked += [clues[:2], *([clue] for clue in clues), mixed[:2], mixed, mixed + clues[2:]]
        heard = dict.fromkeys(tidied(talk_of(said, (), "en").clues, "en") for said in asked)
        cases += [Case(path.stem, line["target"].lower(), said) for said in heard if said]
    return cases


def trial_cases() -> list[Case]:
    text = (TRIALS / "clues_en.txt").read_text(encoding="utf-8")
    lines = (line.split(": ", 1) for line in text.splitlines())
    return [Case("trials", word, tidied(clues.split(" | "), "en")) for word, clues in lines]


def held_out_cases(knowledge: Knowledge, count: int) -> Iterator[Case]:
    """Clues of the book's own, some of them beside a clue that leads nowhere."""
    book, rng = knowledge.book, Random(0)
    rich = [entry for entry in book.entries if len(book.clues(entry)) >= 4]
    for entry in rng.choices(rich, k=count):
        written, first = book.clues(entry), book.starts[book.numbers[entry_key(entry)]] + 1
        places = rng.sample(range(len(written)), min(rng.choice((1, 1, 2, 3)), len(written) - 3))
        clues = [written[place] for place in places]
        hidden = [int(first) + place for place in places]
        if rng.random() < 0.25:
            stray = rng.choice(book.clues(rng.choice(rich))).split()
            clues.insert(
                rng.randint(0, len(clues)), " ".join(rng.sample(stray, min(len(stray), 3)))
            )
        yield Case(OWN, entry, tidied(clues, "en"), tuple(hidden))


def shortlister_for(knowledge: Knowledge, case: Case) -> Shortlister:
    if not case.hidden:
        return Shortlister.of(knowledge, case.clues)
    encoder, hidden = knowledge.encoder, np.array(case.hidden)
    encoded = [encoder.encode(spoken(clue)) if encoder else None for clue in case.clues]
    matches = [
        ClueMatch(knowledge, *pair, hidden) for pair in zip(case.clues, encoded, strict=True)
    ]
    joint = JointMatch.of(knowledge, case.clues, [found for found in encoded if found is not None])
    return Shortlister(knowledge, joint, matches)


def example(knowledge: Knowledge, case: Case) -> Example | None:
    """None if the clues mean nothing to the guesser."""
    shortlister = shortlister_for(knowledge, case)
    if not shortlister.understands:
        return None
    words = shortlister.words()
    is_right = are_right([knowledge.candidates.words[word] for word in words], case.target)
    return Example(case, words, shortlister.measure(words), is_right)


def are_right(words: Sequence[str], target: str) -> np.ndarray:
    start = entry_key(target)[:1]
    return np.array(
        [entry_key(word)[:1] == start and judge(word, target, "en").correct for word in words]
    )
