"""From a file's bytes to lines of text, rows of cells, or JSON."""

import csv
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO, StringIO
from typing import Any
from zipfile import ZipFile

from games.core import Refused

MAX_BYTES = 2 * 1024 * 1024
MAX_UNPACKED = 20 * 1024 * 1024
MAX_CELLS = 1_000_000
DELIMITERS = "\t;|,"
"""In order of preference, since a comma is the likeliest to be part of an entry."""
Rows = list[list[str]]

_ZIP = b"PK\x03\x04"
_JSON_START = re.compile(r'\s*(\[\s*([\["{\]]|\d+\s*,)|\{\s*["}])')
_NOT_CONTENT = re.compile(r"\Asep=.$|^```\w*$|^[ \t]*(//|#) .*$", re.MULTILINE)
"""Excel's delimiter hint, a chat message's code fence, and comments."""
_NOT_WESTERN = re.compile(r"[À-ÿ]{4}|[ýþðÝÞÐ¹³‚ƒ†‡ˆ‰¤¦¨¬¯±¶¸¼¾\x80-\x9f]|\w¿")
"""What other code pages look like when they are read as Windows-1252."""


@dataclass(frozen=True)
class Json:
    value: Any


class Fields(tuple[tuple[str, Any], ...]):
    """A JSON object as pairs, so that a repeated key is reported and not silently lost."""


Document = str | Rows | Json


def open_document(data: bytes) -> Document:
    if len(data) > MAX_BYTES:
        raise Refused(f"The file is larger than {MAX_BYTES // 2**20} MB.")
    if data.startswith(_ZIP):
        return _only_sheet(read_workbook(data))
    text = decode(data)
    if text.lstrip().startswith("['"):
        raise Refused("The file looks like a Python list. Use double quotes, to make it JSON.")
    if not _JSON_START.match(text):
        return text
    try:
        return Json(json.loads(text, parse_float=str, parse_int=str, object_pairs_hook=Fields))
    except (ValueError, RecursionError) as error:
        raise Refused(f"The file starts like JSON, but is not valid JSON: {error}.") from None


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with plain newlines."""
    from ftfy import guess_bytes  # Slow to import, like openpyxl, and the bot seldom needs either.

    try:
        text, encoding = guess_bytes(data)
    except UnicodeDecodeError:
        raise Refused("The file is cut off in the middle of a character.") from None
    if "\0" in text:
        raise Refused("The file is not text. Save it as .txt, .csv or .json in UTF-8, or as .xlsx.")
    if not encoding.startswith("utf") and _NOT_WESTERN.search(text):
        raise Refused("The file's letters come out garbled. Save it again as UTF-8.")
    return _NOT_CONTENT.sub("", re.sub(r"\r\n?|[\u2028\u2029]", "\n", text.lstrip("\ufeff")))


def find_delimiter(lines: Sequence[str]) -> str:
    """`csv.Sniffer` gives up on rows of uneven width, which decks often have."""
    inner = [line.strip().strip(DELIMITERS) for line in lines]
    tally = str.count if len(lines) == 1 else str.__contains__
    counts = {mark: sum(tally(line, mark) for line in inner) for mark in DELIMITERS}
    most = max(counts.values())
    return next(mark for mark in DELIMITERS if counts[mark] >= 0.8 * most) if most else ","


def split_rows(text: str, delimiter: str) -> Rows:
    reader = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows: Rows = []
    try:
        for row in reader:
            if any(cell.count("\n") > 1 and delimiter in cell for cell in row):
                raise Refused(f"Line {len(rows) + 1} opens a quotation mark and never closes it.")
            rows.append(row)
    except csv.Error as error:
        raise Refused(f"Line {reader.line_num} cannot be read: {error}.") from None
    return rows


def read_workbook(data: bytes) -> dict[str, Rows]:
    """Each visible sheet that has something in it. Empty rows stay, so that rows can be cited."""
    import openpyxl

    try:
        with ZipFile(BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                raise Refused(f"The workbook unpacks to more than {MAX_UNPACKED // 2**20} MB.")
        book = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True)
        visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
        return {sheet.title: rows for sheet in visible if any(rows := list(_rows(sheet)))}
    except Refused:
        raise
    except Exception:  # A damaged workbook raises whatever its damaged part does.
        raise Refused("The file is not an .xlsx workbook, or it is damaged.") from None


def _rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()
    cells = 0
    for row in sheet.iter_rows(values_only=True):
        cells += len(row) or 1
        if cells > MAX_CELLS:
            raise Refused(f"The sheet {sheet.title} spans more than {MAX_CELLS:,} cells.")
        is_empty = all(value is None for value in row)
        yield [] if is_empty else ["" if value is None else str(value) for value in row]


def _only_sheet(sheets: dict[str, Rows]) -> Rows:
    if len(sheets) > 1:
        raise Refused(f"The workbook has several sheets ({', '.join(sheets)}). Keep just one.")
    return [row for rows in sheets.values() for row in rows if row]
