"""Taboo decks. Each reader gives rows: a target, then its taboo words in one cell or several."""

import re
from collections import Counter
from itertools import groupby, pairwise

from games.taboo.cards import load_deck
from importer.documents import Fields, FileRefused, Rows, excerpt, find_delimiter, split_rows
from importer.entries import Imported, clean, fault, spelling
from importer.layout import ID, WORD_HEADING, as_rows, repeats, stands_out, text_lines, tidy_table
from translations import Text

MAX_TABOO_WORDS = 12
MAX_FIELDS = 30
_TARGET = r'((?:[^,;\t|"]|, ){1,100}?)'  # Short, and with no CSV delimiter.
_CARD_LINES = [
    re.compile(_TARGET + r":(?!.*: )(.*)"),  # lemon: sour, yellow (at the last colon)
    re.compile(_TARGET + r"(?: [-–=]+>? |[—→])(.*)"),  # lemon - sour, yellow
    re.compile(_TARGET + r"\(([^()]*)\)"),  # lemon (sour, yellow)
]
_NO_MARK = re.compile(r"[^,;\t|]{1,100}[^\w,;\t|] ?[a-z]\w*, ")  # lemon sour, yellow
_SEPARATOR = re.compile(r", and |[,;|，、،\t·]| [-–/] ")
_TABOO_HEADING = re.compile(
    "(?i)tab(oo|[uùú]|ou)|forbidden|banned|vietat|proh?ibi[td]|interdit|verbot|yasak|zakaz|запре[тщ]"
)
_LABELS = ("name", "title", "author", "language", "category", "description")


def read_cards(document: object, imported: Imported) -> None:
    if isinstance(document, str):
        rows = _from_text(document, imported)
    else:
        rows = _from_table(rows, imported) if (rows := as_rows(document)) else _from_json(document)
    has_fields = rows[1:] and WORD_HEADING.match(rows[0][0]) and _TABOO_HEADING.match(rows[1][0])
    if has_fields or repeats([row for row in rows if any(row[1:])], 0):
        raise _unclear(
            Text("Field names or categories stand where targets should: {row}."), rows[0]
        )
    # These may be part of a word, unless most cards have them.
    joiners = [mark for mark in "/:-" if sum(mark in row[-1] for row in rows) > len(rows) / 2]
    for target, *cells in rows:
        words = [*filter(None, cells)]
        _add(imported, clean(target), _split(words[0], joiners) if len(words) == 1 else words)


def _unclear(cause: Text, row: list[str]) -> FileRefused:
    """`cause` is a whole sentence, which quotes the row."""
    quoted = cause.format(row=repr(excerpt(clean(", ".join(row)))))
    return FileRefused(Text("{problem} Write 'word: a, b' lines.", problem=quoted))


def _split(text: str, joiners: list[str]) -> list[str]:
    if "\n" in text:  # It was a list in JSON.
        return text.split("\n")
    joiner = "/" if text.count("/") > 1 else next(iter(joiners), ",")
    return _SEPARATOR.split(text) if _SEPARATOR.search(text) else text.split(joiner)


def _add(imported: Imported, target: str, words: list[str]) -> None:
    words = [*{spelling(word): word for word in map(clean, words) if word}.values()]
    is_header = WORD_HEADING.fullmatch(target) and all(map(_TABOO_HEADING.search, words))
    if is_header or (target.lower() in _LABELS and len(words) == 1):
        return imported.drop(target)
    if not words:
        return imported.drop(
            target, Text("it has no taboo words", context="why an entry was dropped")
        )
    if len(words) > MAX_TABOO_WORDS:
        return imported.drop(
            target, Text("it has too many taboo words", context="why an entry was dropped")
        )
    for word in words:
        if reason := fault(word, needs_letters=False):
            unfit = Text(
                "its taboo word {word} is unfit: {reason}",
                context="why an entry was dropped",
                word=repr(word[:50]),
                reason=reason,
            )
            return imported.drop(target, unfit)
    return imported.add(target, {"target": target, "taboo": words})


def _from_text(text: str, imported: Imported) -> Rows:
    lines = text_lines(text, imported)
    filled = [*filter(None, map(str.strip, lines))]
    # The form that most lines have is tried first, since a target may hold another's mark.
    forms = sorted(_CARD_LINES, key=lambda form: sum(not form.fullmatch(line) for line in filled))
    cards = [next(filter(None, (form.fullmatch(line) for form in forms)), line) for line in filled]
    rows = [[card] if isinstance(card, str) else [*card.groups()] for card in cards]
    read = sum(len(row) > 1 for row in rows)
    # If every card wraps onto a second line, only half of the lines read as cards.
    if read > len(rows) / 2 or read == len(rows) / 2 > 1:
        for above, row in pairwise(rows):
            if not row[1:] and ("," in row[0] or above[-1].endswith(",")):
                raise _unclear(Text("This line is not a whole card: {row}."), row)
        return rows
    if filled[1:] and all(map(_NO_MARK.match, filled)):
        raise _unclear(Text("Nothing shows where the target ends: {row}."), filled[:1])
    return _from_table(split_rows("\n".join(lines), find_delimiter(lines)), imported)


def _from_table(rows: Rows, imported: Imported) -> Rows:
    table, has_header = tidy_table(rows)
    titles = [row for row in table if not any(row[1:])]
    if not (cards := [row for row in table if any(row[1:])]):
        return titles
    first, *body = cards
    is_titled, taboo = any(map(WORD_HEADING.fullmatch, first)), _taboo_columns(first)
    if taboo and (is_titled or len(taboo) > sum(map(bool, first[1:])) / 2):
        return titles + _by_header(first, body, taboo)
    if len(titles) + len(imported.dropped) >= len(cards) > 1:
        raise _unclear(Text("A target seems to stand above the line: {row}."), first)
    # A header may also show by its capitals, or by having one title over several taboo words.
    narrow = [row for row in cards if not _SEPARATOR.search(",".join(filter(None, row[1:])))]
    if has_header or (is_titled and stands_out(first, body)) or (body and narrow == [first]):
        imported.drop(", ".join(first))
        return titles + body
    if stands_out(first, body) or _runs_down(rows, cards):
        raise _unclear(Text("This seems to be a header, or cards run down columns: {row}."), first)
    if repeats(cards, -1) and not repeats(cards, 1):
        raise _unclear(Text("The last column seems to hold categories: {row}."), first)
    return titles + cards


def _runs_down(rows: Rows, cards: Rows) -> bool:
    """Whether each card runs down a column.

    The signs are known cards that read that way, or else blocks of rows as tall as a card.
    """
    known = {card.target: card.taboo for card in load_deck("en")}
    down, across = (
        sum(word.lower() in known.get(top.lower(), ()) for top, *rest in reading for word in rest)
        for reading in (zip(*cards[:6], strict=False), cards[:20])
    )
    heights = [len([*block]) for filled, block in groupby(rows, any) if filled]
    is_wide = all(any(row[8:]) for row in cards)
    has_blocks = {*heights} in ({4}, {5}, {6}) and (len(heights) > 1 or is_wide)
    return down > max(across, 1) or (has_blocks and down >= across)


def _taboo_columns(header: list[str]) -> set[int]:
    """The columns of taboo words: those titled so, or that repeat or number one title."""
    stems = [re.sub(r"\d+", "1", title) for title in header]
    counts = Counter(filter(None, stems))
    series = {title for title in header if counts[title] > 1 and ("1" in title or len(counts) == 2)}
    return {at for at, stem in enumerate(stems) if stem in series or _TABOO_HEADING.search(stem)}


def _by_header(header: list[str], body: Rows, taboo: set[int]) -> Rows:
    """The target is in the column titled so, or else in the one whose words vary most."""
    labels = {at for at, title in enumerate(header[:MAX_FIELDS]) if title} - taboo or {0}
    columns = {at: {row[at] for row in body if row[at:]} for at in labels}
    sizes = {at: sum(not ID.fullmatch(cell) for cell in columns[at]) for at in labels}
    titled = [at for at in labels if WORD_HEADING.fullmatch(header[at])]
    target, *rivals = titled or [at for at in labels if sizes[at] >= 0.8 * max(sizes.values())]
    if rivals:
        raise FileRefused(Text('Which field holds the target? Call it "word".'))
    rows = (row for row in body if row[target:])
    return [[row[target], *(row[at] for at in range(len(row)) if at not in labels)] for row in rows]


def _from_json(value: object) -> Rows:
    if isinstance(value, Fields):
        decks = [held for _, held in value if isinstance(held, list) and Fields in map(type, held)]
        objects = [held for _, held in value if isinstance(held, Fields)]
        # Several objects side by side are each a card.
        if parts := decks or ([objects] if objects[1:] else objects):
            return [row for part in parts for row in _from_json(part)]
        return [[key, _cell(held)] for key, held in value]
    if not isinstance(value, list) or {*map(type, value)} != {Fields}:
        raise FileRefused(Text("The JSON should hold cards, each a target and its taboo words."))
    pairs = [pair for card in value for pair in card]
    header = [*dict(pairs)][:MAX_FIELDS]
    if sum(isinstance(held, list) for held in dict(pairs).values()) == len(pairs):
        return _from_json(Fields(pairs))  # [{"lemon": [...]}, {"violin": [...]}]
    body = [[_cell(card.get(name)) for name in header] for card in map(dict, value)]
    lists = {at for row in body for at, cell in enumerate(row) if "\n" in cell}
    joined = {at for row in body for at, cell in enumerate(row) if "," in cell}
    named = _taboo_columns(header)
    taboo = (lists & named) or lists or named or joined
    if len(taboo) != 1 and (lists or not named):
        raise FileRefused(Text('Which field of the JSON holds the taboo words? Call it "taboo".'))
    return _by_header(header, body, taboo)


def _cell(value: object) -> str:
    """A text as it is, and a list as lines."""
    if isinstance(value, list):
        return "".join(f"{word}\n" for word in value if isinstance(word, str))
    return value if isinstance(value, str) else ""
