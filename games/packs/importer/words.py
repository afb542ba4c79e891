"""Codenames packs."""

import re
from statistics import fmean
from typing import Any

from games.core import Refused
from games.packs.importer.documents import (
    DELIMITERS,
    Document,
    Fields,
    Json,
    Rows,
    excerpt,
    find_delimiter,
    split_rows,
)
from games.packs.importer.entries import WORD_HEADING, Imported, clean, text_lines, tidy_table

_LIST_HEADING = re.compile("words|word ?list|parole|palabras|mots|wörter", re.IGNORECASE)
_MOST_COMMAS_IN_AN_ENTRY = 3


def read_words(document: Document) -> Imported:
    imported = Imported()
    if isinstance(document, Json):
        words = _from_json(document.value)
    elif isinstance(document, str):
        words = _from_text(document, imported)
    else:
        words = _from_table(document, imported)
    for word in filter(None, map(clean, words)):
        imported.add(word, word)
    return imported


def _from_text(text: str, imported: Imported) -> list[str]:
    lines = text_lines(text, imported)
    delimiter = find_delimiter(lines)
    if len(lines) == 1:
        return next(iter(split_rows(lines[0].strip().strip(DELIMITERS), delimiter)), [])
    rows = [split_rows(line, delimiter)[0] for line in lines]
    breaks = [max(sum(bool(cell.strip()) for cell in row) - 1, 0) for row in rows]
    if not lines or (fmean(map(bool, breaks)) > 0.5 or max(breaks) > _MOST_COMMAS_IN_AN_ENTRY):
        return _from_table(rows, imported)
    words = [_whole(line, delimiter) for line in lines]
    return _without_heading(words, _LIST_HEADING, imported)


def _whole(line: str, delimiter: str) -> str:
    """One entry a line, commas and all, less the quotes and padding that a spreadsheet adds."""
    bare = line.strip().strip(DELIMITERS).strip()
    filled = [cell for cell in split_rows(bare or " ", delimiter)[0] if cell.strip()]
    return filled[0] if len(filled) == 1 and bare[:1] == bare[-1:] == '"' else bare


def _from_table(rows: Rows, imported: Imported) -> list[str]:
    table, has_header = tidy_table(rows)
    header, *body = table or [[]]
    titled = [index for index, title in enumerate(header) if WORD_HEADING.fullmatch(title)]
    others = [
        cell for row in body for index, cell in enumerate(row) if cell and index not in titled
    ]
    # WORD and TERM are fine entries too. Beside a heading, the other columns are few, or repeat.
    if (
        len(titled) == 1
        and any(header[1:])
        and body
        and (len(header) == 2 or len({*others}) < 0.8 * len(others))
    ):
        imported.drop(
            ", ".join(header), f"it is a header; only the column {header[titled[0]]} is read"
        )
        return [row[titled[0]] for row in body if len(row) > titled[0]]
    table = [[cell for cell in row if cell] for row in table[has_header:]]
    widths = [len(row) for row in table]
    if max(widths, default=0) <= 1:
        return _without_heading([row[0] for row in table], WORD_HEADING, imported)
    if fmean(widths) < 2.5:
        example = ", ".join(table[widths.index(max(widths))])[:80]
        raise Refused(
            f'It is not clear whether "{example}" is one entry or several. '
            "Put one entry on each line, in double quotes if it has a comma."
        )
    return [cell for row in table for cell in row]


def _without_heading(words: list[str], heading: re.Pattern[str], imported: Imported) -> list[str]:
    if words and heading.fullmatch(clean(words[0])):
        imported.drop(words[0], "it looks like a heading")
        return words[1:]
    return words


def _from_json(value: Any) -> list[str]:
    if isinstance(value, Fields):
        lists = {key: held for key, held in value if isinstance(held, list) and held}
        if named := [key for key in lists if WORD_HEADING.fullmatch(key)]:
            return _from_json(lists[named[0]])
        if len(lists) > 1 and len(lists) < len(value):
            raise Refused(
                f"The JSON has several lists ({excerpt(', '.join(lists))}). Keep just one."
            )
        value = [item for _, held in value if isinstance(held, list) for item in held]
    for item in value:
        if item is not None and not isinstance(item, str):
            raise Refused("The JSON list should hold only words, each in double quotes.")
    return [item for item in value if item]
