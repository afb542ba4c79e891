"""Lets every command run in a terminal whose encoding is not UTF-8."""

import codecs
import sys
from io import TextIOWrapper

_ASCII_MARKS = dict(zip("■●☼☾◆○✖✓✗◷»·–…“”‘’×→", "RBSMA.X+x!>.-.\"\"''x>", strict=True))
"""The games tell cards and results apart by these marks, so a question mark would not do."""


def tolerate_any_encoding() -> None:
    """Replace what the standard streams cannot encode or decode, in place of raising."""
    codecs.register_error("ascii_marks", _ascii_marks)
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "ascii_marks")):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors=errors)


def _ascii_marks(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    characters = error.object[error.start : error.end]
    return "".join(_ASCII_MARKS.get(character, "?") for character in characters), error.end
