"""Turns what has been said about a card into guesses, each with its chance of being the target."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import softmax

from games.taboo.judge import judge
from games.taboo.reactions import CardTalk, without_opening
from games.wordforms import Kinship, lexicon, relate, squash
from players.local.clue_book import BLANK
from players.local.table import Floats, Rows
from players.local.taboo.knowledge import Knowledge
from players.local.taboo.pointers import pointed_to
from players.local.taboo.prediction import Prediction, Predictor
from players.local.taboo.ranker import Measurements, Ranker, load_ranker
from players.local.taboo.shortlist import Shortlister

_RECENT_CLUES = 6
_LONGEST_CLUE = 300
_RESCORED = 40
_SAME_START = 4
_GAP = re.compile(r"_{2,}|\b(?:blank(?:ety)?|dot dot dot)\b|(?<= )(?:\.{3,}|…)(?= )", re.IGNORECASE)


class Ranking(NamedTuple):
    """Words, with their log-odds against the target's being some other word."""

    words: list[str]
    odds: Floats


def tidied(clues: Sequence[str], language: str) -> tuple[str, ...]:
    """The newest clues, without their "um", and with any gap written as the clue book writes it."""
    parts = [part for clue in clues for part in clue[:_LONGEST_CLUE].split("; ") if part.strip()]
    cut = (without_opening(part, language) for part in parts[-_RECENT_CLUES:])
    return tuple(" ".join(_GAP.sub(BLANK, clue).lower().split()) for clue in cut)


def rank(
    knowledge: Knowledge, clues: Sequence[str], predictor: Predictor | None, extra: int = 0
) -> Ranking:
    """The words that `tidied` clues may mean. With `extra`, at least that many more are weighed."""
    shortlister, names = Shortlister.of(knowledge, clues), knowledge.candidates.words
    if not shortlister.understands:
        return _blind_guesses(knowledge, _RESCORED + extra)
    ranker = load_ranker(shortlister.ranker_name)
    if predictor is None:
        words = shortlister.words(extra)
        return Ranking([names[word] for word in words], ranker.odds(shortlister.measure(words)))
    words, measured = rescoring(shortlister, ranker, predictor, predictor.predict(clues), extra)
    return Ranking([predictor.words[word] for word in words], load_ranker("model").odds(measured))


def rescoring(
    shortlister: Shortlister,
    ranker: Ranker,
    predictor: Predictor,
    prediction: Prediction,
    extra: int = 0,
) -> tuple[Rows, Measurements]:
    """The tables' best words and the language model's, as measured by both."""
    proposed = shortlister.unsaid(predictor.proposals(prediction), predictor.words)
    listed = shortlister.words(extra)
    weighed = np.union1d(listed, predictor.bases[proposed])
    odds = ranker.odds(shortlister.measure(weighed))
    best = listed[np.argsort(-odds[np.searchsorted(weighed, listed)])[: _RESCORED + extra]]
    words = np.union1d(best, proposed)
    own = odds[np.searchsorted(weighed, predictor.bases[words])]
    joint, by_sentence = predictor.measure(prediction, words, own)
    joint = np.hstack((joint, shortlister.traits(predictor.bases[words])))
    return words, Measurements(joint, by_sentence)


def best_guesses(
    knowledge: Knowledge, ranking: Ranking, talk: CardTalk, count: int
) -> list[tuple[str, float]]:
    """Guesses with their chances, best first. Any chance left over is some other word's."""
    by_word = dict(zip(ranking.words, ranking.odds.tolist(), strict=True))
    by_word |= pointed_to(knowledge, by_word, talk)
    lemmas = lexicon(knowledge.language).lemmas
    tried = {squash(form) for guess in talk.wrong for form in (guess, *lemmas(guess))}
    words = sorted(by_word, key=lambda word: -by_word[word])
    found: list[str] = []
    for word in words:
        if len(found) == count:
            break
        # The judge is slow, so it sees only the pairs that begin alike.
        alike = (said for said in (*talk.wrong, *found) if word[:_SAME_START] in said.lower())
        if squash(word) in tried or any(
            judge(said, word, knowledge.language).correct for said in alike
        ):
            by_word[word] = -np.inf
        else:
            found.append(word)
    chances = dict(zip(words, softmax([*(by_word[word] for word in words), 0]), strict=False))
    return [(word, float(chances[word])) for word in found]


def kinship(word: str, others: Iterable[str], language: str) -> Kinship:
    """The closest tie between a word and any of some others."""
    relations = filter(None, (relate(other, word, language) for other in others))
    return min((relation.kinship for relation in relations), default=Kinship.UNCLEAR)


def _blind_guesses(knowledge: Knowledge, size: int) -> Ranking:
    """Everyday things, for clues that mean nothing to us."""
    _, mentions, concreteness, _ = knowledge.glossary.traits.T
    words = [knowledge.glossary.words[word] for word in np.argsort(-mentions - concreteness)[:size]]
    return Ranking(words, np.full(size, -np.log(knowledge.glossary.guessable), dtype=np.float32))
