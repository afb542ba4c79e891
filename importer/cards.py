"""Taboo decks."""

import re
from collections import Counter, defaultdict
from itertools import groupby, takewhile

from games.taboo.cards import load_deck
from importer import entries
from importer.documents import Fields, FileRefused, Rows, excerpt, find_delimiter, split_rows
from importer.entries import ID, WORD_HEADING, Imported, as_rows, clean, fault, spelling

MAX_TABOO_WORDS = 12
RawCard = tuple[str, list[str]]

_TARGET = r'((?:[^,;\t|"]|, ){1,100}?)'
_CARD_LINES = [
    re.compile(r"(?![^:-]*:[^,]*$)" + _TARGET + r"(?: ?[-=]+>| [-–]+|[-–]+ |[—→=…]|\.\.+)(.*)"),
    re.compile(_TARGET + r":(?![^,:]*+: [^,:]*+,)(.*)"),
    re.compile(r'([^,;\t|"]{1,100}?)[(\[]([^][()]*)[)\]]\W?'),
    re.compile(r'([^,;\t|":/]{1,100})/([^,]*)'),
]
_SEPARATORS = re.compile(r"[,;|，、،\t\n•·]")
_JOINERS = (" / ", " - ", " – ", "/", ":", "+", "-")
# The look-behind tries a run of punctuation once, not from each of its characters.
_NUMBERING = re.compile(r"(?:(?<![\W_])[\W_]++)?\d++[\W_]*")
_TABOO_HEADING = re.compile(
    "(?i)tab(oo|[uùú]|ou)|forbidden|banned|vietat|proh?ibi[td]|interdit|verbot|yasak|zakaz|запре[тщ]"
)
_LABEL = re.compile("(?i)name|title|deck|author|language|version|category|description|hint|clue")


def read_cards(document: object, imported: Imported) -> None:
    if isinstance(document, str):
        cards = _from_text(document, imported)
    else:
        cards = _from_table(rows, imported) if (rows := as_rows(document)) else _from_json(document)
    targets = Counter(target for target, *words in {(t, *w) for t, w in cards} if words)
    repeat = sum(count for count in targets.values() if count > 1) > max(2, targets.total() / 2)
    if repeat or (len(cards) == 2 and _TABOO_HEADING.match(cards[1][0])):
        raise FileRefused("Many cards have one target, or a field's name. Write a card a line.")
    # A slash or a hyphen may be part of a word, unless most cards are joined by it.
    lone = [words[0] for _, words in cards if len(words) == 1]
    joiners = [j for j in _JOINERS if " " in j or sum(j in w for w in lone) > len(cards) / 2]
    for target, words in cards:
        _add(imported, clean(target), _split(words[0], joiners) if len(words) == 1 else words)


def _split(text: str, joiners: list[str]) -> list[str]:
    text = re.sub(r"^[(\[](.*)[)\]]$|^([^.]*)\.$", r"\1\2", text.strip())
    joiner = next((j for j in joiners if j in text), "/" if text.count("/") > 1 else ",")
    words = _SEPARATORS.split(text) if _SEPARATORS.search(text) else text.split(joiner)
    return [entries.unquote(re.sub("^ (and|or) ", "", word)) for word in words]


def _add(imported: Imported, target: str, words: list[str]) -> None:
    words = list(filter(None, map(clean, words)))
    while words and words[-1] in "-–—":  # A dash at the end of a row marks an empty cell.
        words.pop()
    is_header = WORD_HEADING.fullmatch(target) and words and all(map(_TABOO_HEADING.search, words))
    if is_header or (_LABEL.fullmatch(target) and len(words) == 1):
        return imported.drop(target)
    if not words or len(words) > MAX_TABOO_WORDS:
        return imported.drop(target, f"it has {'too many' if words else 'no'} taboo words")
    for word in words:
        if reason := fault(word, needs_letters=False):
            return imported.drop(target, f"its taboo word {word[:50]!r} is unfit: {reason}")
    taboo = [w for at, w in enumerate(words) if spelling(w) not in map(spelling, words[:at])]
    return imported.add(target, {"target": target, "taboo": taboo})


def _from_text(text: str, imported: Imported) -> list[RawCard]:
    lines = entries.text_lines(text, imported)
    filled = [line.strip() for line in lines if line.strip()]
    forms = sorted(_CARD_LINES, key=lambda form: sum(not form.fullmatch(line) for line in filled))
    found = [next(filter(None, (form.fullmatch(line) for form in forms)), line) for line in filled]
    others = [line for line in found if isinstance(line, str)]  # Titles hold no comma.
    if 2 * len(others) < len(found) + ("," not in "".join(others)):
        return [(card, []) if isinstance(card, str) else (card[1], [card[2]]) for card in found]
    return _from_table(split_rows("\n".join(lines), find_delimiter(lines)), imported)


def _from_table(rows: Rows, imported: Imported) -> list[RawCard]:
    table, has_header = entries.tidy_table(rows)
    titles = [(row[0], list[str]()) for row in takewhile(lambda row: not any(row[1:]), table)]
    if len(titles) == len(table):
        return titles
    header, *body = table[len(titles) :]
    target, skipped, lone = 0, {0}, sum(not any(row[1:]) for row in body)
    if taboo := _taboo_columns(header):
        others = {title: at for at, title in enumerate(header[:20]) if at not in taboo}
        values = {t: {row[at] for row in body if at < len(row)} for t, at in others.items()}
        target = others.get(_target_field(values), 0)
        skipped = {target} | {at for at, title in enumerate(header) if title} - taboo
    elif len(imported.dropped) + bool(titles) + lone > max(1, len(body) - lone):
        raise FileRefused("Targets seem to stand above their taboo words. Write a card a line.")
    elif body and _stands_out(header, body):
        imported.drop(", ".join(filter(None, header)))
    elif _may_run_down(rows, header, body):
        raise FileRefused("The cards seem to run down columns. Give each a row, with no gaps.")
    elif not has_header:
        body.insert(0, header)
    words = ([cell for at, cell in enumerate(row) if cell and at not in skipped] for row in body)
    return titles + list(zip(("".join(row[target:][:1]) for row in body), words, strict=True))


def _may_run_down(rows: Rows, first: list[str], body: Rows) -> bool:
    """Whether capitals, labels, blocks as tall as a card or known cards point to columns."""
    heights = [len([*block]) for filled, block in groupby(rows, lambda r: any(r[1:])) if filled]
    is_odd = len(first) != 6 or heights[0] == 6 if heights[1:] else sum(map(bool, first)) > 7
    is_apart = "".join(first).isupper() and body[1:] and not any(r[0].isupper() for r in body)
    has_labels = sum(bool(_TABOO_HEADING.match("".join(row[:1]))) for row in rows[1:3]) == 2
    known = {card.target: card.taboo for card in load_deck("en")}
    down, across = (
        sum(word.lower() in known.get(top.lower(), ()) for top, *rest in cards for word in rest)
        for cards in (zip(first, *body[:5], strict=False), [first, *body[:20]])
    )
    has_blocks = is_odd and len({*heights}) == 1 and 3 < heights[0] < 8
    return bool(is_apart or has_labels or down > max(across, 1) or (has_blocks and down >= across))


def _stands_out(first: list[str], body: Rows) -> bool:
    """A heading is narrower than every card, or says Word and alone is in capitals."""
    heading, *cards = [_SEPARATORS.split(",".join(filter(None, r[1:]))) for r in [first, *body]]
    if len(heading) == 1 < min((len(words) for words in cards if any(words)), default=0):
        return True
    capitals = [word.strip()[:1].isupper() for words in cards for word in words]
    is_titled = WORD_HEADING.fullmatch(first[0]) and all(c[0].isupper() for c in first if c)
    return bool(is_titled and sum(capitals) < 0.1 * len(capitals))


def _taboo_columns(header: list[str]) -> set[int]:
    """None, unless the row is a header. In any language, one repeats or numbers a title."""
    stems = [_NUMBERING.sub("#", cell.casefold()) for cell in header]
    stem, times = Counter(filter(None, stems[1:])).most_common(1)[0]
    filled = sum(map(bool, stems[1:]))
    alike = {column for column, other in enumerate(stems) if other == stem}
    is_titled = any(map(WORD_HEADING.fullmatch, header))
    is_numbered = "#" in stem and any(re.search(r"(?<!\d)0?1(?!\d)", cell) for cell in header)
    is_series = is_numbered and len(alike) > 1 and (is_titled or times > max(1, filled / 2))
    named = {column for column, cell in enumerate(header) if column and _TABOO_HEADING.search(cell)}
    fits = filled == len(named) or (is_titled and filled <= len(named) + 3)  # Such as a topic.
    return alike if is_series or times == filled > 1 else named if fits else set()


def _from_json(value: object) -> list[RawCard]:
    if isinstance(value, Fields):
        decks = [h for _, h in value if h and isinstance(h, list) and isinstance(h[0], Fields)]
        objects = [(key, held) for key, held in value if isinstance(held, Fields) and not decks]
        if len(objects) > 1 and len({tuple(dict(card)) for _, card in objects}) == 1:
            return _from_json([Fields((("its key", key), *card)) for key, card in objects])
        if parts := [*decks, *(deck for _, deck in objects)]:
            return [card for part in parts for card in _from_json(part)]
        kind = list if any(isinstance(held, list) for _, held in value) else str
        return [(key, _words(held) if isinstance(held, kind) else []) for key, held in value]
    if not isinstance(value, list) or not all(isinstance(card, Fields) for card in value):
        raise FileRefused("The JSON should hold cards, each a target and a list of taboo words.")
    texts, cards = defaultdict(set), [(dict(card), _taboo_fields(card)) for card in value]
    for card, taboo in cards:
        for name in [name for name in card if isinstance(card[name], str) and name not in taboo]:
            texts[name].add(card[name])
    key = _target_field(texts)
    targets = (_words(card.get(key)) if key or len(card) > 1 else card for card, _ in cards)
    return [("".join(t), _words(*f.values())) for t, (_, f) in zip(targets, cards, strict=True)]


def _target_field(values: dict[str, set[str]]) -> str:
    """The one titled as such, or else the text that differs most from card to card."""
    titled = [name for name in values if WORD_HEADING.fullmatch(name)]
    others = [n for n in values if n[-2:].lower() != "id" and not all(map(ID.fullmatch, values[n]))]
    varied = {name: len(values[name] - {""}) for name in others}
    most = max(varied.values(), default=0)
    if len(best := titled or [name for name, count in varied.items() if count >= 0.8 * most]) > 1:
        raise FileRefused(f'Is the target {excerpt(" or ".join(best))}? Call its field "word".')
    return best[0] if best else ""


def _taboo_fields(card: Fields) -> dict[str, object]:
    """An object's list, or else its numbered fields, or else its text of several words."""
    lists = {name: held for name, held in card if isinstance(held, list)}
    numbered = {name: held for name, held in card if name[-1:].isdecimal()}
    joined = {
        n: h for n, h in card if re.search("[,;|]", "".join(_words(h))) and not _LABEL.match(n)
    }
    named = {n: h for n, h in (lists or numbered or dict(card)).items() if _TABOO_HEADING.search(n)}
    if len(fields := named or lists or numbered or joined) > 1 and (lists or not named | numbered):
        raise FileRefused(f"Which field holds the taboo words: {excerpt(' or '.join(fields))}?")
    return dict(fields)


def _words(*values: object) -> list[str]:
    items = [item for held in values for item in (held if isinstance(held, list) else [held])]
    words = [str(i) for i in items if i] if all(isinstance(i, str | None) for i in items) else []
    # A list's only word is not split at a hyphen, as the empty word after it shows.
    return [*words, ""] if words and (words,) == values and "," not in "".join(words) else words
