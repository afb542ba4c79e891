"""The languages that have a catalogue, and which of them the current task writes in."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO

ENGLISH = "en"
CATALOGUES = files(__package__) / "catalogues"

_current: ContextVar[str] = ContextVar("language", default=ENGLISH)
_loaded: dict[str, NullTranslations] = {ENGLISH: NullTranslations()}


@cache
def languages() -> tuple[str, ...]:
    """English, and then every language that has a catalogue."""
    names = (file.name for file in CATALOGUES.iterdir() if file.name.endswith(".po"))
    return (ENGLISH, *sorted(name.removesuffix(".po") for name in names))


def supported(locale: object) -> str | None:
    """Our language for a locale such as "pt-BR" or "es-419", if we have one."""
    language = str(locale).partition("-")[0]
    return language if language in languages() else None


def current_language() -> str:
    return _current.get()


def set_language(language: str) -> None:
    """Write in this language for the rest of the current task, and in the tasks that it starts."""
    _current.set(language)


@contextmanager
def in_language(language: str) -> Iterator[None]:
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


def load_catalogue(language: str) -> NullTranslations:
    """A language's messages. The first call compiles its file, which `prepare` does in a thread."""
    if language not in _loaded:
        _loaded[language] = _compile(language)
    return _loaded[language]


async def prepare(language: str) -> None:
    if language not in _loaded:
        await asyncio.to_thread(load_catalogue, language)


def _compile(language: str) -> NullTranslations:
    if language not in languages():
        return NullTranslations()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    # Compiling here means that a corrected file needs no build step.
    compiled = BytesIO()
    with (CATALOGUES / f"{language}.po").open("rb") as file:
        write_mo(compiled, read_po(file))
    compiled.seek(0)
    return GNUTranslations(compiled)
