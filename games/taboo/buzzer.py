"""Whether a clue uses a word of the card, or hints at the target's sound or spelling."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

import regex

from games.taboo.cards import split_note
from games.taboo.grammar import grammar
from games.taboo.plurals import differ_in_number
from games.taboo.reasons import Reason, Why
from games.taboo.spelling_hints import spelling_hint
from games.taboo.typos import is_typo
from games.wordforms import Kinship, fold, lexicon, relate, squash, words
from games.wordforms.lexicon import Distance
from games.wordforms.numbers import numerals
from games.wordforms.text import is_unspaced, lower, tokens

_FOULS = {
    Kinship.SAME: Why.ON_THE_CARD,
    Kinship.INFLECTION: Why.FORM,
    Kinship.DERIVATION: Why.FORM,
    Kinship.PART: Why.PART,
    Kinship.HOLDS: Why.BUILT_ON,
    Kinship.SHARES: Why.SHARES,
}
_MARKDOWN = regex.compile(r"[*_~`|\\]")
_CONTRACTION = regex.compile(r"(?i)\b\w+n['’]t\b|(?<=\w)['’](?:s|d|m|ll|re|ve)\b")
_AFTER_PRONOUN = regex.compile(r"(?i)(?<=\b(?:i|we|he|she|it|who))['’](?:s|d|ll|re)\b")
_PICTURE = regex.compile(r"\p{Extended_Pictographic}")
_LETTER_TILES = {0x1F1E6 + index: chr(ord("a") + index) for index in range(26)}


def buzz(said: str, target: str, taboo: Sequence[str], language: str) -> Reason | None:
    """Why a clue is not allowed, or None. The reason names a word of the card."""
    said = lexicon(language).standard(said.translate(_LETTER_TILES))
    entries = [split_note(entry)[0] for entry in (target, *taboo)]
    target = entries[0]
    for word in _words_used(said, language):
        for entry in entries:
            if reason := _word_violation(word, entry, language, is_target=entry == target):
                return reason
    for entry in entries:
        if _is_spelled_out(said, entry, language):
            return Reason(kind=Why.SPELLED_OUT, entry=entry)
        # An entry with no plain word in it, such as 🧀 or "it's", is buzzed as written.
        is_as_written = lower(entry) in lower(said).split() if squash(entry) else entry in said
        if is_as_written or _has_number_of(said, entry, language):
            return Reason(kind=Why.ON_THE_CARD, entry=entry)
    for picture in _PICTURE.findall(said):
        if unicodedata.name(picture, "").lower().removesuffix(" face") == fold(target):
            return Reason(kind=Why.PICTURE, said=picture, entry=target)
    return spelling_hint(said, target, language)


def _has_number_of(said: str, entry: str, language: str) -> bool:
    """Whether a clue and an entry have the same number, which one of them writes as a numeral."""
    return any(
        _spaced(way) in _spaced(worded)
        for numbered, worded in [(said, entry), (entry, said)]
        for way in _ways_to_say_numerals(numbered, language)
    )


@lru_cache(maxsize=1024)
def _ways_to_say_numerals(text: str, language: str) -> frozenset[str]:
    # In a sentence, a last "I" or "x" is no numeral, and "un" is an article more often than 1.
    found = (ways for _, ways in numerals(lower(text), language) if not ways & {"i", "x"})
    free = grammar(language).function_words
    return frozenset(way for ways in found for way in ways if fold(way) not in free)


def _spaced(text: str) -> str:
    return f" {' '.join(tokens(fold(text)))} "


def _words_used(said: str, language: str) -> dict[str, None]:
    """Each word in order, with marked-up and s-p-e-l-l-e-d ones put back together."""
    known, used = lexicon(language), []
    chunks = _CONTRACTION.sub("", said).split()
    for chunk in chunks:
        pieces, unmarked = words(chunk), words(_MARKDOWN.sub("", chunk))
        if len(unmarked) > 1 and all(len(piece) == 1 for piece in unmarked):
            used.append("".join(unmarked))
        elif len(pieces) < 2 or all(map(known.knows, unmarked)):
            used += unmarked
        else:
            used += [*pieces, *unmarked]
    for is_letter, run in groupby(map(squash, chunks), key=lambda chunk: len(chunk) == 1):
        if is_letter and len(letters := "".join(run)) > 2:
            used.append(letters)
    return dict.fromkeys(used)


@lru_cache(maxsize=8192)
def _word_violation(word: str, entry: str, language: str, *, is_target: bool) -> Reason | None:
    key, name, rules = fold(word), entry, grammar(language)
    known = lexicon(language)
    entry = known.standard(entry)
    if key == squash(entry) and not known.differ_by_accent(word, entry, key):
        return Reason(kind=Why.ON_THE_CARD, entry=name)
    if key in rules.function_words or (len(key) == 1 and key.isascii()):
        return None
    if (relation := relate(word, entry, language)) and relation.kinship in _FOULS:
        kinship, through = relation
        if _is_close_enough(word, entry, kinship, through, language, is_target=is_target):
            said = "" if kinship is Kinship.SAME else word.lower()
            shared = through if kinship is Kinship.SHARES else ""
            return Reason(kind=_FOULS[kinship], said=said, entry=name, shared=shared)
    if not rules.only_plurals and differ_in_number(word, entry, known):
        return Reason(kind=Why.FORM, said=word.lower(), entry=name)
    if not _full_forms(word, language).isdisjoint(_full_forms(entry, language)):
        return Reason(kind=Why.OTHER_SPELLING, said=word.lower(), entry=name)
    if _is_initials(word, entry, language):
        return Reason(kind=Why.INITIALS, said=word, entry=name)
    if _is_disguised(word, entry, language):
        return Reason(kind=Why.DISGUISE, said=word, entry=name)
    return None


def _is_close_enough(
    word: str, entry: str, kinship: Kinship, through: str, language: str, *, is_target: bool
) -> bool:
    """Whether a relation between two words is close enough for a buzz."""
    known, rules = lexicon(language), grammar(language)
    if kinship < Kinship.PART:
        # WOUND on a card is seldom the past of "wind", though BUILDING does come from "build".
        is_homograph = known.sources(entry).get(through) is Distance.HOMOGRAPH
        return not is_homograph or fold(entry).startswith(through[:-1])
    if through in rules.function_words and through != squash(entry):
        return False
    if through in rules.particles and len(words(entry)) > 1:
        return False
    if kinship is not Kinship.SHARES:
        return True
    # Another compound gives away half of the target, but is a different word from a taboo one.
    if known.sources(word).get(through, Distance.SAME) > Distance.DERIVED:
        return is_target
    # A suffix leaves the part in plain sight, as in "sunny". A prefix, as in "mistake", does not.
    return fold(word).startswith(through[:2]) or len(words(entry)) > 1


def _is_initials(word: str, entry: str, language: str) -> bool:
    key, pieces = fold(word), words(fold(entry))
    is_spelled_so = len(pieces) > 1 and key == "".join(piece[0] for piece in pieces)
    return is_spelled_so and (word.isupper() or not lexicon(language).knows(word))


@lru_cache(maxsize=4096)
def _full_forms(text: str, language: str) -> frozenset[str]:
    """The squashed full forms that a text is, or is a short form or a regional spelling of."""
    same_as, key = grammar(language).same_as, squash(text)
    keys = {key, *(lemma for lemma in lexicon(language).lemmas(text) if key == f"{lemma}s")}
    if key.removesuffix("s") in same_as and len(key) > 2:
        keys.add(key.removesuffix("s"))
    full_forms = {squash(full) for each in keys for full in same_as.get(each, ())}
    return frozenset(full_forms | {each for each in keys if each in _listed_in_full(language)})


@lru_cache(maxsize=32)
def _listed_in_full(language: str) -> frozenset[str]:
    return frozenset(squash(full) for forms in grammar(language).same_as.values() for full in forms)


def _is_disguised(word: str, entry: str, language: str) -> bool:
    """Whether something that is no real word is an entry with look-alikes, digits or a typo."""
    return is_typo(word, entry, lexicon(language)) or any(
        (relation := relate(plain, entry, language)) and relation.kinship <= Kinship.PART
        for plain in _plain_spellings(word, language)
    )


@lru_cache(maxsize=1024)
def _plain_spellings(word: str, language: str) -> frozenset[str]:
    return lexicon(language).unmasked(word) - {fold(word)}


def _is_spelled_out(said: str, entry: str, language: str) -> bool:
    """Whether neighbouring pieces spell an entry, as "ele phant" does. "Me at" is not MEAT."""
    known = lexicon(language)
    entry = known.standard(entry)
    key = squash(entry) or fold(entry)
    chunks = _chunks(said)
    if key not in "".join(chunks):
        return False
    if is_unspaced(key):
        return True
    if known.differ_by_accent(said, entry, key):
        return False
    free = grammar(language).function_words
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
