"""An operative's chance that each word is the team's, from every clue given so far."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from games.codenames.setup import CardKind, other
from games.codenames.view import CodenamesView, Turn
from games.core import Level
from players.codenames.builtin.stakes import Stakes
from players.local.listener import Listener

Chances = NDArray[np.float64]
Pulls = Mapping[str, Mapping[str, float]]
"""The pull of each clue that the operative heeds on each word of the board."""

_TRUST = 0.9
"""How far a guesser's preferences reveal what was meant."""
_OLD_CLUE = 0.85
_THEIR_CLUE = 0.6
_EASY_BLUR = 0.9


@dataclass(frozen=True)
class Beliefs:
    """What an operative concludes about each uncovered word from the clues so far."""

    ours: Mapping[str, float]
    """The chance that each uncovered word is one of the team's agents."""
    meant: Mapping[str, float]
    """The chance that the clue in play was meant for it."""
    owed: Mapping[str, str]
    """Words that fit an unfinished earlier clue better than this one, and that clue."""
    break_even: float
    """The chance at which one more guess is as good as passing."""
    is_last_chance: bool
    """Whether the opponents need only one more agent."""
    must_go_on: bool
    """Whether it is the last chance, and enough guesses are left to win now."""


def believe(listener: Listener, view: CodenamesView) -> Beliefs:
    """Weigh the clue in play, the team's unfinished clues and, when playing hard, the others'."""
    level, words = view.options.level, view.uncovered
    *earlier, turn = view.turns
    pulls = _pulls(listener, view)
    meant = _meant(pulls, view, len(earlier))
    own_left = view.agents_left[view.team]
    luck = max(own_left - meant.sum(), 0) / max(len(words) - meant.sum(), 1)
    otherwise = np.full(len(words), luck)
    # A clue for all of the last agents sums to their number, and rounding must not decide this.
    heeds_old_clues = meant.sum() < own_left + 1e-9
    owed: dict[str, str] = {}
    for index, past in enumerate(earlier if level is not Level.EASY else ()):
        if past.team == view.team:
            left_over = _OLD_CLUE * _meant(pulls, view, index)
            otherwise += (1 - otherwise) * left_over * heeds_old_clues
            fits = np.flatnonzero(left_over > np.maximum(meant, 0.45))
            owed |= {words[at]: past.clue for at in fits}
        elif level is Level.HARD:
            otherwise *= 1 - _THEIR_CLUE * _meant(pulls, view, index)
    if turn.number == 0:  # The clue names what to avoid.
        pull = np.array([pulls[turn.clue][word] for word in words])
        otherwise *= 1 - membership(np.exp(_TRUST * pull), 1)
    # The team has only so many agents: what the clues explain leaves less for luck.
    explained = (otherwise - luck).clip(min=0) @ (1 - meant)
    otherwise *= 1 - (1 - otherwise) * min(explained / max(own_left - meant.sum(), 1e-6), 1)
    ours = meant + (1 - meant) * otherwise
    is_last_chance = view.options.mode != "solo" and view.agents_left[other(view.team)] == 1
    return Beliefs(
        ours=dict(zip(words, ours.tolist(), strict=True)),
        meant=dict(zip(words, meant.tolist(), strict=True)),
        owed=owed,
        break_even=_break_even(view, is_last_chance),
        is_last_chance=is_last_chance,
        must_go_on=is_last_chance and own_left <= (turn.guesses_left or own_left),
    )


def _pulls(listener: Listener, view: CodenamesView) -> Pulls:
    is_hard = view.options.level is Level.HARD
    clues = [turn.clue for turn in view.turns if is_hard or turn.team == view.team]
    by_clue = listener.pull_by_clue(clues, view.words)
    return {clue: dict(zip(view.words, by_clue[clue].tolist(), strict=True)) for clue in clues}


def _meant(pulls: Pulls, view: CodenamesView, index: int) -> Chances:
    """For each uncovered word, the chance that one turn's clue was meant for it."""
    turn = view.turns[index]
    # Agents that were covered on later turns may have been among its targets.
    later = [word for after in view.turns[index + 1 :] for word in _found(view, after, turn.team)]
    words = [*view.uncovered, *later]
    missing = 0 if turn.number is None else turn.number - len(_found(view, turn, turn.team))
    if turn.number is not None and missing <= 0 and turn is not view.turns[-1]:
        return np.zeros(len(view.uncovered))
    pull = np.array([pulls[turn.clue][word] for word in words])
    if view.options.level is Level.EASY:
        blur = (Random(f"{turn.clue} {word}").uniform(-_EASY_BLUR, _EASY_BLUR) for word in words)
        pull += np.fromiter(blur, float)
    chances: Chances
    if turn.number is None:
        chances = 1 / (1 + np.exp(1 - pull))
    elif missing <= 0:  # Nothing is owed, but the best fit should still come first.
        chances = 0.01 * membership(np.exp(_TRUST * pull), 1) * (turn.number > 0)
    else:
        chances = membership(
            np.exp(_TRUST * pull), min(missing, view.agents_left[turn.team] + len(later))
        )
    return chances[: len(view.uncovered)]


def _found(view: CodenamesView, turn: Turn, team: str) -> list[str]:
    return [word for word in turn.guesses if view.covered.get(word) is CardKind(team)]


def membership(odds: Chances, size: int) -> Chances:
    """Each word's chance of being in a set of `size`, drawn in proportion to its odds' product."""
    if size >= len(odds):
        return np.ones(len(odds))
    # sums[i, k] totals the products of k words other than word i.
    sums = np.zeros((len(odds), size + 1))
    sums[:, 0] = 1
    for others in (odds * (1 - np.eye(len(odds)))).T:
        sums[:, 1:] += others[:, None] * sums[:, :-1]
    inside = odds * sums[:, size - 1]
    chances: Chances = inside / (inside + sums[:, size])
    return chances


def _break_even(view: CodenamesView, is_last_chance: bool) -> float:
    own, opposing = view.agents_left[view.team], view.agents_left[other(view.team)]
    stakes = Stakes.of(own, opposing, solo=view.options.mode == "solo")
    wrong = max(len(view.uncovered) - own, 1)
    # A spymaster steers clear of the assassin, so it is behind fewer misses than its share.
    miss = (opposing * stakes.opponent + 0.4 * stakes.assassin) / wrong
    hit = 1 + (stakes.finish / own if own == 1 or is_last_chance else 0)
    return min(miss / (hit + miss), 0.7)
