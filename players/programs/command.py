"""A program's name, its command line, and what it may know of our environment."""

import hashlib
import os
import shlex
import shutil
import sys
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from games.core import Refused
from players.llm.settings import PROGRAM_PREFIX

MAX_COMMAND = 1000
USUAL_SECONDS = 60
_HARMLESS_VARIABLES = (
    *("PATH", "HOME", "USER", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "TMPDIR", "LD_LIBRARY_PATH"),
    *("PYTHONPATH", "VIRTUAL_ENV", "CONDA_PREFIX", "JAVA_HOME", "CUDA_VISIBLE_DEVICES"),
    *("XDG_CACHE_HOME", "XDG_DATA_HOME", "HF_HOME", "HF_HUB_OFFLINE", "GAMENIGHT_DATA_DIR"),
    *("SYSTEMROOT", "PATHEXT", "TEMP", "TMP", "USERPROFILE", "APPDATA", "LOCALAPPDATA"),
)
"""Only these are passed on, since a key can go by any name."""


class Command(NamedTuple):
    """How to start a program, and how long it may take over an answer."""

    words: tuple[str, ...]
    folder: Path
    """Where it runs."""
    seconds: float = USUAL_SECONDS
    variables: Collection[str] = ()
    """The names of further environment variables that it is meant to have."""

    def environment(self) -> dict[str, str]:
        names = (*_HARMLESS_VARIABLES, *self.variables)
        passed = {name: os.environ[name] for name in names if name in os.environ}
        # Otherwise a Python program that forgets to flush would seem never to answer.
        return passed | {"PYTHONUNBUFFERED": "1", "PYTHONUTF8": "1"}

    def fingerprint(self) -> str | None:
        """Tells a program's versions apart, by the files in its folder that the command names."""
        digests = []
        for path in (self.folder / word for word in self.words):
            with suppress(OSError):  # Most words are no file's name.
                if path.is_relative_to(self.folder) and path.is_file():
                    with path.open("rb") as file:
                        digests.append(hashlib.file_digest(file, "sha256").digest())
        return hashlib.sha256(b"".join(digests)).hexdigest()[:8] if digests else None


def is_program(model: str) -> bool:
    return model.startswith(PROGRAM_PREFIX)


def find_program(model: str, folder: Path) -> Command:
    """The command that `program:COMMAND` stands for. No shell reads it."""
    if len(model) > MAX_COMMAND or not model.isprintable():
        raise Refused(f"A program's command is one line of {MAX_COMMAND:,} characters at most.")
    lexer = shlex.shlex(model.removeprefix(PROGRAM_PREFIX), posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":
        lexer.escape = ""  # A backslash is part of a path there.
    try:
        name, *arguments = lexer
    except ValueError:
        raise Refused(f"{model}: write {PROGRAM_PREFIX}COMMAND, with any quotes closed.") from None
    folder = folder.absolute()
    is_path = Path(name).name != name
    # Our own environment's programs are found even when it has not been activated.
    search = os.pathsep.join([*os.get_exec_path(), str(Path(sys.executable).parent)])
    found = shutil.which(str(folder / name) if is_path else name, path=search)
    if not found:
        where = f"in {folder}" if is_path else f"on the PATH. Write ./{name} for one in {folder}"
        raise Refused(f"{model}: there is no program {name} that can be run {where}.")
    return Command((str(Path(found).absolute()), *arguments), folder)
