"""Follows a reaction such as "close" or "the longer word" from the guesses that it is about."""

from collections.abc import Mapping

import numpy as np

from games.taboo.reactions import CardTalk, Pointer
from games.wordforms import Kinship, relate, squash
from players.local.clue_book import stem
from players.local.taboo.knowledge import Knowledge

_NEAR = 3.0
"""What a word of the very same meaning as the guess gains in log-odds."""
_UNRELATED = 0.25
"""The likeness of words that have only a topic in common."""
_SPELT_SO = 3.0
"""What a word gains by being the longer, shorter or other form that was asked for."""
_UNLISTED_PLACE = 10
"""The place from which an everyday word starts when the clues alone did not suggest it."""
_EVERYDAY = 4.5
_SHORTEST = 3


def pointed_to(knowledge: Knowledge, odds: Mapping[str, float], talk: CardTalk) -> dict[str, float]:
    """New log-odds for the words that the cluer's reaction favours."""
    if talk.pointer is None or not odds:
        return {}
    raised = {word: odds[word] + gain for word, gain in _near(knowledge, [*odds], talk).items()}
    if talk.pointer is not Pointer.NEAR:
        table, candidates = knowledge.listener.table, knowledge.candidates
        start = sorted(odds.values(), reverse=True)[:_UNLISTED_PLACE][-1]
        for number in _respelt(knowledge, talk):
            word = candidates.words[number]
            familiarity = table.familiarity[candidates.rows[number]] * candidates.in_table[number]
            least = start - max(_EVERYDAY - float(familiarity), 0)
            raised[word] = max(raised.get(word, least), least) + _SPELT_SO
    return raised


def _near(knowledge: Knowledge, words: list[str], talk: CardTalk) -> dict[str, float]:
    space, candidates = knowledge.listener.table.spaces[0], knowledge.candidates
    guessed = space.units(np.array(knowledge.rows(" ".join(talk.pointed_at)), dtype=np.intp))
    rows = candidates.rows[[candidates.number(word) or 0 for word in words]]
    likeness = (space.units(rows) @ guessed.T).max(axis=1, initial=0)
    gains = _NEAR * (likeness - _UNRELATED).clip(min=0) / (1 - _UNRELATED)
    return dict(zip(words, gains.tolist(), strict=True))


def _respelt(knowledge: Knowledge, talk: CardTalk) -> set[int]:
    """The candidates that hold a guess, that it holds, or that share its root, as was asked."""
    numbers, words = knowledge.candidates.numbers, knowledge.candidates.words
    found = set()
    for guess in talk.pointed_at:
        if len(key := squash(guess)) < _SHORTEST:
            continue
        if talk.pointer is Pointer.LONGER:
            root = stem(key, knowledge.language)
            found |= {
                n for other, n in numbers.items() if other.startswith(root) or other.endswith(key)
            }
        elif talk.pointer is Pointer.SHORTER:
            parts = (part for cut in range(_SHORTEST, len(key)) for part in (key[:cut], key[-cut:]))
            found |= {numbers[part] for part in parts if part in numbers}
        else:
            for number in (n for other, n in numbers.items() if other.startswith(key[:_SHORTEST])):
                relation = relate(guess, words[number], knowledge.language)
                if relation and relation.kinship <= Kinship.DERIVATION:
                    found.add(number)
    return found
