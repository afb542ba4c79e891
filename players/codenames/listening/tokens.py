"""Cuts a remark into board words, cues and the rest."""

import re
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum, auto
from functools import cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from games.wordforms import fold, lexicon
from games.wordforms.text import lower
from players.codenames.talk_file import talk_file

_PIECE = re.compile(r"\w+|[^\w\s'’\"“”*~\ufe0f\U0001f3fb-\U0001f3ff]")
_STRETCHED = re.compile(r"([^\W\d])\1{2,}")
_SHORTEST_TYPO = 4


class Cue(StrEnum):
    """The lists under `[cues]` in a talk file, which explains each of them."""

    FOR = auto()
    AGAINST = auto()
    NEGATION = auto()
    REFUSAL = auto()
    BELIEF = auto()
    DOUBT = auto()
    COPULA = auto()
    QUESTION = auto()
    QUESTION_START = auto()
    PICKS = auto()
    OTHERS = auto()
    STOP = auto()
    PRONOUN = auto()
    LIST = auto()
    BREAK = auto()
    CHAT = auto()
    FILLER = auto()


class Token(NamedTuple):
    """A board word, a cue, a mark of punctuation, or with none of them a word that is not known."""

    word: str = ""
    cue: Cue | None = None
    mark: str = ""


UNKNOWN = Token()
Phrases = Mapping[tuple[str, ...], Token]


def tokens(text: str, board: Sequence[str], language: str) -> Iterator[Token]:
    """The longest phrase wins, and a board word wins over a cue that is spelled the same."""
    on_board = {spelling: Token(word) for word in board for spelling in _spellings(word)}
    phrases = {**_cues(language), **on_board}
    known = {piece for phrase in phrases for piece in phrase}
    of_board = {piece for phrase in on_board for piece in phrase}
    pieces = [
        piece if piece in known else _respelled(fold(piece), known, of_board, language)
        for piece in _pieces(text.replace("\n", "."))
    ]
    longest, start = max(map(len, phrases)), 0
    while start < len(pieces):
        spans = (tuple(pieces[start : start + size]) for size in range(longest, 0, -1))
        phrase = next((span for span in spans if span in phrases), None)
        if phrase:
            yield phrases[phrase]
        elif pieces[start].isalnum():
            yield UNKNOWN
        elif pieces[start] in ".,;!?()":
            yield Token(mark=pieces[start])
        start += len(phrase) if phrase else 1


def _pieces(text: str) -> tuple[str, ...]:
    return tuple(_PIECE.findall(lower(text)))


def _spellings(phrase: str) -> set[tuple[str, ...]]:
    """People leave out accents, apostrophes, hyphens and spaces: "dont", "icecream"."""
    variants = (phrase, phrase.replace("'", ""), re.sub(r"(?<=\w)[-\s]", "", phrase))
    spellings = {_pieces(text) for variant in variants for text in (variant, fold(variant))}
    return (spellings | {_pieces(re.sub(r"(?<=\w)-", " ", phrase))}) - {()}


def _respelled(piece: str, known: set[str], of_board: set[str], language: str) -> str:
    """The known word that an inflection, a stretched word or a typo stands for."""
    words = lexicon(language)
    unstretched = {_STRETCHED.sub(kept, piece) for kept in (r"\1", r"\1\1")}
    if meant := (unstretched & known) or (words.lemmas(piece) & of_board):
        return min(meant)
    if len(piece) < _SHORTEST_TYPO or not piece.isalpha() or words.is_everyday(piece):
        return piece
    for candidates in (of_board, known):
        near = process.extractOne(
            piece, sorted(candidates), scorer=OSA.distance, score_cutoff=1 + len(piece) // 8
        )
        if near and near[0][0] == piece[0]:
            return near[0]
    return piece


@cache
def _cues(language: str) -> Phrases:
    lists = talk_file(language)["cues"]
    listed = {phrase: Token(cue=cue) for cue in Cue for phrase in lists[cue]}
    loose = {spelling: token for phrase, token in listed.items() for spelling in _spellings(phrase)}
    # An accent may be all that tells two cues apart, as with the Italian "e" and "è".
    return loose | {_pieces(phrase): token for phrase, token in listed.items()}
