"""Turns clues into guesses, each with its chance of being the target."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from games.wordforms import Kinship, relate
from players.local.table import Floats, Rows
from players.local.taboo.knowledge import Knowledge
from players.local.taboo.measures import SHORTLISTED, Hearing
from players.local.taboo.reading import content_words

_RECENT_CLUES = 8
_LONGEST_CLUE = 400
_SPARE = 20
"""Words checked beyond those asked for. The ones further down have next to no chance."""
_GIVEN_AWAY = 1.0
"""What a word loses in log-odds when a clue holds its root or a part, as cluers try not to."""


class Blend(NamedTuple):
    """The fitted weights."""

    slopes: list[float]
    bias: float
    sharpening: float
    lift: float
    """The measurements are averages, so these two let several clues be surer than one."""

    def odds(self, measured: Floats, clues: int) -> Floats:
        """Each word's log-odds against the target's being off the shortlist."""
        single, extra = measured @ np.array(self.slopes) + self.bias, np.log(clues)
        return np.asarray(single + extra * (self.sharpening * single + self.lift), np.float32)


def guesses(
    knowledge: Knowledge, clues: Sequence[str], wrong: Sequence[str], count: int
) -> list[tuple[str, float]]:
    """Best first. What the chances lack of one is the chance of some other word."""
    hearing = Hearing.of(knowledge, [clue[:_LONGEST_CLUE] for clue in clues[-_RECENT_CLUES:]])
    size = SHORTLISTED + 2 * (count + len(wrong))
    if hearing.rows.size:
        entries = hearing.shortlist(size)
        blend = _blend(hearing.encoded is not None)
        odds = blend.odds(hearing.measure(entries), len(hearing.clues))
    else:
        entries, odds = _shots_in_the_dark(knowledge, size)
    said = set(content_words(" ".join(clues), knowledge.language))
    words, language = knowledge.glossary.words, knowledge.language
    found: list[int] = []
    for place in np.argsort(-odds, kind="stable"):
        word = words[entries[place]]
        closest = min(kinship(piece, said, language) for piece in word.split())
        if min(closest, kinship(word, wrong, language)) <= Kinship.INFLECTION:
            odds[place] = -np.inf
            continue
        odds[place] -= _GIVEN_AWAY * (closest < Kinship.UNCLEAR)
        found.append(place)
        if len(found) >= count + _SPARE:
            break
    chances = softmax(np.append(odds, 0))
    found.sort(key=lambda place: -odds[place])
    return [(words[entries[place]], float(chances[place])) for place in found[:count]]


def kinship(word: str, others: Iterable[str], language: str) -> Kinship:
    """The closest tie between a word and any of some others."""
    relations = filter(None, (relate(other, word, language) for other in others))
    return min((relation.kinship for relation in relations), default=Kinship.UNCLEAR)


def _shots_in_the_dark(knowledge: Knowledge, size: int) -> tuple[Rows, Floats]:
    """Everyday things, for clues that mean nothing to us."""
    _, mentions, concreteness, _ = knowledge.glossary.traits.T
    entries = np.argsort(-mentions - concreteness)[:size]
    return entries, np.full(len(entries), -np.log(knowledge.glossary.guessable), dtype=np.float32)


@cache
def _blend(has_encoder: bool) -> Blend:
    fitted = json.loads(files(__package__).joinpath("data/weights.json").read_bytes())
    return Blend(**fitted["encoder" if has_encoder else "table"])
