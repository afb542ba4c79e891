"""The words and the senses that go with a card."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein
from scipy.special import logsumexp

from games.wordforms import fold
from players.local.glossary import Gloss
from players.local.table import Floats, unit
from players.local.taboo.knowledge import Knowledge

_KEPT = 80
_CERTAIN = 4.0
_UNRELATED = -2.0
"""Pulls beyond these two tell no more."""


def senses(knowledge: Knowledge, target: str, taboo: Sequence[str]) -> list[Gloss]:
    """The target's senses that the card may mean, likeliest first: the taboo words tell which."""
    if (entry := knowledge.entry(target)) is None:
        return []
    glossary, fits = knowledge.glossary, {}
    for sense in glossary.senses(entry):
        gloss = glossary.gloss(sense)
        if knowledge.rows(text := " ".join(gloss)):
            prior = 0.05 * np.log(glossary.shares[sense]) + 0.12 * glossary.is_written[sense]
            fits[gloss] = prior + fit(knowledge, text, taboo)
    ranked = sorted(fits, key=lambda gloss: -fits[gloss])
    return [gloss for gloss in ranked if fits[gloss] > fits[ranked[0]] - 0.25]


def fit(knowledge: Knowledge, text: str, taboo: Sequence[str]) -> float:
    """How near a text is to the sense that the taboo words point to, up to 1."""
    space = knowledge.listener.table.spaces[-1]
    context, said = (
        space.units(np.array(knowledge.rows(it), dtype=np.intp)) for it in (" ".join(taboo), text)
    )
    return float((context @ said.T).max(axis=1, initial=0).sum() / max(len(context), 1))


def associations(knowledge: Knowledge, target: str, context: Sequence[str]) -> dict[str, float]:
    """Words that call up the target in the sense of `context`, with strengths, strongest first."""
    listener, rows = knowledge.listener, knowledge.sayable
    blends = [blend for word in context if (blend := listener.lookup.blend(word))]
    own = listener.lookup.blend(target)
    if not own and not blends:
        return {}
    pulls = listener.pulls(rows, [own, *blends]).clip(min=_UNRELATED)
    scores = pulls[:, 0].clip(max=_CERTAIN)
    if blends:
        trust, around = _trust(knowledge, target), np.minimum(pulls[:, 1:], 3)
        scores = trust * scores + (1 - trust) * 1.5 * around.mean(axis=1)
        # Favour the card's sense, so that DICE in a game does not bring up ONION.
        scores += np.sort(around)[:, -2:].mean(axis=1).clip(max=0)
    scores = scores - obscurity(listener.table.familiarity[rows])
    if knowledge.language != "en":
        scores += 2.5 * np.isin(rows, _described_together(knowledge, target))
    best = np.argsort(-scores)[:_KEPT]
    return {listener.table.words[rows[place]]: float(scores[place]) for place in best}


def most_telling(
    knowledge: Knowledge,
    target: str,
    options: Mapping[str, float],
    heard: Sequence[str],
    wrong: Sequence[str],
) -> Iterator[str]:
    """Associations, each the one that best tells the target from what it could be taken for.

    The rivals are the options themselves and the wrong guesses, which show what guessers think.
    After "moth, bee" this says FLUTTER for BUTTERFLY, and not one more insect.
    """
    listener = knowledge.listener
    own, words = listener.lookup.row(target), list(options)
    if own is None or not words or _trust(knowledge, target) < 0.5:
        yield from words
        return
    rows = [listener.table.rows[fold(word)] for word in words]
    earlier = [row for row in knowledge.rows(" ".join(heard)) if row not in rows]
    missed = knowledge.rows(" ".join(wrong))
    board = [{row: 1.0} for row in (own, *rows, *missed)]
    pulls = listener.pulls(np.array(rows + earlier), board).clip(_UNRELATED, _CERTAIN)
    pulls[np.arange(len(rows)), np.arange(len(rows)) + 1] = -np.inf  # No clue is the answer.
    belief = 0.2 * pulls[len(rows) :].sum(axis=0)
    belief[1 + len(rows) :] += 2
    strengths = np.array(list(options.values()))
    for _ in words:
        after = belief + 0.6 * pulls[: len(rows)]
        best = int(np.argmax(0.5 * strengths + after[:, 0] - logsumexp(after[:, 1:], axis=1)))
        yield words[best]
        belief, strengths[best] = 0.85 * after[best].clip(min=-50), -np.inf


def likeness(knowledge: Knowledge, one: str, other: str) -> float:
    """How alike two words are in meaning, up to 1; 0 if either is unknown."""
    rows = [row for row in map(knowledge.listener.lookup.row, (one, other)) if row is not None]
    if len(rows) < 2:
        return 0.0
    first, second = unit(knowledge.listener.table.spaces[0].vectors[rows])
    return float(first @ second)


def looks_alike(word: str, target: str) -> bool:
    """Whether a clue looks too like the target, though the buzzer passes it: "lull", LULLABY."""
    short, long = sorted((fold(word), fold(target)), key=len)
    if len(short) < 4:
        return len(short) == 3 and long.startswith(short)
    is_respelt = Levenshtein.normalized_similarity(short, long) > 0.8
    return is_respelt or short in long or short[:5] == long[:5]


def _trust(knowledge: Knowledge, target: str) -> float:
    """How far the table's idea of a word is to be trusted over the rest of its card."""
    table, row = knowledge.listener.table, knowledge.listener.lookup.row(target)
    if row is None:  # HOT DOG is neither hot nor a dog.
        return 0.15
    # Outside English, a word with no list of its own is known only by a guessed translation.
    is_listed = (table.links[[row]].indices < len(table.words)).any()
    return 0.7 if is_listed or knowledge.language == "en" else 0.3


def _described_together(knowledge: Knowledge, target: str) -> list[int]:
    """Rows for the words of the target's descriptions, and for those described by way of it."""
    glossary, entry = knowledge.glossary, knowledge.entry(target)
    own = [] if entry is None else [glossary.gloss(at).definition for at in glossary.senses(entry)]
    uses = glossary.usage @ (knowledge.term_rows == knowledge.listener.lookup.row(target))
    entries = np.searchsorted(glossary.starts, np.flatnonzero(uses), side="right") - 1
    described = [glossary.words[other] for other in entries]
    return knowledge.rows(" ".join(own + described))


def obscurity(familiarity: Floats) -> Floats:
    """What a word's score loses for being little known."""
    penalty: Floats = 1.2 * (3.6 - familiarity).clip(min=0)
    return penalty
