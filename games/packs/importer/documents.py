"""From a file's bytes to lines of text, rows of cells, or JSON."""

import csv
import json
import re
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from io import StringIO
from typing import Any

from games.core import Refused
from games.packs.importer import xlsx_reader

MAX_BYTES = 2 * 1024 * 1024
MAX_CELLS = xlsx_reader.MAX_CELLS
WORKBOOK_SECONDS = 15
"""Of CPU time. The largest deck that is allowed takes about 3."""
WORKBOOK_START = b"PK\x03\x04"
DELIMITERS = "\t;|,"
"""In order of preference, since a comma is the likeliest to be part of an entry."""
Rows = list[list[str]]

_PATIENCE = 120
"""Seconds by the clock, for a system that cannot limit CPU time."""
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
    if data.startswith(WORKBOOK_START):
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
    from ftfy import guess_bytes  # Slow to import, and the bot seldom needs it.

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
    cells = 0
    try:
        for row in (row if any(row) else [] for row in reader):
            if (cells := cells + (len(row) or 1)) > MAX_CELLS:
                raise Refused(f"The file has more than {MAX_CELLS:,} cells.")
            if any(cell.count("\n") > 1 and delimiter in cell for cell in row):
                raise Refused(f"Line {len(rows) + 1} opens a quotation mark and never closes it.")
            rows.append(row)
    except csv.Error as error:
        raise Refused(f"Line {reader.line_num} cannot be read: {error}.") from None
    return rows


def read_workbook(data: bytes) -> dict[str, Rows]:
    """Each visible sheet that has something in it. Empty rows stay, so that rows can be cited."""
    command = [sys.executable, "-P", xlsx_reader.__file__, str(WORKBOOK_SECONDS)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=_PATIENCE)
    except subprocess.TimeoutExpired:
        raise Refused(xlsx_reader.TOO_INTRICATE) from None
    if done.returncode < 0:
        raise Refused(xlsx_reader.TOO_INTRICATE)
    if done.returncode:
        raise RuntimeError(f"The workbook reader failed:\n{done.stderr.decode(errors='replace')}")
    answer: dict[str, Rows] | str = json.loads(done.stdout)
    if isinstance(answer, str):
        raise Refused(answer)
    return answer


def excerpt(text: str, limit: int = 200) -> str:
    """A file's words, fit for a message. JSON can spell half a character, which cannot be sent."""
    return text[:limit].encode(errors="replace").decode()


def _only_sheet(sheets: dict[str, Rows]) -> Rows:
    if len(sheets) > 1:
        names = excerpt(", ".join(sheets))
        raise Refused(f"The workbook has several sheets ({names}). Keep just one.")
    return [row for rows in sheets.values() for row in rows if row]
