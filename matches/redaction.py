"""Reads one person's moves out of a match log, or takes their name and words out of it.

It works for any game: every free-text field of a move counts as typed.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from functools import partial
from typing import Any, TypeVar

from games.core import Action, AnyGame, Refused
from games.seats import ERASED_NAME, HIDDEN_NAME, Bot, Person, Record, Seating
from matches.entries import Dealt, Entry, Played, Seated, parse_entry
from matches.state import MatchState
from storage.match_log import LogRow

ERASED_TEXT = "[erased]"
HIDDEN_TEXT = "[hidden]"
_FREE_TEXT = (str, str | None)

RecordT = TypeVar("RecordT", bound=Record)


def moves_of(game: AnyGame, lines: Iterable[LogRow], person_id: int) -> list[Action]:
    entries = _with_authors((parse_entry(game, line.entry) for line in lines), person_id)
    return [entry.action for entry, own in entries if own and isinstance(entry, Played)]


def without_person(
    game: AnyGame, lines: Sequence[LogRow], person_id: int, alias: int
) -> list[LogRow]:
    """The log without the person's id, name and words, and without any text that quotes them.

    Raises if the new log would not replay to the same outcome.
    """
    entries = [parse_entry(game, line.entry) for line in lines]
    dealt, outcome = _dealt_text(entries), MatchState.replay(game, lines).outcome

    def plays_the_same(changed: Sequence[Entry]) -> bool:
        try:
            return MatchState.replay(game, _stored(lines, changed)).outcome == outcome
        except (Refused, ValueError, LookupError):
            return False

    own_moves: defaultdict[type[Action], set[int]] = defaultdict(set)
    for index, (entry, own) in enumerate(_with_authors(entries, person_id)):
        if own and isinstance(entry, Played):
            own_moves[type(entry.action)].add(index)
    typed: set[str] = set()

    def own_text(text: str, *, keep_dealt: bool) -> str:
        if not text.strip():
            return text
        if text in dealt:
            return text if keep_dealt else ERASED_TEXT
        typed.add(text.strip())
        return ERASED_TEXT

    # A dealt word stays only in the kinds of move that the rules read it from, such as a tap.
    for indexes in own_moves.values():
        erased = _edited_at(entries, indexes, partial(own_text, keep_dealt=False))
        if not plays_the_same(erased):
            erased = _edited_at(entries, indexes, partial(own_text, keep_dealt=True))
        entries = erased

    def others_text(text: str) -> str:
        # One bare word is somebody's own clue or guess, even if this person typed it too.
        is_quote = text not in dealt and not text.isalnum() and _mentions(text, typed)
        return ERASED_TEXT if is_quote else text

    entries = [_edited(e, others_text) if isinstance(e, Played) else e for e in entries]
    entries = _renamed(entries, {person_id: Person(id=alias, name=ERASED_NAME)}, ERASED_TEXT)
    if not plays_the_same(entries):
        raise ValueError(f"A {game.name} log depends on what was typed in it")
    return _stored(lines, entries)


def with_names_hidden(game: AnyGame, lines: Sequence[LogRow], hidden: Set[int]) -> list[LogRow]:
    """The log with these people under a stand-in name, and without any text that names them."""
    entries = [parse_entry(game, line.entry) for line in lines]
    stand_ins = {person_id: Person(id=person_id, name=HIDDEN_NAME) for person_id in hidden}
    return _stored(lines, _renamed(entries, stand_ins, HIDDEN_TEXT))


def _renamed(entries: Sequence[Entry], stand_ins: Mapping[int, Person], blank: str) -> list[Entry]:
    """Seat the stand-ins, and put `blank` in place of any text that names whom they replace."""
    dealt, names = _dealt_text(entries), set[str]()

    def replaced(who: Person | Bot) -> Person | Bot:
        if isinstance(who, Bot):
            return who.model_copy(update={"covering": who.covering and replaced(who.covering)})
        if who.id in stand_ins:
            names.update((who.name, str(who.id)))
        return stand_ins.get(who.id, who)

    def reseated(entry: Seated | Dealt) -> Entry:
        seating = tuple((seat, replaced(who)) for seat, who in entry.seating)
        if isinstance(entry, Seated) and entry.barred:
            entry = entry.model_copy(update={"barred": tuple(map(replaced, entry.barred))})
        return entry.model_copy(update={"seating": seating})

    def unnamed(text: str) -> str:
        return blank if text not in dealt and _mentions(text, names) else text

    entries = [reseated(e) if isinstance(e, Seated | Dealt) else e for e in entries]
    return [_edited(e, unnamed) if isinstance(e, Played) else e for e in entries]


def _mentions(text: str, phrases: Set[str]) -> bool:
    any_phrase = "|".join(map(re.escape, sorted(phrases)))
    return bool(phrases and re.search(rf"(?<!\w)(?:{any_phrase})(?!\w)", text, re.IGNORECASE))


def _dealt_text(entries: Iterable[Entry]) -> set[str]:
    return {t for e in entries if isinstance(e, Dealt) for t in _strings(e.setup.model_dump())}


def _stored(lines: Sequence[LogRow], entries: Sequence[Entry]) -> list[LogRow]:
    return [
        line._replace(entry=entry.model_dump_json())
        for line, entry in zip(lines, entries, strict=True)
    ]


def _edited_at(
    entries: Sequence[Entry], indexes: Set[int], edit: Callable[[str], str]
) -> list[Entry]:
    return [_edited(e, edit) if index in indexes else e for index, e in enumerate(entries)]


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
