"""Codenames packs."""

import re
from itertools import pairwise
from statistics import fmean

from importer.documents import Fields, FileRefused, Rows, excerpt, find_delimiter, split_rows
from importer.entries import Imported, clean
from importer.layout import WORD_HEADING, as_rows, repeats, stands_out, text_lines, tidy_table
from translations import Text

_LIST_HEADING = re.compile("(?i)words?|word ?list|parole|palabras|mots|wörter")
_QUOTED = re.compile(r'^["“]((?:[^"]|"")*)["”]$')  # As a spreadsheet quotes a cell.
# A label or a bracket before a run of words, or a block of YAML.
_LABELLED = re.compile(r"[^,;]{0,50}((: | [-–—=] ).*,|[(\[][^)\]]*,|: [|>])")


def read_words(document: object, imported: Imported) -> None:
    if isinstance(document, str):
        words = _from_text(document, imported)
    else:
        words = _from_table(rows, imported) if (rows := as_rows(document)) else _from_json(document)
    for word in filter(None, map(clean, words)):
        imported.add(word, word)


def _from_text(text: str, imported: Imported) -> list[str]:
    lines = [line.rstrip(",; \t") for line in text_lines(text, imported)]
    tops = [line for above, line in pairwise(["", *lines]) if line and not above]
    if tops[1:] and stands_out(tops, [[*{*lines} - {*tops}]]):
        raise FileRefused(
            Text(
                "Is {line} a heading? Start it with #, or close the gaps.",
                line=repr(excerpt(tops[0])),
            )
        )
    lines = [line for line in lines if line]
    if len(labelled := [*filter(_LABELLED.match, lines)]) > len(lines) / 5:
        raise FileRefused(
            Text(
                "Is {line} YAML or a card? Words take double quotes.",
                line=repr(excerpt(labelled[0])),
            )
        )
    if lines[1:] and _LIST_HEADING.fullmatch(lines[0]):
        imported.drop(lines.pop(0))
    delimiter = find_delimiter(lines)
    if len(rows := [split_rows(line, delimiter)[0] for line in lines]) == 1:
        return rows[0]
    widths = [len(row) for row in rows if len([*filter(None, row)]) > 1]
    if len(widths) > len(rows) / 2 or max(widths, default=0) > 4:  # A grid.
        return _from_table(rows, imported)
    return [_QUOTED.sub(r"\1", line.lstrip(",;\t")).replace('""', '"') for line in lines]


def _from_table(rows: Rows, imported: Imported) -> list[str]:
    table, has_header = tidy_table(rows)
    header, *body = table or [[]]
    titled = [at for at, title in enumerate(header) if WORD_HEADING.fullmatch(title)]
    has_labels = any(header[1:]) and (repeats(body, 0) or repeats(body, -1) or repeats(table, -1))
    # WORD can be an entry, so it is a heading only if the other columns are few or repeat.
    if len(titled) == 1 and body and (has_labels or sum(map(bool, header)) <= 2):
        imported.drop(", ".join(header))
        return [row[titled[0]] for row in body if row[titled[0] :]]
    table = [[*filter(None, row)] for row in table[has_header:]]
    wide = next((row for row in table if row[1:]), None)
    if wide and (has_labels or stands_out(header, body) or fmean(map(len, table)) < 2.5):
        raise FileRefused(
            Text(
                "Is {line} one entry or several? Are some categories? "
                "Put each entry on a line, in quotes if it has a comma.",
                line=repr(excerpt(", ".join(wide))),
            )
        )
    return [cell for row in table for cell in row]


def _from_json(value: object) -> list[str]:
    if isinstance(value, Fields):
        lists = {key: held for key, held in value if isinstance(held, list) and held}
        named = [lists[key] for key in lists if WORD_HEADING.fullmatch(key)]
        if not named and 1 < len(lists) < len(value):
            names = excerpt(", ".join(lists))
            raise FileRefused(Text("Keep one of the JSON's lists ({names}).", names=names))
        value = [item for held in named or lists.values() for item in held]
    if not isinstance(value, list) or not all(isinstance(item, str | None) for item in value):
        raise FileRefused(Text("The JSON list should hold only words, in double quotes."))
    return [item for item in value if item]
