"""Whether a guess names the target."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import regex
from rapidfuzz.distance import OSA

from games.taboo.grammar import Grammar, grammar
from games.wordforms import Lexicon, fold, lexicon, squash, words

LONG_WORD = 6
"""From this many letters on, one slip is forgiven."""
VERY_LONG_WORD = 10
TELLING_OUTLINE = 8
_LIST_MARK = regex.compile(r"[,;/|\n]")
_AND = regex.compile(r"&|(?<=\s)'?n'?(?=\s)|'n'")
_CUSTOM_EMOJI = regex.compile(r"<a?:\w+:\d+>")
_MARKDOWN = regex.compile(r"[*_~`]|\|\|")
_ECHO = regex.compile(r"\b(\w+)(?: \1\b)+")
_REPEATS = regex.compile(r"(.)\1+")
_INNER_VOWELS = regex.compile(r"\B[aeiou]\B")
_STRETCHED = regex.compile(r"(.)\1\1")


class Ruling(NamedTuple):
    correct: bool
    reason: str
    """It names the target only when the guess is right."""


def judge(said: str, target: str, language: str) -> Ruling:
    """Accept the target in either number, however it is spaced, framed or slightly mistyped."""
    known, rules = lexicon(language), grammar(language)
    if fold(said) == fold(target):
        return Ruling(True, f"It is {target.upper()}.")
    ruling = _weigh(said, target, known)
    if not ruling.correct and (bare := _without_chat(said, rules)) != said:
        ruling = _weigh(bare, target, known)
    return ruling


def _without_chat(said: str, rules: Grammar) -> str:
    """A guess without its emoji, its lead-ins and its echo: "I know! cat cat" is "cat"."""
    text = "\n".join(map(fold, _CUSTOM_EMOJI.sub("", said).splitlines()))
    if rules.lead_ins:
        text = regex.sub(rf"^(?:(?:{'|'.join(rules.lead_ins)})\W+)+", "", text)
    return _ECHO.sub(r"\1", text)


def _weigh(said: str, target: str, known: Lexicon) -> Ruling:
    rules, name = grammar(known.language), target.upper()
    # A list's parts are never read as one word, unless the target itself has a comma.
    parts = [said] if _LIST_MARK.search(target) else _LIST_MARK.split(_MARKDOWN.sub("", said))
    framing = rules.framing
    named = [part for part in parts if not framing.issuperset(words(fold(part)))] or parts[:1]
    if len({squash(part) for part in named}) > 1:
        return Ruling(False, "One guess at a time.")
    pairs = [*product(_readings(named[0], framing), _readings(target, rules.articles))]
    pairs += [
        (rules.respelled(" ".join(guess)).split(), rules.respelled(" ".join(answer)).split())
        for guess, answer in pairs
        if any(fold(word).removesuffix("s") in rules.spellings for word in (*guess, *answer))
    ]
    if any(_key(guess) == _key(answer) for guess, answer in pairs):
        return Ruling(True, f"It is {name}.")
    if any(_differ_in_number(guess, answer, known) for guess, answer in pairs):
        return Ruling(True, f"Singular or plural, it is {name}.")
    if any(is_typo(" ".join(guess), " ".join(answer), known) for guess, answer in pairs):
        return Ruling(True, f"It is {name}, mistyped.")
    return Ruling(False, "It is not the word on the card.")


def is_typo(said: str, meant: str, known: Lexicon) -> bool:
    """Whether something that is no real word is a slip for `meant`."""
    typed, key = squash(said), squash(meant)
    if _STRETCHED.search(typed) and _by_sound(typed) == _by_sound(key):
        is_near = True
    elif len(key) < LONG_WORD:
        return False
    else:
        slips = 2 if len(key) >= VERY_LONG_WORD else 1
        # Another first letter makes a rhyme, not a slip.
        is_slip = typed[:1] == key[0] and OSA.distance(typed, key) <= slips
        is_near = is_slip or _by_sound(typed) == _by_sound(key)
    # Without a table of its words, a language's typos cannot be told from its rarer words.
    return is_near and known.has_table and typed.isalpha() and not _is_real(said, key, known)


def _is_real(text: str, meant: str, known: Lexicon) -> bool:
    typed = squash(text)
    # The table lists "resturant" as well as "bandana". Only the first has its word's outline.
    is_alike = (
        grammar(known.language).vague_vowels
        and len(meant) >= TELLING_OUTLINE
        and _outline(typed) == _outline(meant)
    )
    is_known = known.vouches_for if is_alike else known.knows
    pieces = words(text)
    return is_known(typed) or (len(pieces) > 1 and all(map(known.knows, pieces)))


def _outline(key: str) -> str:
    return _by_sound(_INNER_VOWELS.sub("", key))


def _by_sound(key: str) -> str:
    return _REPEATS.sub(r"\1", key.replace("ph", "f"))


def _key(pieces: list[str]) -> str:
    return fold("".join(pieces))


def _readings(text: str, padding: frozenset[str]) -> Iterator[list[str]]:
    """A text's words, with more and more of the padding at either end left off."""
    pieces = words(_AND.sub(" and ", text))
    core = [index for index, piece in enumerate(pieces) if fold(piece) not in padding]
    last = len(pieces) - 1
    for start in range((core[0] if core else last) + 1):
        for end in range(core[-1] if core else last, last + 1):
            yield pieces[start : end + 1]


def _differ_in_number(guess: list[str], answer: list[str], known: Lexicon) -> bool:
    if len(guess) != len(answer):
        guess, answer = ["".join(guess)], ["".join(answer)]
    differing = [pair for pair in zip(guess, answer, strict=True) if fold(pair[0]) != fold(pair[1])]
    return bool(differing) and all(
        _is_plural(one, other, known) or _is_plural(other, one, known) for one, other in differing
    )


def _is_plural(plural: str, singular: str, known: Lexicon) -> bool:
    many, one = fold(plural), fold(singular)
    endings = grammar(known.language).plurals
    if not endings:
        return one in known.lemmas(plural)
    fits = any(one.endswith(old) and many == one.removesuffix(old) + new for old, new in endings)
    # The ending alone would take "news" for NEW.
    return fits and (one in known.lemmas(plural) or not known.knows(plural))
