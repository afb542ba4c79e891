"""Asks the language model which word the clues lead to, and measures words against its answer."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from games.taboo.judge import judge
from games.taboo.reactions import is_unfinished
from games.wordforms import lexicon
from players.local.clue_book import BLANK
from players.local.language_model import LanguageModel, Tokens
from players.local.table import Floats, Rows
from players.local.taboo.candidates import Candidates
from players.local.taboo.ranker import Measurements
from players.local.taboo.reading import is_content

_EXAMPLES = {
    "you wear it round your neck when it's cold": "scarf",
    "to make something less tight": "loosen",
    "uh the guy with the hammer; loki's brother": "Thor",
    "better late than": "never",
    "is yellow, has a horn; found in cities; you pay the driver": "taxi",
    "not the floor but": "ceiling",
    "the early ___ gets the worm": "bird",
    "how you feel when your friend has what you want": "jealous",
    "six flags; loops and screaming": "roller coaster",
}
_QUIZ = "Guess the word from the clues.\n\n" + "".join(
    f"Clues: {clues}\nAnswer: {answer}\n\n" for clues, answer in _EXAMPLES.items()
)
_DEFINITIONS = (
    "Vocabulary: match each definition to its word.\n\n"
    '"to make something less tight" = loosen\n'
    '"something that you sit on" = chair\n'
    '"not willing to wait; restless" = impatient\n'
    '"in a way that makes no noise" = quietly\n'
    '"the act of getting to a place" = arrival\n'
    '"a big group of people" = crowd\n'
)
_SENTENCES = (
    "Finish each sentence with the obvious word.\n\n"
    "She locked the door and put the key in her pocket.\n"
    "Better late than never.\n"
    "It was so cold that the lake began to freeze.\n"
    "May the force be with you.\n"
)
_QUIZ_TOKENS = 64
_SENTENCE_TOKENS = 40
"""With `_QUIZ_TOKENS`, this bounds the time that a guess takes."""
_PROPOSED = 12
_LEAST = -16.0
"""Log-chances below this tell no more."""


class Prediction(NamedTuple):
    """The log-chance of each next token, after the clues as a quiz and after each open sentence."""

    quiz: Floats
    definition: Floats
    """After the clues as a definition. For long clues, it is `quiz` again."""
    sentences: Floats
    traits: Floats
    """Of each sentence: having a blank, being plainly unfinished, and being the newest clue."""


class Predictor:
    """The language model with its examples read, and the first tokens of every candidate.

    Its words are the candidates, and then forms of them such as SAT, which only it can choose.
    """

    def __init__(self, model: LanguageModel, candidates: Candidates) -> None:
        self._model = model
        openings = [model.tokens(text) for text in (_QUIZ, _DEFINITIONS, _SENTENCES)]
        self._quiz, self._definitions, self._sentences = openings
        self._examples = model.nothing_read()
        for text in openings:
            self._examples = model.read(text, self._examples)
        forms = _forms(model.whole_words(), candidates)
        self.words = [*candidates.words, *forms]
        self.bases: Rows = np.array([*range(len(candidates.words)), *forms.values()])
        """For each word, the candidate that it is, or is a form of."""
        spellings: Rows = np.fromiter(map(self._spellings, self.words), np.dtype((np.int32, 7)))
        self._firsts, self._lasts = spellings[:, :3], spellings[:, 3]
        self._is_whole = spellings[:, 4:] > 0
        self._sharing = np.log(np.bincount(self._firsts[:, 0])[self._firsts[:, 0]])

    def predict(self, clues: Sequence[str]) -> Prediction:
        """One run of the model. Of long clues it reads the end."""
        tokens = self._model.tokens
        asked = tokens(f" {'; '.join(clues)}")[-_QUIZ_TOKENS:]
        texts: list[Tokens] = [self._quiz + tokens("Clues:") + asked + tokens("\nAnswer:")]
        if 2 * len(asked) <= _QUIZ_TOKENS:
            texts.append(self._definitions + tokens(f'"{"; ".join(clues)}" ='))
        questions = len(texts)
        traits, room = [], _SENTENCE_TOKENS
        for age, clue in enumerate(reversed(clues)):
            opening, blank, _ = clue.partition(BLANK)
            opening, is_open = opening.strip(" .,!?"), is_unfinished(clue, "en")
            sentence = tokens(opening[:1].upper() + opening[1:] or "The")
            if not age or ((blank or is_open) and len(sentence) <= room):
                texts.append(self._sentences + sentence[-room:])
                traits.append((bool(blank), is_open, not age))
                room -= len(sentence)
        scores = self._model.next_tokens(texts, self._examples)
        return Prediction(
            scores[0], scores[questions - 1], scores[questions:], np.array(traits, np.float32)
        )

    def proposals(self, prediction: Prediction) -> Rows:
        """The words that the model itself would say."""
        everything, found = np.arange(len(self.words)), []
        for scores in (prediction.quiz, prediction.definition, *prediction.sentences):
            begun, whole = self._chances(scores, everything)
            likely = np.maximum(whole, begun - self._sharing - 1)
            found.append(np.argpartition(-likely, _PROPOSED)[:_PROPOSED])
        return np.unique(np.concatenate(found))

    def measure(self, prediction: Prediction, words: Rows, odds: Floats) -> Measurements:
        """`odds` are those that the tables give each word, or the word that it is a form of."""
        is_form = words != self.bases[words]
        chances = odds - np.logaddexp.reduce(np.append(odds[~is_form], 0))
        joint = [
            chances.clip(min=_LEAST),
            np.exp(chances / 2),
            chances.max(),
            is_form,
            self._sharing[words],
            self._is_whole[words].any(axis=1),
            np.array([" " in self.words[word] for word in words]),
            *self._against(prediction.quiz, words),
            *self._against(prediction.definition, words),
        ]
        by_sentence = [
            np.broadcast_arrays(*self._against(scores, words), is_form, *traits)
            for scores, traits in zip(prediction.sentences, prediction.traits, strict=True)
        ]
        return Measurements(
            np.stack(np.broadcast_arrays(*joint), axis=1, dtype=np.float32),
            np.array(by_sentence, dtype=np.float32).transpose(0, 2, 1),
        )

    def _against(self, scores: Floats, words: Rows) -> list[Floats]:
        begun, whole = self._chances(scores, words)
        total = np.logaddexp.reduce(whole)
        last = scores[self._lasts[words]].clip(min=_LEAST)
        return [begun, whole, last, np.exp(whole / 2), begun - begun.max(), total]

    def _chances(self, scores: Floats, words: Rows) -> tuple[Floats, Floats]:
        """The log-chance that the next token begins each word, and that it is all of the word."""
        chances = np.exp(scores[self._firsts[words]])
        whole = (chances * self._is_whole[words]).sum(axis=1)
        begun = np.maximum(chances[:, :2].sum(axis=1), whole)
        return np.log(begun + np.exp(_LEAST)), np.log(whole + np.exp(_LEAST))

    def _spellings(self, word: str) -> list[int]:
        """First tokens of three spellings and of the last word, then which spellings are whole."""
        name = word.removeprefix("the ")
        ways = [self._model.tokens(f" {way}") for way in (name, name.title(), f"{name}s")]
        last = self._model.tokens(f" {name.split()[-1]}") if " " in name else ways[0]
        return [*(way[0] for way in ways), last[0], *(len(way) == 1 for way in ways)]


def _forms(words: Sequence[str], candidates: Candidates) -> dict[str, int]:
    """The inflections for which the judge would not take a candidate, each with its number."""
    forms = {}
    for word in words:
        if word not in candidates.numbers and is_content(word, "en"):
            for lemma in sorted(lexicon("en").lemmas(word) & candidates.numbers.keys()):
                if not word.endswith("s") and not judge(lemma, word, "en").correct:
                    forms[word] = candidates.numbers[lemma]
    return forms
