"""One person's part in a log: their moves, and the same log without them.

It needs nothing from a game. Any free text in a move counts as typed, unless it was dealt.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from games.core import Action, AnyGame
from games.seats import Bot, Person, Record, Seating
from matches.entries import Dealt, Entry, Played, Seated, parse_entry
from matches.state import MatchState
from storage.match_log import LogRow

ERASED_NAME = "Former player"
ERASED_TEXT = "[erased]"
_FREE_TEXT = (str, str | None)

RecordT = TypeVar("RecordT", bound=Record)


def moves_of(game: AnyGame, lines: Iterable[LogRow], person_id: int) -> list[Action]:
    entries = _with_authors((parse_entry(game, line.entry) for line in lines), person_id)
    return [entry.action for entry, own in entries if own and isinstance(entry, Played)]


def without_person(
    game: AnyGame, lines: Sequence[LogRow], person_id: int, alias: int
) -> list[LogRow]:
    """The log with the person's id, name and words gone, and so is any text that quotes them.

    Raises if the new log would not replay to the same outcome.
    """
    entries = [parse_entry(game, line.entry) for line in lines]
    dealt = {t for e in entries if isinstance(e, Dealt) for t in _strings(e.setup.model_dump())}
    names, typed = set(), set()

    def renamed(who: Person | Bot) -> Person | Bot:
        if isinstance(who, Bot):
            return who.model_copy(update={"covering": who.covering and renamed(who.covering)})
        if who.id != person_id:
            return who
        names.add(who.name)
        return Person(id=alias, name=ERASED_NAME)

    def own_text(text: str) -> str:
        if text in dealt or not text.strip():
            return text
        typed.add(text.strip())
        return ERASED_TEXT

    for index, (entry, own) in enumerate(list(_with_authors(entries, person_id))):
        if isinstance(entry, Seated | Dealt):
            seating = tuple((seat, renamed(who)) for seat, who in entry.seating)
            entries[index] = entry.model_copy(update={"seating": seating})
        elif own:
            entries[index] = _edited(entry, own_text)

    quotes = "|".join(map(re.escape, {str(person_id), *names, *typed}))
    quote = re.compile(rf"(?<!\w)(?:{quotes})(?!\w)", re.IGNORECASE)

    def others_text(text: str) -> str:
        is_talk = text not in dealt and (len(text.split()) > 1 or text in names)
        return ERASED_TEXT if is_talk and quote.search(text) else text

    entries = [_edited(e, others_text) if isinstance(e, Played) else e for e in entries]
    redacted = [
        line._replace(entry=entry.model_dump_json())
        for line, entry in zip(lines, entries, strict=True)
    ]
    if MatchState.replay(game, redacted).outcome != MatchState.replay(game, lines).outcome:
        raise ValueError(f"A {game.name} log depends on what was typed in it")
    return redacted


def _with_authors(entries: Iterable[Entry], person_id: int) -> Iterator[tuple[Entry, bool]]:
    """Each entry, and whether it is a move by this person."""
    seating: Seating = {}
    for entry in entries:
        if isinstance(entry, Seated | Dealt):
            seating = dict(entry.seating)
        who = seating[entry.seat] if isinstance(entry, Played) else None
        yield entry, isinstance(who, Person) and who.id == person_id


def _edited(record: RecordT, edit: Callable[[str], str]) -> RecordT:
    changes: dict[str, Any] = {}
    for name, field in type(record).model_fields.items():
        value = getattr(record, name)
        if isinstance(value, Record):
            changes[name] = _edited(value, edit)
        elif value and value != field.default and field.annotation in _FREE_TEXT:
            changes[name] = edit(value)
        elif field.annotation == tuple[str, ...]:
            changes[name] = tuple(map(edit, value))
    return record.model_copy(update=changes)


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _strings(list(value.items()))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _strings(item)
