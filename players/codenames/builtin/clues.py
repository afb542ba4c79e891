"""The spymaster's search for the clue with the best expected outcome."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from games.codenames.referee import Verdict, judge_clue
from games.core import Level
from games.wordforms import fold, relate, words
from players.codenames.builtin.planning import leftover_costs, masks
from players.codenames.builtin.stakes import Stakes
from players.local.conventions import conventions
from players.local.evidence import find_links
from players.local.listener import Listener
from players.local.lookup import Blend, rows_of
from players.local.table import LINKS, Floats, Rows, WordTable


@dataclass(frozen=True)
class Position:
    """The uncovered words, as a spymaster sees them."""

    own: Sequence[str]
    opponent: Sequence[str]
    neutral: Sequence[str]
    assassin: Sequence[str]
    used: Sequence[str] = ()
    """Earlier clues."""
    solo: bool = False

    @property
    def board(self) -> list[str]:
        return [*self.own, *self.opponent, *self.neutral, *self.assassin]


@dataclass(frozen=True)
class ClueIdea:
    """A clue that the search found, and the words that it is meant for."""

    word: str
    targets: tuple[str, ...]


@dataclass(frozen=True)
class _LevelSettings:
    most_targets: int
    per_target: float
    """A charge on every target after the first, which makes for modest clues."""
    variety: float
    """The most expected gain that it gives up at random, so that its clues vary."""


_LEVELS = {
    Level.EASY: _LevelSettings(most_targets=2, per_target=0.6, variety=0.15),
    Level.NORMAL: _LevelSettings(most_targets=3, per_target=0.0, variety=0.03),
    Level.HARD: _LevelSettings(most_targets=4, per_target=0.0, variety=0.0),
}

# The listener was fitted on strangers guessing in a hurry; a partner who weighs the whole board
# is more decisive. But they also think differently, so any hint of the assassin is costly.
_DECISIVENESS = 1.4
_MOST_ASSASSIN_PULL = -2.5
_ASSASSIN_HAZARD = 0.1
"""This times the assassin's odds is the chance that a guess picks it over a good target."""
_STRAY_ODDS = 0.002
"""Any word at all may catch the eye of a partner who does not see the link that was meant."""
_PASSING_ODDS = 0.02
"""A partner gives up on a weak link, even when nothing else fits."""
# The best of thousands of clues is often one that the listener overrates. Those are seldom the
# ones that an association list confirms, and often those that rest on vectors alone.
_CONFIRMED = 0.2
_UNLINKED = -0.55
_SOUGHT = 0.35
"""A partner who is told the number looks for links that a hurried stranger would miss."""
_TRANSLATED = -1.7
_SECOND_HAND = -1.5
"""A clue for a name should be a word that describes it, and not merely one that is near those."""
_LEAST_PULL = -1.6
"""Below this a word would be found only by luck, and is no target."""
_PLAIN_PULL = 0.0
"""A clue that has no word above this looks like nonsense, however safe it is."""
_PLAINER = 0.03
"""Of two clues that are equally safe, the one with the stronger link is the better."""
_FORESIGHT = 0.7
_NEAR_ONE = 100
"""So many clues for a single word are tried, shared among the own words."""
_NEAR_SEVERAL = 220
_SECOND_LOOKS = 40
_INFORMED = 0.7
"""The weight of the second look. The two together overrate fewer links than either."""
_MOST_UNKNOWN = 2
_FAMILIAR = 4.0
_OBSCURITY_COST = 0.25


def best_clue(listener: Listener, position: Position, level: Level, rng: Random) -> ClueIdea:
    """A legal clue that is new to this match, for at least one of the own words."""
    return next(
        clue
        for clue in _ranked(listener, position, _LEVELS[level], rng)
        if _is_fair(clue.word, position, listener.language)
    )


def _ranked(
    listener: Listener, position: Position, level_settings: _LevelSettings, rng: Random
) -> Iterator[ClueIdea]:
    table, own = listener.table, len(position.own)
    readings = [listener.reader.read(word) for word in position.board]
    # A guess at a word's meaning is a reason to keep away from it, but none to build a clue on it.
    subjects = [
        reading.subjects if reading.is_known or place >= own else {}
        for place, reading in enumerate(readings)
    ]
    blends = [listener.stand_ins(blend) for blend in subjects]
    if not any(subjects[:own]):
        yield from _for_unknown_words(listener, position)
    # The whole vocabulary is the last resort, for a board that bars all of the shortlist.
    for rows in (_shortlist(table, blends[:own]), np.arange(table.clue_count)):
        trust = _trust(listener, rows, blends, position)
        noise = np.random.default_rng(rng.getrandbits(64)).random((len(rows), 1))
        charge = _OBSCURITY_COST * np.maximum(_FAMILIAR - table.familiarity[rows], 0)[:, None]
        charge -= level_settings.variety * noise
        rough = listener.pulls(rows, blends) + trust
        worth = _worth(rough, position, level_settings) - charge
        ranked_own = _likeliest(rough[:, :own], worth.shape[1])
        leftover = _FORESIGHT * leftover_costs(ranked_own, worth, own)
        order = np.argsort(-(worth - leftover[masks(ranked_own, own)]).max(axis=1), kind="stable")
        # Weighing the notes is slow, so clues get that second look a few at a time.
        for some in np.split(order, range(_SECOND_LOOKS, len(order), _SECOND_LOOKS)):
            informed = listener.informed_pulls(rows[some], subjects) + trust[some]
            pulls = _INFORMED * informed + (1 - _INFORMED) * rough[some]
            worth = _worth(pulls, position, level_settings) - charge[some]
            ranked_own = _likeliest(pulls[:, :own], worth.shape[1])
            worth -= leftover[masks(ranked_own, own)]
            for index in np.argsort(-worth.max(axis=1), kind="stable"):
                targets = ranked_own[index, : worth[index].argmax() + 1]
                word = table.words[rows[some[index]]]
                yield ClueIdea(word, tuple(position.own[at] for at in targets))


def _likeliest(pulls: Floats, count: int) -> Rows:
    return np.argsort(-pulls, axis=1, kind="stable")[:, :count]


def _for_unknown_words(listener: Listener, position: Position) -> Iterator[ClueIdea]:
    """Clues that say the one thing it knows of its last words: that they are odd.

    They are too risky when the assassin is odd too.
    """
    if all(map(listener.knows, position.assassin)):
        for clue in conventions(listener.language).odd:
            if (listener.pull(clue, position.assassin) < _MOST_ASSASSIN_PULL).all():
                is_alone = all(map(listener.knows, (*position.opponent, *position.neutral)))
                yield ClueIdea(clue, tuple(position.own[: _MOST_UNKNOWN if is_alone else 1]))


def _trust(listener: Listener, rows: Rows, board: Sequence[Blend], position: Position) -> Floats:
    """What to add to each clue's pull on each word, for the kind of link between them."""
    own, fatal = len(position.own), len(board) - len(position.assassin)
    backing = _backing(listener.table, rows, board[:own])
    trust = np.zeros((len(rows), len(board)), dtype=np.float32)
    trust[:, :own] = backing + _SOUGHT if listener.language == "en" else _translated(backing)
    for place, word in enumerate(position.own):
        if listener.reader.read(word).subjects.keys() - board[place].keys():
            trust[:, place] += np.where(np.isin(rows, list(board[place])), 0, _SECOND_HAND)
    trust[:, fatal:] = _backing(listener.table, rows, board[fatal:]) - _UNLINKED
    return trust


def _shortlist(table: WordTable, own: Sequence[Blend]) -> Rows:
    """A quick pass over every possible clue, for those near one, two or three own words."""
    rows = rows_of(own)
    if not rows.size:
        return np.arange(min(table.clue_count, 200))
    near = table.near_clues(rows)
    found = find_links(table, np.arange(table.clue_count), rows)
    np.add.at(near, (found.word, found.clue), 0.4 * found.strength)
    owners = _owners(own)
    by_word = [near[owners == owner].max(axis=0) for owner in np.unique(owners)]
    chosen = [_highest(nearness, _NEAR_ONE // len(by_word) + 1) for nearness in by_word]
    chosen += [_highest(nearness, _NEAR_SEVERAL) for nearness in _top_three(by_word)[1:]]
    return np.unique(np.concatenate(chosen))


def _top_three(by_word: Sequence[Floats]) -> list[Floats]:
    """Each clue's nearness to its nearest word, its second and its third. Sorting is slower."""
    top: list[Floats] = []
    for nearness in by_word:
        for rank, held in enumerate(top):
            top[rank], nearness = np.maximum(held, nearness), np.minimum(held, nearness)
        top = [*top, nearness][:3]
    return top


def _highest(values: Floats, count: int) -> Rows:
    return np.argpartition(values, -count)[-count:]


def _owners(blends: Sequence[Blend]) -> Rows:
    """For each of `rows_of(blends)`, the index of its blend."""
    return np.array([place for place, blend in enumerate(blends) for _ in blend], dtype=np.intp)


def _backing(table: WordTable, clues: Rows, board: Sequence[Blend]) -> Floats:
    """How much more or less than its pull each clue is trusted to lead to each word."""
    found = find_links(table, clues, rows_of(board))
    word = _owners(board)[found.word]
    is_written = found.kind % len(LINKS) == LINKS.index("written")
    backing = np.full((len(clues), len(board)), _UNLINKED, dtype=np.float32)
    backing[found.clue, word] = 0
    backing[found.clue[is_written], word[is_written]] = _CONFIRMED
    return backing


def _translated(backing: Floats) -> Floats:
    """Outside English, all but the written lists came through a translation that can be wrong."""
    return np.where(backing > 0, backing, _TRANSLATED).astype(np.float32)


def _worth(pulls: Floats, position: Position, level_settings: _LevelSettings) -> Floats:
    """Each clue's expected gain for each number, if the partner guesses until the first miss."""
    stakes = Stakes.of(len(position.own), len(position.opponent), solo=position.solo)
    ends = np.cumsum([len(position.own), len(position.opponent), len(position.neutral)])
    own, *wrong = np.split(pulls, ends, axis=1)
    opponent, neutral, assassin = (
        (np.exp(_DECISIVENESS * part) + stray).sum(axis=1, keepdims=True)
        for part, stray in zip(wrong, (_STRAY_ODDS, _STRAY_ODDS, _STRAY_ODDS / 4), strict=True)
    )
    ascending = np.sort(own, axis=1)
    targets = ascending[:, ::-1][:, : level_settings.most_targets]
    right = np.cumsum(np.exp(_DECISIVENESS * ascending), axis=1)[:, ::-1][
        :, : level_settings.most_targets
    ]
    total = right + opponent + neutral + assassin + _PASSING_ODDS
    hit = right / total
    step = np.arange(hit.shape[1])
    finishes = (step == len(position.own) - 1) & (step > 0)
    prize = 1 + stakes.reach * step + stakes.finish * finishes
    gain = hit * prize - (opponent * stakes.opponent + assassin * stakes.assassin) / total
    gain -= _ASSASSIN_HAZARD * assassin * stakes.assassin
    reached = np.cumprod(hit, axis=1) / hit
    worth = np.cumsum(reached * gain, axis=1) - level_settings.per_target * step
    worth[(targets < _LEAST_PULL - stakes.reach) & (step > 0)] = -np.inf
    worth -= np.maximum(_PLAIN_PULL - targets[:, :1], 0)
    worth += _PLAINER * targets[:, :1]
    worth -= 10 * np.maximum(wrong[-1] - _MOST_ASSASSIN_PULL, 0).sum(axis=1, keepdims=True)
    return np.asarray(worth, dtype=np.float32)


def _is_fair(clue: str, position: Position, language: str) -> bool:
    visible = [part for word in position.board for part in words(word)]
    return (
        not any(_look_alike(clue, other) for other in (*visible, *position.used))
        and not any(relate(clue, earlier, language) for earlier in position.used)
        and judge_clue(clue, position.board, language).verdict is Verdict.LEGAL
    )


def _look_alike(first: str, second: str) -> bool:
    """An overlap that may be legal, but would start an argument."""
    short, long = sorted((fold(first), fold(second)), key=len)
    return (len(short) > 2 and long.startswith(short[:5])) or (len(short) > 3 and short in long)
