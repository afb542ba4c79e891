"""Turns beliefs into one bot's confidences, by its temperament."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from games.codenames.actions import WORTH_GUESSING
from games.codenames.view import CodenamesView
from players.codenames.builtin.beliefs import Beliefs
from players.codenames.strategy import WORTH_EXTRA_GUESS
from players.personas import PERSONAS, Temperament

_CAUTION = {Temperament.BOLD: -0.04, Temperament.LATERAL: 0.02, Temperament.CAREFUL: 0.08}
_LEAST_EDGE = 0.1
"""A guess must beat a blind one by this much, however little a miss would cost."""
_EXTRA_EDGE = 0.12
_ANY_CHANCE = 1e-4


@dataclass(frozen=True)
class Opinion:
    """One bot's confidence in each word, and the guesses that it would make."""

    beliefs: Beliefs
    temperament: Temperament
    confidence: Mapping[str, float]
    ranking: list[str]
    picks: list[str]
    """What it would guess from here, in order. Empty means pass."""


def temperament_of(name: str) -> Temperament:
    return PERSONAS[name].temperament if name in PERSONAS else Temperament.LATERAL


def form_opinion(view: CodenamesView, beliefs: Beliefs, temperament: Temperament) -> Opinion:
    blind = view.agents_left[view.team] / len(view.uncovered)
    least = blind + _LEAST_EDGE * (1 - blind)
    bar = min(max(beliefs.break_even + _CAUTION[temperament], least), 0.8)
    turn = view.turns[-1]
    ranking = sorted(beliefs.ours, key=lambda word: -beliefs.ours[word])
    extra_bar = bar + _EXTRA_EDGE
    due = max((turn.number or 0) - len(turn.guesses), 0)
    # By the extra guess this clue's words are all found, so its runner-up has no chance left.
    is_spent = beliefs.owed.keys().isdisjoint(ranking[: due + 1]) and not beliefs.is_last_chance
    if turn.number and is_spent and due < len(ranking):
        extra_bar = max(extra_bar, 0.01 + 0.99 * beliefs.ours[ranking[due]])
    if beliefs.must_go_on:  # To pass is to lose, so even a blind guess is better.
        bar, extra_bar = _ANY_CHANCE, 2 * _ANY_CHANCE
    scale = [0, bar, extra_bar, 1], [-10, WORTH_GUESSING, WORTH_EXTRA_GUESS, 10]
    scaled = np.interp(list(beliefs.ours.values()), *scale).round(4)
    confidence = dict(zip(beliefs.ours, scaled.tolist(), strict=True))
    picks = []
    most = min(turn.guesses_left or len(ranking), view.agents_left[view.team])
    for made, word in enumerate(ranking[:most], start=len(turn.guesses)):
        needed = WORTH_EXTRA_GUESS if made == turn.number else WORTH_GUESSING
        if made and confidence[word] < needed:
            break
        picks.append(word)
    return Opinion(beliefs, temperament, confidence, ranking, picks)
