"""What the notes on a clue and a word add to the word table's evidence."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from players.local.mentions import STRONGEST_MENTION, Mentions, line_vectors, table_vectors
from players.local.table import Floats, Rows, runs, unit


class _Described(NamedTuple):
    """Some subjects, with the vectors of what is written about them."""

    rows: Rows
    mentioned: Rows
    strengths: Floats
    company: Floats
    """Of each subject: the words that it goes with, as a unit vector."""
    mentioned_company: Floats
    """The same for each of its mentions."""
    mean_company: Floats
    name: Floats
    """Each subject in the space of the book's lines."""
    lines: Floats
    """The lines of all the subjects, end to end. One with no entry has only its name."""
    first_lines: Rows
    traits: list[Floats]


def note_evidence(mentions: Mentions, clues: Rows, words: Rows) -> Floats:
    """An array of clues by words by measurements. Both are subjects of `mentions`."""
    clue, word = _describe(mentions, clues), _describe_board(mentions, tuple(words.tolist()))
    shared = (mentions.associates[clues] @ mentions.associates[words].T).toarray()
    planes = [
        np.sqrt(shared),
        clue.mean_company @ word.mean_company.T,
        clue.name @ word.name.T,
        *_towards(clue, word),
        *(plane.T for plane in _towards(word, clue)),
        *(trait[:, None] for trait in clue.traits),
        *(trait[None] for trait in word.traits),
    ]
    measured = np.empty((len(planes), len(clues), len(words)), dtype=np.float32)
    for index, plane in enumerate(planes):
        measured[index] = plane
    return measured.transpose(1, 2, 0)


def _towards(source: _Described, target: _Described) -> list[Floats]:
    """How far each source's notes name each target, or something like it, or read like it."""
    strengths = source.strengths[:, :, None]
    is_named = source.mentioned[:, :, None] == target.rows
    flat = source.mentioned_company.reshape(-1, target.company.shape[1])
    alike = (flat @ target.company.T).reshape(is_named.shape)
    return [
        np.sqrt((is_named * strengths).max(axis=1)),
        (alike * np.sqrt(strengths)).max(axis=1),
        source.mean_company @ target.company.T,
        np.maximum.reduceat(source.lines @ target.name.T, source.first_lines),
    ]


@lru_cache(maxsize=4)
def _describe_board(mentions: Mentions, subjects: tuple[int, ...]) -> _Described:
    """Several bots ask about one board in a row."""
    return _describe(mentions, np.array(subjects, dtype=np.intp))


def _describe(mentions: Mentions, subjects: Rows) -> _Described:
    table, book, space = mentions.table, mentions.book, mentions.table.spaces[-1]
    rows, entries = mentions.rows[subjects].astype(np.intp), mentions.entries[subjects]
    mentioned = mentions.mentioned[subjects].astype(np.intp)
    strengths = np.divide(mentions.strengths[subjects], STRONGEST_MENTION, dtype=np.float32)
    mentioned_company = space.units(mentioned.ravel()).reshape(*mentioned.shape, -1)
    mean_company = unit((strengths[:, None] @ mentioned_company)[:, 0])
    has_row, has_entry = rows >= 0, entries >= 0
    name = unit(table_vectors(table, rows) @ mentions.bridge) * has_row[:, None]
    written, firsts = runs(book.starts, entries[has_entry].astype(np.intp))
    in_book = line_vectors(book, written)
    name[has_entry] = in_book[firsts]
    counts = np.where(has_entry, book.starts[entries + 1] - book.starts[entries], 1)
    lines = np.repeat(name, counts, axis=0)
    lines[np.repeat(has_entry, counts)] = in_book
    return _Described(
        rows,
        mentioned,
        strengths,
        company=np.where(has_row[:, None], space.units(rows), mean_company),
        mentioned_company=mentioned_company,
        mean_company=mean_company,
        name=name,
        lines=lines,
        first_lines=np.cumsum(counts) - counts,
        traits=[
            has_row.astype(np.float32),
            has_entry.astype(np.float32),
        ],
    )
