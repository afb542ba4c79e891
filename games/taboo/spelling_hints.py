"""Finds hints at the target's own sound or spelling.

"Starts with" and "sounds like" also describe events and noises, so they count as hints only where
what follows is true of the word itself.
"""

from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatchcase

import regex

from games.taboo.grammar import Grammar, grammar
from games.taboo.reasons import Reason, Why
from games.wordforms import fold, lexicon, squash, words
from games.wordforms.numbers import number_words
from games.wordforms.sounds import sound_alike

NEARBY = 4
"""How many words after "starts with" or "sounds like" are looked at."""
_CLITIC = regex.compile(r"(?<=\w)['’]\w\b")
"""The s of "it's" names no letter."""
_CLAUSE_END = regex.compile(r"[,;!?\n]|\.\s")
_EMPHASIS = regex.compile(r"(?<![\w*])([*_]{1,3})(?=[^\s*_])(.*?[^\s*_])\1(?![\w*])")
_SPACED_OUT = regex.compile(r"(?<!\S)[\w*](?:[ .-][\w*](?![\w*'])){2,}")
_WITH_BLANKS = regex.compile(r"\b[^\W_]+[_*][\w*]*")


def spelling_hint(said: str, target: str, language: str) -> Reason | None:
    """Why a clue is a hint at the target's sound or spelling, or None."""
    rules, text = grammar(language), fold(said)
    name = words(fold(lexicon(language).standard(target)))
    if hint := rules.word_hints.search(" ".join(words(text))):
        return Reason(kind=Why.BANNED_HINT, said=hint[0])
    if not name:
        return None
    clauses = [" ".join(words(clause)) for clause in _CLAUSE_END.split(_CLITIC.sub("", text))]
    if any(_compares_sound(clause, name, language) for clause in clauses):
        return Reason(kind=Why.SOUND_HINT, entry=target)
    if _shows_letters(text, "".join(name), language) or any(
        _names_letters(clause, name, rules)
        or _counts_letters(clause, name, language)
        or _changes_a_letter(clause, "".join(name), rules)
        for clause in clauses
    ):
        return Reason(kind=Why.SPELLING_HINT, entry=target)
    return None


def _around(cue: regex.Pattern[str], clause: str) -> Iterator[tuple[list[str], list[str]]]:
    """The words before and after each match of a cue."""
    for match in cue.finditer(clause):
        yield clause[: match.start()].split(), clause[match.end() :].split()


def _compares_sound(clause: str, name: Sequence[str], language: str) -> bool:
    rules = grammar(language)
    for _, following in _around(rules.sounds_like, clause):
        nearby = following[:NEARBY]
        named = [word for word in nearby if word not in rules.function_words]
        for said in {*named[:1], *nearby[-1:] * (len(following) == 1), "".join(nearby)}:
            if any(sound_alike(said, word, language) for word in {*name, "".join(name)}):
                return True
    return False


def _names_letters(clause: str, name: Sequence[str], rules: Grammar) -> bool:
    """Whether a clause says what the target starts with, ends with or has in it."""
    cues: list[tuple[regex.Pattern[str], Callable[[str, str], bool]]] = [
        (rules.starts, str.startswith),
        (rules.ends, str.endswith),
        (rules.letter, lambda word, piece: len(piece) == 1 and piece in word),
    ]
    return any(
        fits(word, piece)
        for cue, fits in cues
        for before, after in _around(cue, clause)
        for piece in _pieces_named(before, after, rules)
        for word in name
    )


def _pieces_named(before: Sequence[str], after: Sequence[str], rules: Grammar) -> Iterator[str]:
    """The letters beside a cue. The "a" of "starts with a bang" is not one."""
    for at, word in enumerate(after[:NEARBY]):
        is_filler = word in rules.function_words or rules.letter.fullmatch(word)
        following = after[at + 1 : at + 2]
        if not is_filler or not following or following[0] in rules.function_words:
            yield word
        if not is_filler and len(word) > 1:
            break
    # Turkish puts the letter first, and so does "P is the first letter".
    if before and len(before[0]) == 1 and rules.function_words.issuperset(before[1:]):
        yield from {before[0]} - rules.function_words


def _counts_letters(clause: str, name: Sequence[str], language: str) -> bool:
    """Whether a clause gives the target's length. People often miscount by one."""
    lengths = {len(word) + slip for word in (*name, "".join(name)) for slip in (-1, 0, 1)}
    return any(
        before[-1] in {str(length), *map(squash, number_words(length, language))}
        for before, _ in _around(grammar(language).letter, clause)
        for length in lengths
        if before and length > 2
    )


def _changes_a_letter(clause: str, key: str, rules: Grammar) -> bool:
    """Whether a clause has a word and the letter that makes it the target: "hat with a c"."""
    said = clause.split()
    return any(
        regex.fullmatch(f"{regex.escape(key[:at])}.?{regex.escape(key[at + 1 :])}", word)
        for at, letter in enumerate(key)
        if letter in said and letter not in rules.function_words
        for word in said
        if len(word) > 2
    )


def _shows_letters(text: str, key: str, language: str) -> bool:
    """Whether a text has the target with blanks in it, its first letters apart, or it backwards."""
    text = _EMPHASIS.sub(r"\2", text.replace("\\", ""))
    for run in _SPACED_OUT.findall(text):
        letters = regex.sub(r"[ .-]", "", run)
        if regex.match(regex.sub(r"[_*]", ".", letters), key):
            return True
    for word in _WITH_BLANKS.findall(text):
        if fnmatchcase(key, regex.sub(r"[_*]+", "?*", word)):
            return True
    return key[::-1] in words(text) and not lexicon(language).is_everyday(key[::-1])
