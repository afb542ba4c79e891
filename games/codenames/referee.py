"""Whether a clue may be given while some words are visible. docs/clue-rules.md has the rules."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

import regex

from games.codenames.findings import MAX_CLUE_LENGTH, Cause, Finding
from games.wordforms import (
    Kinship,
    Lexicon,
    fold,
    is_function_word,
    lexicon,
    relate,
    squash,
    words,
)

_LONGEST_UNKNOWN_WORD = 20


class Verdict(StrEnum):
    """Whether a clue may be given. The opposing spymaster decides a doubtful one."""

    LEGAL = "legal"
    ILLEGAL = "illegal"
    DOUBTFUL = "doubtful"


@dataclass(frozen=True)
class Ruling:
    """The verdict on a clue, and what it rests on."""

    verdict: Verdict
    finding: Finding

    @property
    def reason(self) -> str:
        """One plain sentence for a player."""
        return str(self.finding)


def _illegal(cause: Cause, word: str = "") -> Ruling:
    return Ruling(Verdict.ILLEGAL, Finding(cause=cause, word=word))


def _doubtful(cause: Cause, clue: str, word: str = "") -> Ruling:
    return Ruling(Verdict.DOUBTFUL, Finding(cause=cause, clue=clue, word=word))


_LEGAL = Ruling(Verdict.LEGAL, Finding(cause=Cause.NOTHING_WRONG))
_SEVERAL_WORDS = _illegal(Cause.SEVERAL_WORDS)
_NO_NAME = _illegal(Cause.NO_CAPITALS)
_GLUED = _illegal(Cause.GLUED)

_CAUSES = {
    Kinship.SAME: Cause.ON_THE_BOARD,
    Kinship.INFLECTION: Cause.FORM,
    Kinship.DERIVATION: Cause.FORM,
    Kinship.PART: Cause.PART,
    Kinship.HOLDS: Cause.BUILT_ON,
    Kinship.SHARES: Cause.SHARES,
    Kinship.UNCLEAR: Cause.MAYBE_KIN,
}

# No clue may match these patterns. The first that matches gives the reason.
_FAULTS = [
    (regex.compile(pattern), _illegal(cause))
    for pattern, cause in [
        (r"@\w|<[#@:/]|<[at]:", Cause.MENTION),
        (r"(?i)://|^www\.|\w\w\.[a-z]{2}", Cause.LINK),
        (r"^[^\p{L}\p{N}]*$", Cause.NO_LETTERS),
        (r"[*_~`|\\\[\]<>]|^-?#", Cause.FORMATTING),
        (r"\p{So}|\p{Extended_Pictographic}", Cause.SYMBOLS),
        (r"[\t-\r\x85\p{Zl}\p{Zp}]", Cause.SEVERAL_WORDS),
        (
            # Joiners are part of the spelling in Persian and the scripts of India.
            r"(?![\u200c\u200d](?<=[\p{Arabic}\u0900-\u0dff].)[\p{Arabic}\u0900-\u0dff])"
            r"[\p{C}\p{Default_Ignorable_Code_Point}]|\p{M}{4}|\p{Latin}\p{M}{3}",
            Cause.INVISIBLE,
        ),
        (
            r"\p{Latin}\p{M}*[\p{Cyrillic}\p{Greek}\p{Armenian}\p{Cherokee}]"
            r"|[\p{Cyrillic}\p{Greek}\p{Armenian}\p{Cherokee}]\p{M}*\p{Latin}",
            Cause.MIXED_ALPHABETS,
        ),
    ]
]
_PIECE = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*"
_WORDS = regex.compile(rf"'?{_PIECE}(?:(?:[ '·-]|'-|\. ){_PIECE})*'?")
# Each of these is one word despite its punctuation: 3.14, 1,000, U.S.A., R&B, AC/DC and C++.
_NOTATION = regex.compile(
    r"\d+(?:[.,/:]\d+){1,3}|(?:[a-z]\.){1,4}[a-z]\.?|[a-z]{1,2}[&/][a-z]{1,2}|[a-z](?:\+\+|#)"
)
_FULL_STOP = regex.compile(r"(?<=\w\w)[.!。]$")
_CAMEL_CASE = regex.compile(r"\p{Ll}\p{Lu}")


def judge_clue(clue: str, board: Sequence[str], language: str) -> Ruling:
    """Rule on a clue, given the uncovered words. Surrounding white space is ignored."""
    clue = clue.strip()
    if not clue:
        return _illegal(Cause.EMPTY)
    if len(clue) > MAX_CLUE_LENGTH:
        return _illegal(Cause.TOO_LONG)
    shape, disguises = _examine(clue, language)
    if shape.verdict is Verdict.ILLEGAL:
        return shape
    ruling = _judge_overlap(clue, board, language)
    if disguises and ruling.verdict is not Verdict.ILLEGAL:
        ruling = _judge_disguises(clue, disguises, board, language) or ruling
    return shape if ruling is _LEGAL else ruling


def clash(first: str, second: str, language: str) -> bool:
    """Whether two words must not be dealt together, because one would bar the other as a clue."""
    # Two words that differ by an accent bar nothing, but a typed guess could mean either.
    is_alike = fold(first) == fold(second) or relate(first, second, language) is not None
    return is_alike or any(
        _judge_disguises(clue, _examine(clue, language)[1], [word], language)
        for clue, word in [(first, second), (second, first)]
    )


def _judge_overlap(clue: str, board: Sequence[str], language: str) -> Ruling:
    ties = [(relation, word) for word in board if (relation := relate(clue, word, language))]
    if not ties:
        return _LEGAL
    (kinship, through), word = min(ties)
    finding = Finding(cause=_CAUSES[kinship], clue=clue, word=word, shared=through)
    return Ruling(Verdict.DOUBTFUL if kinship is Kinship.UNCLEAR else Verdict.ILLEGAL, finding)


def _judge_disguises(
    clue: str, disguises: frozenset[str], board: Sequence[str], language: str
) -> Ruling | None:
    """Look for a board word behind a clue that is no known word."""
    for word in board:
        for disguise in disguises:
            relation = relate(disguise, word, language)
            if relation and relation.kinship is not Kinship.UNCLEAR:
                return _illegal(Cause.DISGUISE, word)
    if not lexicon(language).has_table:
        return None
    for word in board:
        key = squash(word)
        if len(key) > 3 and any(key in disguise for disguise in disguises):
            return _doubtful(Cause.MAYBE_KIN, clue, word)
    return None


@lru_cache(maxsize=1024)
def _examine(clue: str, language: str) -> tuple[Ruling, frozenset[str]]:
    """The ruling on a clue's shape, and the plain words that it may be a disguise for."""
    plain = unicodedata.normalize("NFKC", clue)
    for pattern, ruling in _FAULTS:
        if pattern.search(clue) or pattern.search(plain):
            return ruling, frozenset()
    known = lexicon(language)
    return _judge_shape(_FULL_STOP.sub("", plain), known), known.unmasked(plain)


def _judge_shape(clue: str, known: Lexicon) -> Ruling:
    key = fold(clue)
    if _NOTATION.fullmatch(key):
        return _LEGAL
    if len(key) > MAX_CLUE_LENGTH or not _WORDS.fullmatch(key):
        if " " in key:
            return _SEVERAL_WORDS
        return _illegal(Cause.PUNCTUATION)
    if " " in key:
        if _may_be_name(clue, known):
            return _doubtful(Cause.MAYBE_NAME, key)
        return _judge_name(clue, known) or (_NO_NAME if key.count(" ") == 1 else _SEVERAL_WORDS)
    if known.lists(key):
        return _LEGAL
    if "-" in key or "'" in key:
        return _judge_joined(clue, known)
    return _judge_word(clue, known)


def _may_be_name(clue: str, known: Lexicon) -> bool:
    """Whether two words have a name's capitals or possessive, or one is no everyday word."""
    pieces = clue.split()
    if len(pieces) != 2:
        return False
    owner = fold(pieces[0]).removesuffix("'s")
    if owner != fold(pieces[0]) and not is_function_word(owner, known.language):
        return True
    if not clue.isupper() and all(piece.isdigit() or not piece.islower() for piece in pieces):
        return True
    return not all(
        word.isdigit() or known.is_everyday(word) or is_function_word(word, known.language)
        for word in words(clue)
    )


def _judge_name(text: str, known: Lexicon) -> Ruling | None:
    """The ruling on a known name or compound that is written with spaces, if this is one."""
    *first, last = fold(text).split()
    singulars = {last, *known.lemmas(last)}
    spellings = [gap.join([*first, end]) for gap in " -" for end in singulars]
    if not any(map(known.lists, spellings)):
        return None
    return _doubtful(Cause.COMPOUND, fold(text))


def _judge_joined(clue: str, known: Lexicon) -> Ruling:
    """Rule on an unlisted clue that has hyphens or apostrophes."""
    pieces = words(clue)
    if any(_judge_word(piece, known) is not _LEGAL for piece in pieces):
        return _GLUED
    named = [piece for piece in pieces if not is_function_word(piece, known.language)]
    # Ukrainian and Turkish, among others, spell single words with an apostrophe.
    is_one_word = len(named) <= 1 or not known.rules.lists_phrases
    is_contraction = "-" not in fold(clue) and len(pieces) <= 2 and is_one_word
    if is_contraction or known.knows(clue) or known.knows(squash(clue)):
        return _LEGAL
    if name := _judge_name(" ".join(pieces), known):
        return name
    # Where no table lists "eau-de-vie", a short linking word is given the benefit of the doubt.
    is_linked = not known.rules.lists_phrases and len(pieces) == 3 and len(pieces[1]) <= 2
    return _GLUED if len(pieces) > 2 and not is_linked else _maybe_glued(clue)


def _judge_word(word: str, known: Lexicon) -> Ruling:
    """Rule on an unbroken run of letters and digits."""
    if known.knows(word):
        return _LEGAL
    pieces = known.split(word)
    if len(pieces) == 2 and (name := _judge_name(" ".join(pieces), known)):
        return name
    if known.guess(word):
        return _LEGAL
    if (pieces and _CAMEL_CASE.search(word)) or len(regex.findall(r"\p{L}{3,}", fold(word))) > 1:
        return _GLUED
    # Where words compound freely, a long one that no dictionary has may still be real.
    too_long = _GLUED if known.has_table and not known.rules.joints else _maybe_glued(word)
    # A short name can split into three words by chance, but a long one seldom does.
    if len(pieces) > 2 and len(word) > 10:
        return too_long
    if len(pieces) == 2:
        return _maybe_glued(word)
    return too_long if len(word) > _LONGEST_UNKNOWN_WORD else _LEGAL


def _maybe_glued(clue: str) -> Ruling:
    return _doubtful(Cause.MAYBE_GLUED, clue)
