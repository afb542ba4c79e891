"""Finds English for players that is written outside the catalogue.

Other text is known by where it goes: docstrings, annotations, logs, patterns, SQL, and errors other
than `Refused`. Whole modules speak to the operator or aloud. Anything else needs a comment above
its statement that begins "Not translated:" and says why.
"""

import ast
import re
from collections.abc import Iterator
from fnmatch import fnmatch

from scripts.translations.commands import command_messages
from scripts.translations.source import MARKERS, ROOT

DISCORD_PACKAGES = ("bot", "cogs")
RULE_PACKAGES = ("games", "matches")
"""These also serve the terminal and the prompts, so only their refusals are checked."""
FOR_THE_OPERATOR = (
    *("bot/service.py", "bot/settings.py", "bot/shards.py"),
    *("bot/voice/doctor.py", "bot/voice/engines.py", "bot/voice/recording.py"),
)
SPOKEN = ("bot/voice/lines.py", "bot/voice/commands.py", "cogs/*/voice_lines.py")
EXEMPTION = "# Not translated: "

_NOT_FOR_PLAYERS = re.compile(r"(log|re|regex)\..*|.*(Error|Exception)|.*\.(run|execute)")
_SHOWS_FIRST = re.compile(r"(.*\.)?(button|link_button|modal|screen|section|text|TalkLine)")
_SHOWS_SECOND = re.compile(r"reply_privately|text_field|choice_field|.*\.(play|answering)")
_SHOWN_KEYWORDS = ("label", "placeholder", "title", "content")
_WORD = re.compile(r"(?<![\w/<:.-])[A-Za-z]{2,}(?![\w/]|[:.]\S)")
_PROSE = re.compile(
    r"[A-Za-z]{2,},? [A-Za-z]+"  # two words
    r"|(?<![\w/-])(?!True$|False$)[A-Z][a-z]+(?![\w/-])"  # a label
    r"| [a-z]{2,}\b(?![:=])"  # a word that follows a value
)

Strays = Iterator[tuple[int, str]]


def strays() -> Iterator[str]:
    """Commands are described in plain strings, which reach the catalogue in their own way."""
    of_commands = {found.message for found in command_messages()}
    for package in (*DISCORD_PACKAGES, *RULE_PACKAGES):
        for path in sorted((ROOT / package).rglob("*.py")):
            name = path.relative_to(ROOT).as_posix()
            if any(fnmatch(name, pattern) for pattern in (*FOR_THE_OPERATOR, *SPOKEN)):
                continue
            source, refusals_only = path.read_text("utf-8"), package in RULE_PACKAGES
            for line, text in strays_in(source, refusals_only=refusals_only):
                if text not in of_commands:
                    yield f"{name}:{line}: {text!r}"


def strays_in(source: str, *, refusals_only: bool = False) -> Strays:
    """Each string that reads as prose or is put on a screen as it is, with its line."""
    lines = ["", "", *source.splitlines()]

    def visit(node: ast.AST, is_shown: bool = False) -> Strays:
        match node:
            case ast.stmt(lineno=line) if lines[line].lstrip().startswith(EXEMPTION):
                return
            case ast.Expr(value=ast.Constant()) | ast.Assert():
                return
            case ast.Constant(value=str(text)):
                if _WORD.search(text) if is_shown else not refusals_only and _PROSE.search(text):
                    yield node.lineno, text
            case ast.Call():
                yield from visit_call(node)
            case ast.IfExp(test=test, body=body, orelse=otherwise):
                yield from (*visit(test), *visit(body, is_shown), *visit(otherwise, is_shown))
            case _:
                passes_on = isinstance(node, ast.JoinedStr | ast.BinOp | ast.BoolOp)
                annotations = getattr(node, "annotation", None), getattr(node, "returns", None)
                for child in ast.iter_child_nodes(node):
                    if child not in annotations:
                        yield from visit(child, is_shown and passes_on)

    def visit_call(call: ast.Call) -> Strays:
        called = ast.unparse(call.func)
        if _NOT_FOR_PLAYERS.fullmatch(called):
            return
        is_marker, is_on_discord = called in MARKERS, not refusals_only
        shown = (
            called == "Refused" or (is_on_discord and _SHOWS_FIRST.fullmatch(called)),
            is_on_discord and _SHOWS_SECOND.fullmatch(called),
        )
        yield from visit(call.func)
        for position, argument in enumerate(() if is_marker else call.args):
            yield from visit(argument, position < len(shown) and bool(shown[position]))
        for keyword in call.keywords:
            if not (is_marker and keyword.arg == "context"):
                is_label = is_on_discord and keyword.arg in _SHOWN_KEYWORDS
                yield from visit(keyword.value, is_marker or is_label)

    return visit(ast.parse(source))
