"""A program that reads a workbook from standard input, and prints its sheets or its fault as JSON.

A small workbook can keep openpyxl busy for hours, or fill any memory, in more ways than can be
checked beforehand. So it is read in a process of its own, under the system's limits.
"""

import json
import sys
from contextlib import suppress
from importlib import import_module
from io import BytesIO
from zipfile import ZipFile

MAX_UNPACKED = 20 * 2**20
MAX_CELLS = 1_000_000
MAX_CHARACTERS = 5_000_000  # In all cells. One stored text can fill any number of them.
MAX_MEMORY = 400 * 2**20


def _read(data: bytes) -> dict[str, list[list[str]]] | str:
    import openpyxl

    with ZipFile(BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
            return "size"
    book = openpyxl.load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
    sheets, cells, characters = {}, 0, 0
    for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
        sheet.reset_dimensions()
        rows = []
        for values in sheet.iter_rows(values_only=True):
            row = ["" if value is None else str(value) for value in values]
            cells, characters = cells + (len(row) or 1), characters + sum(map(len, row))
            if cells > MAX_CELLS:
                return "cells"
            if characters > MAX_CHARACTERS:
                return "characters"
            rows.append(row if any(row) else [])
        if any(rows):
            sheets[sheet.title] = rows
    return sheets


def _main(seconds: int) -> None:
    with suppress(ImportError, ValueError):  # Windows has no such limits, and macOS none on memory.
        import resource

        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    # openpyxl would import it, for most of the start-up time and memory, and only to write with.
    sys.modules["numpy"] = None  # type: ignore[assignment]
    import_module("openpyxl")  # Here, where a broken installation is not blamed on the file.
    try:
        answer = json.dumps(_read(sys.stdin.buffer.read()))
    except MemoryError:
        answer = json.dumps("effort")
    except Exception:  # A damaged workbook raises whatever its damaged part does.
        answer = json.dumps("damage")
    print(answer)


if __name__ == "__main__":
    _main(int(sys.argv[1]))
