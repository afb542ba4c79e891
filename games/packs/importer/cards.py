"""Taboo decks."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from typing import Any

from games.core import Refused
from games.packs.importer.documents import (
    Document,
    Fields,
    Json,
    Rows,
    excerpt,
    find_delimiter,
    split_rows,
)
from games.packs.importer.entries import (
    WORD_HEADING,
    Imported,
    clean,
    fault,
    spelling,
    text_lines,
    tidy_table,
)

MAX_TABOO_WORDS = 12
Card = tuple[str, list[str]]

_TERM_LINE = re.compile(r'([^:：;\t|"]++)\s*[:：](.*)')
_SEPARATORS = re.compile(r"[,;|，、،\t\n]")
_NUMBERING = re.compile(r"(?:(?<![\W_])[\W_]++)?\d++[\W_]*")
"""The look-behind tries a run of punctuation once, not from each of its characters."""
_TABOO_HEADING = re.compile(
    r"tab(oo|[uùú]|ou)|forbidden|banned|vietat|proh?ibi[td]|interdit|verbot|yasak|zakaz|запре[тщ]",
    re.IGNORECASE,
)
_MOST_LABELS = 3
"""Columns beside the taboo words, such as a category, that a header may have."""


def read_cards(document: Document) -> Imported:
    imported = Imported()
    if isinstance(document, Json):
        cards: Iterable[Card] = _from_json(document.value)
    elif isinstance(document, str):
        cards = _from_text(document, imported)
    else:
        cards = _from_table(document, imported)
    for target, words in cards:
        _add(imported, clean(target), list(filter(None, map(clean, words))))
    return imported


def _add(imported: Imported, target: str, words: list[str]) -> None:
    if WORD_HEADING.fullmatch(target) and len(words) == 1 and _TABOO_HEADING.search(words[0]):
        return imported.drop(target, "it looks like a heading")
    if not words or len(words) > MAX_TABOO_WORDS:
        many = f"it has more than {MAX_TABOO_WORDS} taboo words"
        return imported.drop(target, many if words else "it has no taboo words")
    for word in words:
        if reason := fault(word):
            return imported.drop(target, f"its taboo word {word[:50]!r} is unfit: {reason}")
    distinct = {spelling(word): word for word in reversed(words)}
    taboo = [word for word in dict.fromkeys(words) if distinct[spelling(word)] == word]
    return imported.add(target, {"target": target, "taboo": taboo})


def _from_text(text: str, imported: Imported) -> Iterable[Card]:
    lines = text_lines(text, imported)
    terms = [_TERM_LINE.fullmatch(line.strip()) for line in lines]
    if sum(map(bool, terms)) > len(lines) / 2:
        pairs = zip(terms, lines, strict=True)
        return [
            (term[1], _SEPARATORS.split(term[2])) if term else (line, []) for term, line in pairs
        ]
    return _from_table(split_rows("\n".join(lines), find_delimiter(lines)), imported)


def _from_table(rows: Rows, imported: Imported) -> Iterator[Card]:
    table, has_header = tidy_table(rows)
    start = next((index for index, row in enumerate(table) if any(row[1:])), len(table))
    yield from ((row[0], []) for row in table[:start])
    if start == len(table):
        return
    header, *body = table[start:]
    target, taboo = 0, _taboo_columns(header)
    if taboo:
        others = {title: column for column, title in enumerate(header) if column not in taboo}
        columns = defaultdict(set)
        for row in body:
            for column, cell in enumerate(row):
                columns[column].add(cell)
        values = {title: columns[column] for title, column in others.items()}
        target = others.get(_target_field(values), 0)
    elif body and _stands_out(header, body):
        imported.drop(", ".join(filter(None, header)), "it looks like a heading")
    elif not has_header:
        body.insert(0, header)
    labels = {column for column, title in enumerate(header) if taboo and title} - taboo
    yield from (_card(row, target, labels) for row in body)


def _card(row: list[str], target: int = 0, labels: Container[int] = ()) -> Card:
    words = [cell for at, cell in enumerate(row) if cell and at != target and at not in labels]
    name = row[target] if target < len(row) else ""
    return name, _SEPARATORS.split(words[0]) if len(words) == 1 else words


def _stands_out(first: list[str], body: Rows) -> bool:
    """A heading is narrower than every card, or says Word and alone is in capitals."""
    cards = [words for _, words in map(_card, body) if words]
    if len(_card(first)[1]) == 1 < min(map(len, cards), default=0):
        return True
    capitals = [word.strip()[:1].isupper() for words in cards for word in words]
    is_titled = WORD_HEADING.fullmatch(first[0])
    all_capitals = all(cell[0].isupper() for cell in first if cell)
    return bool(is_titled and all_capitals and sum(capitals) < 0.1 * len(capitals))


def _taboo_columns(header: list[str]) -> set[int]:
    """None, unless the row is a header. In any language, one repeats or numbers a title."""
    stems = [_NUMBERING.sub("#", cell.casefold()) for cell in header]
    stem, times = Counter(filter(None, stems[1:])).most_common(1)[0]
    filled = sum(map(bool, stems[1:]))
    alike = {column for column, other in enumerate(stems) if other == stem}
    is_titled = any(map(WORD_HEADING.fullmatch, header))
    is_numbered = "#" in stem and any(re.search(r"(?<!\d)0?1(?!\d)", cell) for cell in header)
    if is_numbered and is_titled and len(alike) > 1:
        return alike
    if times > 1 and (times == filled or (is_numbered and times > filled / 2)):
        return alike
    named = {column for column, cell in enumerate(header) if column and _TABOO_HEADING.search(cell)}
    fits = filled == len(named) or (is_titled and filled <= len(named) + _MOST_LABELS)
    return named if fits else set()


def _from_json(value: Any) -> list[Card]:
    if isinstance(value, Fields):
        if decks := [held for _, held in value if _holds(held, Fields)]:
            return [card for deck in decks for card in _from_json(deck)]
        objects = [held for _, held in value if isinstance(held, Fields)]
        if len(objects) > 1 and len({tuple(key for key, _ in card) for card in objects}) == 1:
            return _from_json(objects)
        if objects:
            return [card for deck in objects for card in _from_json(deck)]
        return [(key, _words(held)) for key, held in value]
    if _holds(value, list):
        return [(row[0], row[1:]) for row in map(_words, value) if row]
    if not _holds(value, Fields):
        raise Refused("The JSON should hold cards, each a target and a list of taboo words.")
    texts: dict[str, set[str]] = {}
    for name, held in (pair for card in value for pair in card):
        if isinstance(held, str):
            texts.setdefault(name, set()).add(held)
    key = _target_field(texts)
    return [_from_object(card, key) for card in value]


def _target_field(values: dict[str, set[str]]) -> str:
    """The one titled as such, or else the text that differs most from card to card."""
    titled = [name for name in values if WORD_HEADING.fullmatch(name)]
    varied = {
        name: len(seen - {""})
        for name, seen in values.items()
        if not name.casefold().endswith("id") and not all(map(str.isdecimal, seen))
    }
    most = max(varied.values(), default=0)
    best = titled or [name for name, count in varied.items() if count >= 0.8 * most]
    if len(best) > 1:
        names = excerpt(" or ".join(best))
        raise Refused(f'It is not clear whether the target is {names}. Call its field "word".')
    return best[0] if best else ""


def _from_object(card: Fields, key: str) -> Card:
    lists = [(name, held) for name, held in card if isinstance(held, list)]
    named = [pair for pair in lists if _TABOO_HEADING.search(pair[0])] or lists
    if len(named) > 1:
        names = excerpt(" or ".join(name for name, _ in named))
        raise Refused(f"It is not clear which list holds the taboo words: {names}.")
    target = dict(card).get(key, named[0][0] if named and len(card) == 1 else "")
    return target if isinstance(target, str) else "", _words(named[0][1]) if named else []


def _words(held: Any) -> list[str]:
    if isinstance(held, str):
        return _SEPARATORS.split(held)
    if isinstance(held, list) and all(isinstance(word, str | None) for word in held):
        return [word for word in held if word]
    return []


def _holds(value: Any, kind: type) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, kind) for v in value)
