"""Finds the messages that the source asks to have translated."""

import ast
from collections.abc import Iterator
from pathlib import Path
from string import Formatter
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
PACKAGES = ("bot", "cogs", "games", "importer", "matches", "players", "storage", "translations")
MARKERS = ("tr", "Text")


class SourceMessage(NamedTuple):
    """One use of a message."""

    message: str
    plural: str
    context: str
    path: str


def source_files() -> list[Path]:
    return sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*.py"))


def placeholders(message: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(message) if name is not None}


def marker_calls(tree: ast.AST) -> list[ast.Call]:
    """The calls of `tr` and `Text`, in the order in which they are written."""
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    marked = (call for call in calls if getattr(call.func, "id", "") in MARKERS)
    return sorted(marked, key=lambda call: (call.lineno, call.col_offset))


def source_messages() -> Iterator[SourceMessage]:
    """Babel's own extractor cannot read a `context=`, nor check a call's values."""
    for path in source_files():
        if path.parent.name != "translations":
            name = path.relative_to(ROOT).as_posix()
            for call in marker_calls(ast.parse(path.read_bytes())):
                yield _read(call, name)


def _read(call: ast.Call, path: str) -> SourceMessage:
    where = f"{path}:{call.lineno}"
    given = {keyword.arg: keyword.value for keyword in call.keywords}
    try:
        message, plural = [*map(ast.literal_eval, call.args), ""][:2]
        context = ast.literal_eval(given.pop("context", ast.Constant("")))
    except ValueError:
        raise ValueError(f"{where}: a message must be a literal, with no f-string.") from None
    wanted = placeholders(message) | placeholders(plural)
    if not all(map(str.isidentifier, wanted)):
        raise ValueError(f"{where}: a placeholder must be a plain name.")
    # A `Text` may be given the rest of its values later, through `format`.
    is_complete = ast.unparse(call.func) == "tr" and None not in given
    if is_complete and (missing := (wanted | ({"count"} if plural else set())) - given.keys()):
        raise ValueError(f"{where}: there is no value for {', '.join(sorted(missing))}.")
    return SourceMessage(message, plural, context, path)
