"""From a file's bytes to text, rows of cells, or JSON."""

import csv
import json
import re
import subprocess
import sys
from io import StringIO

from games.core import Refused
from importer import xlsx_reader
from importer.xlsx_reader import MAX_CELLS, MAX_CHARACTERS, MAX_UNPACKED
from translations import Text, decimal

MAX_BYTES = 2 * 2**20
TOO_LARGE = Text("The file is larger than {limit} MB.", limit=MAX_BYTES // 2**20)
WORKBOOK_SECONDS = 15  # Of CPU time.
WORKBOOK_START = b"PK\x03\x04"
DELIMITERS = "\t;|,"  # The comma is last, as the likeliest to be part of an entry.
Rows = list[list[str]]

CODE_PAGES = {  # What Windows saves each language in.
    **dict.fromkeys(("bs", "cs", "hr", "hu", "pl", "ro", "sk", "sl", "sq"), "cp1250"),
    **dict.fromkeys(("be", "bg", "mk", "ru", "uk"), "cp1251"),
    **dict.fromkeys(("et", "lt", "lv"), "cp1257"),
    **{"sr": "cp1250 cp1251", "el": "cp1253", "tr": "cp1254", "he": "cp1255", "ar": "cp1256"},
    **{"fa": "cp1256", "vi": "cp1258", "th": "cp874", "ja": "cp932", "ko": "cp949"},
    "zh": "gb18030 big5",
}
_ANY_LANGUAGE = "cp1252 cp1251 cp1253 cp1255 cp1256 cp932 cp949 gb18030"
_JSON_START = re.compile(r'\s*(\[\s*([\["{\]]|\d+\s*,)|\{\s*["}])')  # Not a title such as [Food].


class FileRefused(Refused):
    """A file that is too big, unreadable or ambiguous."""


class Fields(tuple[tuple[str, object], ...]):
    """A JSON object as pairs, so that a repeated key is not lost."""


def open_document(data: bytes, language: str) -> object:
    """Read a file as text, as a workbook's rows, or as JSON."""
    if len(data) > MAX_BYTES:
        raise FileRefused(TOO_LARGE)
    if data.startswith(WORKBOOK_START):
        if len(sheets := read_workbook(data)) > 1:
            names = excerpt(", ".join(sheets))
            raise FileRefused(Text("Keep one of its several sheets: {names}.", names=names))
        return next(iter(sheets.values()), [])
    if not _JSON_START.match(text := decode(data, language)):
        # A line that starts with # may be a card's heading.
        return decode(data, language, comment="//")
    try:
        return json.loads(text, parse_float=str, parse_int=str, object_pairs_hook=Fields)
    except (ValueError, RecursionError) as error:
        raise FileRefused(Text("The file is not valid JSON: {error}.", error=str(error))) from None


def decode(data: bytes, language: str = "", comment: str = "//|#", also: str = "") -> str:
    """Decode Unicode, the language's code page, or the one in `also`.

    Excel's `sep=`, code fences and comments are left out.
    """
    from chardet import detect  # It is slow to import.

    pages = CODE_PAGES.get(language, _ANY_LANGUAGE).split() + also.split()
    allowed = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", *pages]
    found = detect(data, max_bytes=2**30, include_encodings=allowed, no_match_encoding=pages[0])
    try:
        text = data.decode(found["encoding"] or "not text")
    except (LookupError, UnicodeError):
        raise FileRefused(Text("The file is not text. Save it as .xlsx, or in UTF-8.")) from None
    text = re.sub(r"\r\n?|[\u2028\u2029]", "\n", text)
    return re.sub(rf"(?m)\Asep=.$|^```\w*$|^[ \t]*({comment}) .*$", "", text)


def find_delimiter(lines: list[str]) -> str:
    """Find what separates the cells. `csv.Sniffer` gives up on rows of uneven width."""
    inner = [bare for line in lines if (bare := line.strip().strip(DELIMITERS))]
    tally = str.count if len(inner) == 1 else str.__contains__
    counts = {mark: sum(tally(line, mark) for line in inner) for mark in DELIMITERS}
    common = [mark for mark in counts if counts[mark] >= max(1, 0.8 * max(counts.values()))]
    return min(common, key=lambda mark: mark not in inner[0], default=",")  # A header decides.


def split_rows(text: str, delimiter: str) -> Rows:
    reader = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows, cells = Rows(), 0
    try:
        for row in (row if any(row) else [] for row in reader):
            if (cells := cells + (len(row) or 1)) > MAX_CELLS:
                raise FileRefused(
                    Text("The file has more than {limit} cells.", limit=decimal(MAX_CELLS))
                )
            if any(cell.count("\n") > 1 and delimiter in cell for cell in row):
                raise FileRefused(
                    Text("Line {line} opens a quotation and never closes it.", line=len(rows) + 1)
                )
            rows.append(row)
    except csv.Error as error:
        raise FileRefused(
            Text("Line {line} cannot be read: {error}.", line=reader.line_num, error=str(error))
        ) from None
    return rows


def read_workbook(data: bytes) -> dict[str, Rows]:
    """Each visible sheet that is not empty."""
    command = [sys.executable, "-P", xlsx_reader.__file__, str(WORKBOOK_SECONDS)]
    try:  # The timeout is for a system that cannot limit CPU time.
        done = subprocess.run(command, input=data, capture_output=True, timeout=120)
    except subprocess.TimeoutExpired:
        raise _workbook_refusal("effort") from None
    if done.returncode > 0:
        raise RuntimeError(f"The workbook reader failed: {done.stderr!r}")
    answer: dict[str, Rows] | str = "effort" if done.returncode else json.loads(done.stdout)
    if isinstance(answer, str):
        raise _workbook_refusal(answer)
    return answer


def _workbook_refusal(fault: str) -> FileRefused:
    """Words a fault that `xlsx_reader` names. It runs apart, and has no catalogue."""
    sentences = {
        "size": Text("The workbook unpacks to more than {limit} MB.", limit=MAX_UNPACKED // 2**20),
        "cells": Text("The workbook spans more than {limit} cells.", limit=decimal(MAX_CELLS)),
        "characters": Text(
            "The workbook holds more than {limit} characters.", limit=decimal(MAX_CHARACTERS)
        ),
        "effort": Text("The workbook takes too much time or memory to read. Save it as .csv."),
        "damage": Text("The file is not an .xlsx workbook, or it is damaged."),
    }
    return FileRefused(sentences[fault])


def excerpt(text: str, limit: int = 200) -> str:
    """Text fit for a message. JSON can spell half a character, which cannot be sent."""
    return text[:limit].encode(errors="replace").decode()
