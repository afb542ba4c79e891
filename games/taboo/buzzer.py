"""Whether a clue uses a word of the card."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

import regex

from games.taboo.grammar import grammar
from games.taboo.judge import is_typo
from games.wordforms import Kinship, fold, lexicon, relate, squash, words
from games.wordforms.lexicon import Distance
from games.wordforms.text import is_unspaced

_REASONS = {
    Kinship.SAME: "{entry} is on the card.",
    Kinship.INFLECTION: "“{word}” is a form of {entry}.",
    Kinship.DERIVATION: "“{word}” is a form of {entry}.",
    Kinship.PART: "“{word}” is part of {entry}.",
    Kinship.HOLDS: "“{word}” is built on {entry}.",
    Kinship.SHARES: "“{word}” shares {through} with {entry}.",
}
_MARKDOWN = regex.compile(r"[*_~`|\\]")
_CONTRACTION = regex.compile(r"(?i)\b\w+n['’]t\b|(?<=\w)['’](?:s|d|m|ll|re|ve)\b")
_AFTER_PRONOUN = regex.compile(r"(?i)(?<=\b(?:i|we|he|she|it|who))['’](?:s|d|ll|re)\b")
_PICTURE = regex.compile(r"\p{Extended_Pictographic}")
_LETTER_TILES = {0x1F1E6 + index: chr(ord("a") + index) for index in range(26)}


def buzz(said: str, target: str, taboo: Sequence[str], language: str) -> str | None:
    """Why a clue is not allowed, or None. The reason gives the card away."""
    said = said.translate(_LETTER_TILES)
    entries = (target, *taboo)
    for word in _words_heard(said, language):
        for entry in entries:
            if reason := _offence(word, entry, language, is_target=entry == target):
                return reason
    folded = fold(said)
    for entry in entries:
        if _is_spelled_out(said, entry, language):
            return f"That spells {entry.upper()}."
        # What has no plain word in it, such as 🧀 or "it's", is still on the card.
        is_as_written = fold(entry) in folded.split() if squash(entry) else entry in said
        if is_as_written:
            return _REASONS[Kinship.SAME].format(entry=entry.upper())
    for picture in _PICTURE.findall(said):
        if unicodedata.name(picture, "").lower().removesuffix(" face") == fold(target):
            return f"{picture} is a picture of {target.upper()}."
    spaced = f" {' '.join(words(folded))} "
    for hint in grammar(language).sound_hints:
        if f" {hint} " in spaced:
            return f"“{hint}” clues are not allowed."
    return None


def _words_heard(said: str, language: str) -> dict[str, None]:
    """Each word in order, with marked-up and s-p-e-l-l-e-d ones put back together."""
    known, heard = lexicon(language), []
    chunks = _CONTRACTION.sub("", said).split()
    for chunk in chunks:
        pieces, unmarked = words(chunk), words(_MARKDOWN.sub("", chunk))
        if len(unmarked) > 1 and all(len(piece) == 1 for piece in unmarked):
            heard.append("".join(unmarked))
        elif len(pieces) < 2 or all(map(known.knows, unmarked)):
            heard += unmarked
        else:
            heard += [*pieces, *unmarked]
    for is_letter, run in groupby(map(squash, chunks), key=lambda chunk: len(chunk) == 1):
        if is_letter and len(letters := "".join(run)) > 2:
            heard.append(letters)
    return dict.fromkeys(heard)


@lru_cache(maxsize=8192)
def _offence(word: str, entry: str, language: str, *, is_target: bool) -> str | None:
    key, name, rules = fold(word), entry.upper(), grammar(language)
    if key == squash(entry):
        return _REASONS[Kinship.SAME].format(entry=name)
    if key in rules.function_words or (len(key) == 1 and key.isascii()):
        return None
    if (relation := relate(word, entry, language)) and relation.kinship in _REASONS:
        kinship, through = relation
        if _counts(word, entry, kinship, through, language, is_target=is_target):
            return _REASONS[kinship].format(word=word.lower(), entry=name, through=through.upper())
    if rules.respelled(word).removesuffix("s") == rules.respelled(entry).removesuffix("s") and any(
        fold(text).removesuffix("s") in rules.spellings for text in (word, entry)
    ):
        return f"“{word.lower()}” is another spelling of {name}."
    if _abbreviates(word, entry, language):
        return f"“{word}” is short for {name}."
    if _is_disguised(word, entry, language):
        return f"“{word}” is {name} in disguise."
    return None


def _counts(
    word: str, entry: str, kinship: Kinship, through: str, language: str, *, is_target: bool
) -> bool:
    """Whether a tie between two words is close enough for a buzz."""
    known, rules = lexicon(language), grammar(language)
    if kinship < Kinship.PART:
        # WOUND on a card is seldom the past of "wind", though BUILDING does come from "build".
        is_homograph = known.sources(entry).get(through) is Distance.HOMOGRAPH
        return not is_homograph or fold(entry).startswith(through[:-1])
    if through in rules.function_words and through != squash(entry):
        return False
    if through in rules.particles and len(words(entry)) > 1:
        return False
    # Another compound gives away half of the target, but is a different word from a taboo one.
    is_compound = known.sources(word).get(through, Distance.SAME) > Distance.DERIVED
    return kinship is not Kinship.SHARES or is_target or not is_compound


def _abbreviates(word: str, entry: str, language: str) -> bool:
    key, pieces = fold(word), words(fold(entry))
    if len(pieces) > 1 and key == "".join(piece[0] for piece in pieces):
        return word.isupper() or not lexicon(language).knows(word)
    short_forms = grammar(language).short_forms
    said, listed = ({text, text.removesuffix("s")} for text in (key, fold(entry)))
    return any(short_forms.get(text) in listed for text in said) or any(
        short_forms.get(text) in said for text in listed
    )


def _is_disguised(word: str, entry: str, language: str) -> bool:
    """Look-alike letters, digits and typos, in something that is no real word."""
    return is_typo(word, entry, lexicon(language)) or any(
        (relation := relate(plain, entry, language)) and relation.kinship <= Kinship.PART
        for plain in _plain_spellings(word, language)
    )


@lru_cache(maxsize=1024)
def _plain_spellings(word: str, language: str) -> frozenset[str]:
    return lexicon(language).unmasked(word) - {fold(word)}


def _is_spelled_out(said: str, entry: str, language: str) -> bool:
    """Whether neighbouring scraps make up an entry: "ele phant", but not "me at" for MEAT."""
    key = squash(entry) or fold(entry)
    chunks = _chunks(said)
    if key not in "".join(chunks):
        return False
    if is_unspaced(key):
        return True
    known, free = lexicon(language), grammar(language).function_words
    for run in _runs(chunks, key):
        is_prose = all(bit in free or (len(bit) > 1 and known.vouches_for(bit)) for bit in run)
        if run == words(fold(entry)) or not is_prose or free.isdisjoint(run):
            return True
    return False


@lru_cache(maxsize=64)
def _chunks(said: str) -> tuple[str, ...]:
    return tuple(filter(None, map(squash, _AFTER_PRONOUN.sub("", said).split())))


def _runs(chunks: Sequence[str], key: str) -> Iterator[list[str]]:
    for start in range(len(chunks)):
        run: list[str] = []
        for chunk in chunks[start:]:
            run.append(chunk)
            if "".join(run) == key:
                yield run
            if not key.startswith("".join(run)) or "".join(run) == key:
                break
