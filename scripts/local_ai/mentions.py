"""Indexes what the clue book and the glossary mention: python -m scripts.local_ai.mentions

The index refers to the word table and the book by number, so it is rebuilt after either.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from games.wordforms import fold, words
from players.local.clue_book import BLANK, ClueBook, entry_key, load_clue_book, plain_words
from players.local.glossary import Glossary, load_glossary
from players.local.lookup import Lookup
from players.local.mentions import STRONGEST_MENTION, fingerprint, line_vectors, table_vectors
from players.local.table import Floats, WordTable
from players.local.taboo.reading import is_content

DATA = Path(__file__).parents[2] / "players" / "local" / "data"
_KEPT = 32
_RAREST = 7.0
_IN_A_DEFINITION = 0.6
_IN_THE_NAME = 0.7
_BORROWED = 0.6
"""The weight of an entry's mentions for a word that is only a part of its name or of a line."""
_MOST_LENDERS = 4
"""A word that more entries share stands for none of them."""

Strengths = dict[int, float]
RowFinder = Callable[[str], set[int]]


def index(table: WordTable, book: ClueBook, glossary: Glossary) -> dict[str, Any]:
    """The arrays that `Mentions.unpack` reads."""
    lookup = Lookup(table, "en", None)
    rows_in = _row_finder(table, lookup)
    subjects = _Subjects(table, lookup)
    said = [_said(entry, book, rows_in) for entry in book.entries]
    for number, entry in enumerate(book.entries):
        subjects.add(entry, said[number], number)
    for word, lenders in _lenders(book, lookup).items():
        for number in lenders:
            share = _BORROWED / len(lenders) ** 0.5
            borrowed = {row: share * strength for row, strength in said[number].items()}
            subjects.add(word, borrowed, number if len(lenders) == 1 else -1)
    for number, word in enumerate(glossary.words):
        if fold(word) in table.rows or lookup.row(word) is None:
            subjects.add(word, _defined(glossary, number, rows_in))
    users = Counter(row for strengths in said for row in strengths)
    rarity = np.log(len(said) / (1 + np.array([users[row] for row in range(len(table.words))])))
    return {
        **subjects.pack(rarity.clip(max=_RAREST) / _RAREST),
        "bridge": _bridge(table, book).astype(np.float16),
        "fingerprint": fingerprint(table, book),
    }


class _Subjects:
    """Collects the mentions of each row of the table, and of each name that it lacks."""

    def __init__(self, table: WordTable, lookup: Lookup) -> None:
        self._table, self._lookup = table, lookup
        self._names: dict[str, int] = {}
        self._rows = list(range(len(table.words)))
        self._entries: dict[int, int] = {}
        self._mentions: defaultdict[int, defaultdict[int, float]] = defaultdict(
            lambda: defaultdict(float)
        )

    def add(self, text: str, strengths: Strengths, entry: int = -1) -> None:
        if not strengths:
            return
        subject = self._table.rows.get(fold(text), self._names.get(entry_key(text)))
        if subject is None:
            subject = self._names[entry_key(text)] = len(self._rows)
            row = self._lookup.row(text)
            self._rows.append(-1 if row is None else row)
        if entry >= 0:
            self._entries.setdefault(subject, entry)
        for row, strength in strengths.items():
            self._mentions[subject][row] += strength

    def pack(self, rarity: Floats) -> dict[str, Any]:
        shape = len(self._rows), _KEPT
        mentioned, strengths = np.zeros(shape, np.uint16), np.zeros(shape, np.uint8)
        for subject, found in self._mentions.items():
            weighed = {row: min(total**0.5 * rarity[row], 1.5) for row, total in found.items()}
            weighed.pop(subject, None)
            best = sorted(weighed, key=lambda row: -weighed[row])[:_KEPT]
            mentioned[subject, : len(best)] = best
            strengths[subject, : len(best)] = [
                max(round(weighed[row] / 1.5 * STRONGEST_MENTION), 1) for row in best
            ]
        return {
            "names": np.frombuffer("\n".join(self._names).encode(), dtype=np.uint8),
            "rows": np.array(self._rows, dtype=np.int32),
            "entries": np.array([self._entries.get(at, -1) for at in range(shape[0])], np.int32),
            "mentioned": mentioned,
            "strengths": strengths,
        }


def _row_finder(table: WordTable, lookup: Lookup) -> RowFinder:
    @cache
    def row_of(word: str) -> int | None:
        return lookup.row(word) if is_content(word, "en") else None

    def rows_in(text: str) -> set[int]:
        said = words(fold(text.replace(BLANK, " ")))
        phrases = (table.rows.get(" ".join(pair)) for pair in pairwise(said))
        return {row for row in (*map(row_of, said), *phrases) if row is not None}

    return rows_in


def _said(entry: str, book: ClueBook, rows_in: RowFinder) -> Strengths:
    """How many of an entry's lines use each row."""
    counts = Counter(row for line in book.clues(entry) for row in rows_in(line))
    return dict.fromkeys(rows_in(entry), _IN_THE_NAME) | dict(counts)


def _defined(glossary: Glossary, entry: int, rows_in: RowFinder) -> Strengths:
    strengths: defaultdict[int, float] = defaultdict(float)
    for sense in glossary.senses(entry):
        for row in rows_in(" ".join(glossary.gloss(sense))):
            strengths[row] += _IN_A_DEFINITION * float(glossary.shares[sense])
    return strengths


def _lenders(book: ClueBook, lookup: Lookup) -> Mapping[str, list[int]]:
    """For words with no entry, such as the FEDERER of "roger federer", the entries that tell."""
    named, used = defaultdict(list), defaultdict(list)
    for number, entry in enumerate(book.entries):
        for word in dict.fromkeys(plain_words(entry)):
            named[word].append(number)
        for word in dict.fromkeys(plain_words(" ".join(book.clues(entry)))):
            used[word].append(number)
    unlisted = {word: numbers for word, numbers in used.items() if lookup.row(word) is None}
    return {
        word: numbers
        for word, numbers in (unlisted | named).items()
        if len(numbers) <= _MOST_LENDERS
        and len(word) > 2
        and entry_key(word) not in book.numbers
        and is_content(word, "en")
    }


def _bridge(table: WordTable, book: ClueBook) -> Floats:
    """A linear map from the table's vectors to the book's, fitted on the words that both have."""
    shared = [number for number, entry in enumerate(book.entries) if entry in table.rows]
    given = table_vectors(table, np.array([table.rows[book.entries[at]] for at in shared]))
    wanted = line_vectors(book, book.starts[shared])
    ridge = given.T @ given + np.eye(given.shape[1])
    return np.asarray(np.linalg.solve(ridge, given.T @ wanted), dtype=np.float32)


def main() -> None:
    book, path = load_clue_book("en"), DATA / "mentions_en.npz"
    arrays = index(WordTable.load("en"), book, load_glossary("en"))
    np.savez_compressed(path, **arrays)
    print(f"{path.name}: {len(arrays['rows'])} subjects, {path.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
