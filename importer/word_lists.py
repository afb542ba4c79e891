"""Codenames packs."""

import re
from statistics import fmean

from importer import documents
from importer.documents import DELIMITERS, Fields, FileRefused, Rows, excerpt, split_rows
from importer.entries import WORD_HEADING, Imported, as_rows, clean, text_lines, tidy_table, unquote

_LIST_HEADING = re.compile("words|word ?list|parole|palabras|mots|wörter", re.IGNORECASE)
_CODE = re.compile(r"(?m)\A\s*+\[(?![^,\n]*\])|^[\w ]++[:=–-] ++([\[|>]|([^,;\n]++[,;] *\b){2})")


def read_words(document: object, imported: Imported) -> None:
    if isinstance(document, str):
        words = [*map(unquote, _from_text(document, imported))]
    else:
        words = _from_table(rows, imported) if (rows := as_rows(document)) else _from_json(document)
    for word in filter(None, map(clean, words)):
        imported.add(word, word)


def _from_text(text: str, imported: Imported) -> list[str]:
    lines = [line for line in text_lines(text, imported) if line.strip()]
    if _CODE.search("\n".join(lines)):
        raise FileRefused("It looks like YAML, code or cards. Use plain words, or double quotes.")
    delimiter = documents.find_delimiter(lines)
    rows = [split_rows(line, delimiter)[0] for line in lines]
    cells = [[cell for cell in row if cell.strip()] for row in rows]
    if len(lines) <= 1:
        return [cell.strip(DELIMITERS) for row in cells for cell in row]
    if fmean(len(row) > 1 for row in cells) > 0.5 or any(row[4:] for row in cells):  # A grid.
        return _from_table(rows, imported)
    entries = zip((line.strip().strip(DELIMITERS) for line in lines), cells, strict=True)
    words = [line if row[1:] else "".join(row).strip(DELIMITERS) for line, row in entries]
    return _without_heading(words, _LIST_HEADING, imported)


def _from_table(rows: Rows, imported: Imported) -> list[str]:
    table, has_header = tidy_table(rows)
    if table[1:] and not any(table[0][1:]) and any(map(WORD_HEADING.fullmatch, table[1])):
        imported.drop(table.pop(0)[0])
    header, *body = table or [[]]
    titled = [index for index, title in enumerate(header) if WORD_HEADING.fullmatch(title)]
    others = [cell for row in body for at, cell in enumerate(row) if cell and at not in titled]
    # WORD and TERM are fine entries too. Beside a heading, the other columns are few, or repeat.
    are_labels = len([*filter(None, header)]) == 2 or len({*others}) < 0.8 * len(others)
    if len(titled) == 1 and any(header[1:]) and body and are_labels:
        imported.drop(", ".join(header), f"it is a header; only {header[titled[0]]} is read")
        return [row[titled[0]] for row in body if len(row) > titled[0]]
    table = [cells for row in table[has_header:] if (cells := [*filter(None, row)])]
    if all(len(row) == 1 for row in table):
        return _without_heading([row[0] for row in table], WORD_HEADING, imported)
    if fmean(map(len, table)) < 2.5:
        example = excerpt(", ".join(next(row for row in table if row[1:])), 80)
        raise FileRefused(f"Is {example!r} one entry or several? Put each on a line, in quotes.")
    return [cell for row in table for cell in row]


def _without_heading(words: list[str], heading: re.Pattern[str], imported: Imported) -> list[str]:
    if words and heading.fullmatch(clean(words[0])):
        imported.drop(words.pop(0))
    return words


def _from_json(value: object) -> list[str]:
    if isinstance(value, Fields):
        lists = {key: held for key, held in value if isinstance(held, list) and held}
        if named := [key for key in lists if WORD_HEADING.fullmatch(key)]:
            return _from_json(lists[named[0]])
        if 1 < len(lists) < len(value):
            raise FileRefused(f"Keep just one of the JSON's lists ({excerpt(', '.join(lists))}).")
        value = [item for _, held in value if isinstance(held, list) for item in held]
    if not isinstance(value, list) or not all(isinstance(item, str | None) for item in value):
        raise FileRefused("The JSON list should hold only words, each in double quotes.")
    return [item for item in value if item]
