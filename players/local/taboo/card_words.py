"""The taboo words of a new card: those that a cluer would most want to say."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from games.wordforms import words
from players.local.clue_book import ClueBook, entry_key
from players.local.table import Floats, Rows
from players.local.taboo.associations import associations, fit, looks_alike, obscurity, senses
from players.local.taboo.knowledge import Knowledge
from players.local.taboo.reading import content_words, is_content
from players.local.taboo.wording import wording
from players.local.taboo.written_clues import book_entry, part_of_speech

_FADE = 0.75
"""How much each written clue counts, against the one before it."""
_RARE = 5.5
"""A word that is rarer than this in the clue book tells no more."""
_PUN = 0.55
"""A later clue that is this near to one word of a phrase plays on that word."""
_CONTEXT = 12
_KEPT = 60
_PART_WEIGHTS = {"n": 1.0, "a": 0.7, "v": 0.6, "r": 0.2, "": 0.85}
"""Nouns make the best taboo words."""
_KINDS = """
    singer rapper actor actress comedian host painter artist author writer composer president
    scientist billionaire golfer footballer boxer superhero villain princess band movie film show
    sitcom series cartoon anime musical song book novel game app website brand store restaurant
    city country island holiday pop disney marvel pixar nintendo netflix
"""
"""What a cluer says first about a name, wherever it comes in the written clues."""


def taboo_words(knowledge: Knowledge, target: str, wanted: int) -> list[str]:
    """The most obvious clues, of which none is a form of another. None for an unknown word."""
    found: list[str] = []
    for word in _candidates(knowledge, target):
        if len(found) == wanted:
            break
        pairs = (pair for other in (target, *found) for pair in ((word, other), (other, word)))
        if not any(knowledge.clashes(*pair) or looks_alike(*pair) for pair in pairs):
            found.append(word)
    return found


def _candidates(knowledge: Knowledge, target: str) -> list[str]:
    if written := book_associations(knowledge, target):
        return list(written)
    meanings = senses(knowledge, target, ())[:1]
    described = " ".join(f"{sense.definition} {sense.kind}" for sense in meanings)
    context = content_words(described, knowledge.language)[:6]
    if not context and not _is_known(knowledge, target):
        return []
    return list(associations(knowledge, target, context))


def _is_known(knowledge: Knowledge, target: str) -> bool:
    """Whether a card can be made for a word.

    An Italian phrase is a kind of its first word, while an English one can be anything.
    """
    lookup, parts = knowledge.listener.lookup, content_words(target, knowledge.language)
    if wording(knowledge.language).head_first and parts:
        return len(parts) == 1 or lookup.row(parts[0]) is not None
    return lookup.row(target) is not None


def book_associations(knowledge: Knowledge, target: str) -> dict[str, float]:
    """The words of the target's written clues and those that they call up, strongest first."""
    if (entry := book_entry(knowledge, target)) is None:
        return {}
    book, listener = knowledge.book, knowledge.listener
    said = _weighed_words(knowledge, target, book, book.clues(entry))
    known = {word: row for word in said if (row := listener.lookup.row(word)) is not None}
    rows = np.union1d(knowledge.sayable, np.array(list(known.values()), dtype=np.intp))
    strengths = _strengths(knowledge, target, rows, {known[word]: said[word] for word in known})
    best = np.argsort(-strengths)[:_KEPT]
    scores = {listener.table.words[rows[at]]: float(strengths[at]) for at in best}
    trust = 2 if listener.lookup.row(target) is not None else 5
    for word, weight in said.items():
        # The table lacks most names and compounds, so they count as middling.
        strength = strengths[np.searchsorted(rows, known[word])] if word in known else 1.5
        scores[word] = float(strength) + trust * (weight + 0.4 * (word in _KINDS.split()))
    return dict(sorted(scores.items(), key=lambda scored: -scored[1]))


def _strengths(knowledge: Knowledge, target: str, rows: Rows, said: Mapping[int, float]) -> Floats:
    """How strongly each row goes with the words that are said of the target, and with itself."""
    listener = knowledge.listener
    context = sorted(said, key=lambda row: -said[row])[:_CONTEXT]
    own = listener.lookup.row(target)
    parts = knowledge.rows(target) if own is None else [own]
    pulls = listener.pulls(rows, [{row: 1.0} for row in (*context, *parts)])
    around, direct = np.split(pulls, [len(context)], axis=1)
    around = (around.clip(-3, 2.5) + 3) * np.sqrt([said[row] for row in context])
    around[rows[:, None] == context] = 0
    support = np.sort(around)[:, -4:].sum(axis=1) / 4 - obscurity(listener.table.familiarity[rows])
    # A pull says how well a word singles the target out, but people reach for the plain ones.
    support += 0.8 * (listener.table.familiarity[rows] - 3.6).clip(0, 1.4) * (own is not None)
    pull = direct.max(axis=1, initial=-2)
    # A phrase is not its parts: PIECE OF CAKE has little to do with dessert.
    strengths: Floats = (
        support - 0.4 * pull.clip(0, 3) if own is None else support / 2 + 0.8 * pull.clip(max=4)
    )
    return strengths


def _weighed_words(
    knowledge: Knowledge, target: str, book: ClueBook, clues: Sequence[str]
) -> dict[str, float]:
    """The clues' words. Those that are rare, repeated or in an early clue weigh most."""
    uses: dict[str, float] = {}
    is_listed = knowledge.listener.lookup.row(target) is not None
    parts = [] if is_listed else content_words(target, knowledge.language)
    for place, clue in enumerate(clues):
        found = [
            word for word in _units(knowledge, book, clue) if not knowledge.clashes(word, target)
        ]
        is_pun = place > 0 and any(fit(knowledge, clue, [part]) > _PUN for part in parts)
        for word in found:
            weight = _FADE**place / len(found) ** 0.3 * (0.4 if is_pun else 1)
            uses[word] = uses.get(word, 0) + weight

    def telling(word: str) -> float:
        row = knowledge.listener.lookup.row(word)
        return 1.0 if row is None else float(knowledge.weights(np.array(row))) ** 0.7

    return {
        word: used**0.5
        * telling(word)
        * min(float(book.rarity[book.terms_in(word)].sum()) / _RARE, 1)
        * _PART_WEIGHTS[part_of_speech(knowledge, word)]
        for word, used in uses.items()
    }


def _units(knowledge: Knowledge, book: ClueBook, clue: str) -> Iterator[str]:
    """A clue's telling words. A name or a compound, such as "new york", stays in one piece."""

    def is_unit(run: Sequence[str]) -> bool:
        text, language = " ".join(run), knowledge.language
        is_whole = is_content(run[0], language) and is_content(run[-1], language)
        return is_whole and len(text) > 2 and (len(run) == 1 or entry_key(text) in book.numbers)

    rest = words(clue.replace("'s ", " "))
    while rest:
        unit = next((rest[:size] for size in (3, 2, 1) if is_unit(rest[:size])), [])
        if unit:
            yield " ".join(unit)
        rest = rest[len(unit) or 1 :]
