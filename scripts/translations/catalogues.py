"""Reads, updates and checks the catalogues in translations/catalogues."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

from bot.languages import COMMAND_CONTEXT
from scripts.translations.commands import command_messages
from scripts.translations.source import ROOT, placeholders, source_messages

FOLDER = ROOT / "translations" / "catalogues"
_HEADER = "# gamenight's screens. The translations are model-written: see docs/languages.md."
_KEPT_AS_IT_IS = re.compile(r"\*\*|`[^`]+`|^#+ |^-# |\n", re.MULTILINE)
"""Markdown and commands, which a translation must have as often as its message does."""
LIMITS = {"button": 80, "form": 45, "menu": 100, COMMAND_CONTEXT: 100}
"""The most characters that Discord takes in a label, by the message's context."""


def template() -> Catalog:
    """Every message that needs a translation."""
    catalogue = Catalog()
    for message, plural, context, path in (*source_messages(), *command_messages()):
        key = (message, plural) if plural else message
        catalogue.add(key, locations=[(path, 0)], context=context or None)
    return catalogue


def path_of(language: str) -> Path:
    return FOLDER / f"{language}.po"


def read(language: str) -> Catalog:
    """A language's catalogue, or an empty one for a new language."""
    if not path_of(language).exists():
        return Catalog(
            locale=language,
            header_comment=_HEADER,
            project="gamenight",
            version="screens",
            msgid_bugs_address="none",
            last_translator="model-written",
            language_team="none",
            revision_date=datetime.now(UTC),
            fuzzy=False,
        )
    with path_of(language).open("rb") as file:
        return read_po(file)


def write(language: str, catalogue: Catalog) -> None:
    for message in catalogue:
        message.flags &= {"fuzzy"}  # Babel takes the "% o" of "50% of" for a format.
    with path_of(language).open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


def updated(language: str, wanted: Catalog) -> Catalog:
    catalogue = read(language)
    catalogue.update(wanted, no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def faults(catalogue: Catalog) -> Iterator[str]:
    """What is missing or wrong in a catalogue, a line for each message."""
    for message in catalogue:
        if message.id and (fault := fault_in(message)):
            yield f"{forms(message.id)[0]!r}: {fault}"


def fault_in(message: Message) -> str | None:
    english, translated = forms(message.id), forms(message.string)
    if message.fuzzy or not all(translated):
        return "it has no translation"
    wanted = placeholders(english[-1])
    # A singular may spell its number out, and one that English spells out may be needed.
    optional = {"count"} if message.pluralizable else set()
    for text in translated:
        try:
            used = placeholders(text)
        except ValueError:
            return "a brace is not closed"
        if used - optional != wanted - optional:
            return f"it needs the placeholders {sorted(wanted)}"
        if len(text) > (limit := LIMITS.get(message.context or "", len(text))):
            return f"it is past Discord's limit of {limit} characters"
    if Counter(_KEPT_AS_IT_IS.findall(translated[-1])) != Counter(
        _KEPT_AS_IT_IS.findall(english[-1])
    ):
        return "its bold type, headings, line breaks or `commands` differ"
    return None


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text or ""] if text is None or isinstance(text, str) else list(text)
